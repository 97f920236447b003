import { expect } from 'vitest';
import { pythonReader } from '../../../src/core/languages/python/reader';
import { Source } from '../../../src/core/base/text/source';
import { projectOf } from '../../support/project';
import { contextOf, memoryFiles, readWith, withChanges } from '../../support/reading';

export const MCP = 'from mcp.server.fastmcp import Context, FastMCP\nmcp = FastMCP("s")\n';
export const FASTMCP = 'from fastmcp import Context, FastMCP\nmcp = FastMCP("s")\n';
export const TYPES = `from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Annotated, Any, ClassVar, Literal, NotRequired, Optional, TypedDict
from pydantic import BaseModel, ConfigDict, Field
`;

export function read(text, others = {}, file = 'server.py') {
  return readWith(pythonReader, file, { ...others, [file]: text });
}

/** The reading of a module in that folder, and the paths that it asked for. */
export async function readIn(folder, texts, name) {
  const placed = Object.fromEntries(
    Object.entries(texts).flatMap(([file, text]) => (text ? [[`${folder}/${file}`, text]] : [])),
  );
  const [disk, asked] = [memoryFiles(placed), new Set()];
  const noting = (ask) => (path) => (asked.add(path), ask(path));
  const files = { ...disk, read: noting(disk.read), exists: noting(disk.exists) };
  const reading = await readWith(pythonReader, `${folder}/${name}.py`, placed, { files });
  const paths = [...asked].map((path) => path.replace(folder, '')).sort();
  return JSON.stringify([reading, paths]).replaceAll(folder, '');
}

export async function toolsIn(text, others = {}, file = 'server.py') {
  return (await read(text, others, file)).entries.filter(({ kind }) => kind === 'tool');
}

/** The files after an edit of server.py. `intentOf` is given its tools. */
export async function edited(text, intentOf, others = {}) {
  const texts = { ...others, 'server.py': text };
  const intent = intentOf(await toolsIn(text, others));
  const source = new Source('server.py', text);
  return withChanges(
    texts,
    (await pythonReader.editTools(source, intent, contextOf(texts))).changes,
  );
}

export async function namesIn(...args) {
  return (await toolsIn(...args)).map(({ name }) => name);
}

export async function onlyTool(...args) {
  const tools = await toolsIn(...args);
  expect(tools).toHaveLength(1);
  return tools[0];
}

/** The definition of the one tool, which must have been read in full. */
export async function exact(...args) {
  const { definition, unresolved } = await onlyTool(...args);
  expect(unresolved).toBeUndefined();
  return definition;
}

export const locked = (name, version) => ({
  'uv.lock': `[[package]]\nname = "${name}"\nversion = "${version}"\n`,
});

/** Each surface of a project that is a server or an agent, or is declared, with its rows' names. */
export async function surfacesOf(files) {
  const { ledger } = await projectOf(files);
  const shown = ledger.surfaces.all().filter(({ kind }) => kind !== 'host');
  return Object.fromEntries(shown.map(({ id, rows }) => [id, rows.map(({ name }) => name).sort()]));
}

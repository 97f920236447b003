import { join } from 'pathe';
import { lineage } from '../evaluate/classes';
import { foldersAbove, readIfPossible } from '../evaluate/modules';
import type { Scope } from '../evaluate/scope';
import { externalName, is } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import { alternativesOf, unwrap } from '../schema/types';
import { CLAUDE_AGENT } from './claude-agent';
import { LANGCHAIN } from './langchain';
import { FASTMCP, MCP } from './mcp';
import { OPENAI_AGENTS } from './openai-agents';
import type { Sdk } from './sdk';

const BY_PACKAGE: [RegExp, Sdk][] = [
  [/^mcp\b/, MCP],
  [/^fastmcp\b/, FASTMCP],
  [/^agents\./, OPENAI_AGENTS],
  [/^langchain(_core)?\./, LANGCHAIN],
  [/^claude_(agent|code)_sdk\./, CLAUDE_AGENT],
];
const SERVER_IMPORT =
  /^[ \t]*from (fastmcp|mcp)\b[\w.]* import (?:[\w ,]{0,200}|\([\w\s,]{0,400})\b(?:FastMCP|MCPServer)\b/m;
const ANY_IMPORT = /^[ \t]*(?:from|import) (fastmcp|mcp(?=\.server\.(?:fastmcp|mcpserver)))\b/m;
const ENTRY_FILES = ['server.py', 'main.py', 'app.py', '__main__.py', '__init__.py'];

/** The dotted name of the library function or class behind a value. Empty where there is none. */
export function originOf(value: Value | undefined, scope: Scope): string {
  const follow = (next: Value | undefined): string =>
    scope.run.bounded(() => originOf(next, scope)) ?? '';
  const first = (values: Value[]): string => values.map(follow).find(Boolean) ?? '';
  if (is(value, 'unknown')) {
    const hint = value.hint?.();
    if (hint === undefined) return '';
    return first(alternativesOf(unwrap(hint, scope).type, scope).map(({ type }) => type));
  }
  if (is(value, 'instance')) return follow(value.of);
  if (is(value, 'class')) return first(lineage(value).bases);
  if (is(value, 'generic') && is(value.base, 'class')) return follow(value.base);
  const name = externalName(value);
  return /^(builtins|typing|abc)\./.test(name) ? '' : name;
}

export function sdkNamed(origin: string): Sdk | undefined {
  return BY_PACKAGE.find(([name]) => name.test(origin))?.[1];
}

/** For a server that comes as a bare parameter: the one that the code around it makes. */
export function nearbyServerSdk({ node, file, run }: Scope): Sdk | undefined {
  const imported = (text: string | undefined, pattern: RegExp): Sdk | undefined =>
    sdkNamed(pattern.exec(text ?? '')?.[1] ?? '');
  let sdk = imported(node.fileText, SERVER_IMPORT);
  for (const folder of foldersAbove(file).slice(0, 4)) {
    for (const name of ENTRY_FILES) {
      sdk ??= imported(readIfPossible(run.files, join(folder, name)), SERVER_IMPORT);
    }
    if (sdk || run.files.exists(join(folder, 'pyproject.toml'))) break;
  }
  sdk ??= imported(node.fileText, ANY_IMPORT);
  const listed = sdk ? undefined : run.environment.prefers('fastmcp', 'mcp');
  return listed === undefined ? sdk : listed ? FASTMCP : MCP;
}

import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Project } from '../../src/core/project/project';
import { diagnose } from '../../src/core/rules/diagnose';
import { DiskFiles } from '../../src/node/disk-files';
import { homesOf } from '../../src/node/homes';
import { tempFolder, writeFiles } from './folder';
import { readAsset } from './reading';

export const tool = (name, description = `Runs ${name} for the caller.`) => ({
  name,
  description,
  input_schema: { type: 'object', properties: { id: { type: 'string' } } },
});

export const skill = (name, description = `Use for ${name}.`, body = 'Do it.') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;

export const agent = (name) =>
  `---\nname: ${name}\ndescription: Use for ${name}.\nmodel: haiku\neffort: low\n---\nDo it.\n`;

/** TypeScript that registers one tool. `schema` is an expression. */
export const server = (name, description, schema = '{ id: z.string() }') => `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
const server = new McpServer({ name: 'shop', version: '1' });
server.registerTool('${name}', { description: '${description}', inputSchema: ${schema} }, () => {});
`;

export const snapshot = (...tools) => ({
  schema: 'footprint-server/1',
  tools: tools.map(({ input_schema, ...rest }) => ({ ...rest, inputSchema: input_schema })),
});

/** Stands for a link among a folder's files. The target is a path from the folder's top. */
export const link = (target) => new Link(target);

class Link {
  constructor(readonly target) {}
}

export function put(root, files) {
  for (const [file, content] of Object.entries(files)) {
    if (!(content instanceof Link)) {
      writeFiles(root, { [file]: content });
      continue;
    }
    const path = join(root, file);
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { recursive: true, force: true });
    symlinkSync(relative(dirname(path), join(root, content.target)) || '.', path);
  }
}

/** Options: `at` is the project's folder in the workspace, `home` a folder of personal files. */
export function projectOn(top, { at = '', home = undefined, wrap = (disk) => disk, ...rest } = {}) {
  const homes = home && homesOf({ HOME: home });
  const root = join(top, at);
  const personal = home && { memory: '~/.claude/projects/this/memory' };
  const disk = wrap(new DiskFiles(root, top, homes));
  const project = new Project({ disk, readAsset, above: at, personal, ...rest });
  const changed = (...paths) => {
    project.diskChanged(paths);
    return project.settled();
  };
  // These change the disk, and report it as a watcher would.
  return Object.assign(project, {
    root,
    write(files) {
      put(root, files);
      return changed(...Object.keys(files));
    },
    remove(path) {
      rmSync(join(root, path), { recursive: true });
      return changed(path);
    },
    rename(from, to) {
      renameSync(join(root, from), join(root, to));
      return changed(from, to);
    },
  });
}

/** A scanned project in a real folder of its own. */
export async function projectOf(files, options = {}) {
  const top = tempFolder();
  put(top, files);
  const project = projectOn(top, options);
  await project.settled();
  return project;
}

export const idsOf = (project) =>
  project.ledger
    .items()
    .map(({ id }) => id)
    .sort();

export const filesOf = (project) => idsOf(project).map((id) => id.split('#')[0]);

/** That of the largest surface. */
export const floorOf = (project) => project.ledger.surfaces.all()[0]?.tokens ?? 0;

export const errorsOf = (project) =>
  diagnose(project)
    .filter(({ severity }) => severity === 'error')
    .map(({ code, file }) => `${code} ${file}`);

import { basename, join } from 'pathe';
import { foldersAbove } from '../manifests';
import { DECLARATION_FILE, SOURCE_FILE } from '../signs';
import type { Workspace } from '../workspace';

// A file that only defines tools doesn't know who imports them, so the likely files are searched.

/** What the package's code does to a finished definition on its way to the client. */
export interface Registration {
  /** Undefined where the code shows neither, or both. */
  converter?: 'zod' | 'mcp';
  /** The code that adds to a definition. */
  changes: string[];
}

const MAX_LEVELS = 4;
const MAX_FILES = 24;
const LIKELY_FILE = /server|mcp|regist|toolhandler|^(?:index|main|app|tools?)\./i;
const LIKELY_FOLDER = /^(?:server|mcp)$/;
const TEST_FILE = /[.-](?:test|spec)\./;

/** A registration whose name is no literal serves tools that are defined elsewhere. */
const BY_SDK = /\.(?:registerTool|tool)\(\s{0,40}[\w.]{1,80}\s{0,40},|toJsonSchemaCompat\(/;
const BY_HAND = /ListToolsRequestSchema\s{0,40},\s{0,40}(?:async|\()|["']tools\/list["']/;
export const BY_ZOD = /\.toJSONSchema\([\w.]{1,80}\)/;
const BY_ZOD_AS_INPUT = /\.toJSONSchema\([\w.]{1,80},[^()]{0,120}?io: ["']input/;
const SCHEMA = String.raw`[\w.]{1,60}\.(?:schema|inputSchema|parameters|argsShape)`;
const SPREAD = String.raw`\.\.\.\(?${SCHEMA}(?:\??\.(?:shape|properties))?\b`;
const CHANGES = new RegExp(
  [
    String.raw`${SPREAD}(?=[^\n,}]{0,20},\s{0,80}[^\s}])|${SPREAD}(?<=,\s{0,80}${SPREAD})`,
    String.raw`\.(?:schema|inputSchema|parameters)\.(?:extend|merge|and)\(`,
    String.raw`\.inputSchema\.properties(?:\.\w{1,60}|\[[^\]\n]{1,60}\]) = `,
    String.raw`\.description \+=|\bdescription: [^\n]{0,80}?\.description(?:\}| \+)`,
  ].join('|'),
);

const found = new WeakMap<Workspace, Registration>();

export function registrationOf(workspace: Workspace): Registration {
  const registration = found.get(workspace) ?? search(workspace);
  found.set(workspace, registration);
  return registration;
}

function search(workspace: Workspace): Registration {
  const converters = new Set<Registration['converter']>();
  const changes: string[] = [];
  for (const path of likelyFiles(workspace).slice(0, MAX_FILES)) {
    const text = workspace.text(path) ?? '';
    const bySdk = BY_SDK.test(text);
    if (!bySdk && !BY_HAND.test(text)) continue;
    if (bySdk || BY_ZOD_AS_INPUT.test(text)) converters.add('mcp');
    if (BY_ZOD.test(text)) converters.add('zod');
    if (/\.strict(?:Object)?\(/.test(text)) converters.add(undefined);
    const change = CHANGES.exec(text)?.[0].trim();
    if (change) changes.push(`${change} (${basename(path)}), which may add to it`);
  }
  return { converter: converters.size === 1 ? [...converters][0] : undefined, changes };
}

/** Nearest first, up to the package's own folder. */
function likelyFiles({ source, files }: Workspace): string[] {
  const paths = new Set<string>();
  const look = (folder: string, deeper: boolean): boolean => {
    const entries = files.list(folder === '.' ? '' : folder);
    for (const { name, type } of entries) {
      const isCode =
        SOURCE_FILE.test(name) && !DECLARATION_FILE.test(name) && !TEST_FILE.test(name);
      if (type === 'file' && isCode && LIKELY_FILE.test(name)) paths.add(join(folder, name));
      if (type === 'folder' && deeper && LIKELY_FOLDER.test(name)) look(join(folder, name), false);
    }
    return entries.some(({ name }) => name === 'package.json');
  };
  for (const folder of foldersAbove(source.file).slice(0, MAX_LEVELS))
    if (folder.startsWith('..') || look(folder, true)) break;
  paths.delete(source.file);
  return [...paths];
}

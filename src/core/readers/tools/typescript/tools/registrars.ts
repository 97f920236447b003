import { LRUCache } from 'lru-cache';
import { basename, join } from 'pathe';
import { importsOf } from '../defer/imports';
import type { Run } from '../evaluate/run';
import { foldersAbove } from '../manifests';
import { DECLARATION_FILE, SOURCE_FILE } from '../signs';
import { formatOf, sdkOf } from './formats';
import type { Sighting } from './sightings';

// A file that only defines tools doesn't know who imports them, so the likely files are searched.

interface Change {
  file: string;
  cause: string;
}

/** What the package's code does to a finished definition on its way to the client. */
export interface Registration {
  /** Undefined where the code shows neither, or both. */
  converter?: 'zod' | 'mcp';
  /** The code that adds to any definition. */
  changes: Change[];
  /** The registrations that spell out a tool's name, and so perhaps the rest of it. */
  byName: Map<string, Change[]>;
}

/** What one file's text shows. */
interface Signs {
  text: string;
  names: Set<string>;
  converters: Registration['converter'][];
  change?: string;
}

const MAX_LEVELS = 4;
const MAX_FILES = 24;
const LIKELY_FILE = /server|mcp|regist|tool[-_]?handler|^(?:index|main|app|tools?)\./i;
/** Such a file may prepare definitions that another one registers. */
const HELPER_FILE = /regist|tool[-_]?handler/i;
const LIKELY_FOLDER = /^(?:server|mcp)$/;
const TEST_FILE = /[.-](?:test|spec)\./;

/** A registration whose name is no literal serves tools that are defined elsewhere. */
const BY_SDK = /\.(?:registerTool|tool)\(\s{0,40}[\w.]{1,80}\s{0,40},|toJsonSchemaCompat\(/;
const BY_NAME = /\.(?:registerTool|tool)\(\s{0,40}["']([\w.-]{1,128})["']/g;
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
    String.raw`\{\s{0,40}(?!\w{0,10}[sS]chema|parameters)\w{1,40}: ${SCHEMA}\b`,
    String.raw`\b(?!log\b|describe\b)\w{1,60}\([\w.]{1,60}\.description[,)]`,
    String.raw`\.description \+=|\bdescription: [^\n]{0,80}?\.description(?:\}| \+)`,
  ].join('|'),
);

const searched = new LRUCache<string, Signs>({
  max: 200,
  maxSize: 2_000_000,
  sizeCalculation: ({ text }) => text.length + 1,
});
const found = new WeakMap<Run, Registration>();

export function registrationOf(run: Run): Registration {
  const registration = found.get(run) ?? search(run);
  found.set(run, registration);
  return registration;
}

/** What other files may do to a definition that its own file doesn't hand to an SDK. */
export function laterChanges(sighting: Sighting, run: Run): Change[] {
  const isSent = sdkOf(sighting) ?? !['Custom', 'MCP'].includes(formatOf(sighting));
  if (isSent || importsOf(run.entry).some(({ names }) => names.has('ListToolsRequestSchema')))
    return [];
  const { changes, byName } = registrationOf(run);
  const { name } = sighting.parts();
  const own = typeof name === 'string' ? byName.get(name) : undefined;
  return own ?? changes;
}

function search(run: Run): Registration {
  const converters = new Set<Registration['converter']>();
  const [changes, byName] = [[] as Change[], new Map<string, Change[]>()];
  for (const file of likelyFiles(run).slice(0, MAX_FILES)) {
    const text = run.workspace.text(file) ?? '';
    const known = searched.get(file);
    const signs = known?.text === text ? known : signsIn(text, basename(file));
    searched.set(file, signs);
    const registered = { file, cause: `its registration in ${basename(file)}` };
    for (const name of signs.names) byName.set(name, [...(byName.get(name) ?? []), registered]);
    for (const converter of signs.converters) converters.add(converter);
    if (signs.change)
      changes.push({ file, cause: `${signs.change} (${basename(file)}), which may add to it` });
  }
  return { converter: converters.size === 1 ? [...converters][0] : undefined, changes, byName };
}

function signsIn(text: string, fileName: string): Signs {
  const names = new Set(Array.from(text.matchAll(BY_NAME), (match) => match[1] ?? ''));
  const converters: Signs['converters'] = [];
  const bySdk = BY_SDK.test(text);
  if (!bySdk && !BY_HAND.test(text) && !HELPER_FILE.test(fileName))
    return { text, names, converters };
  if (bySdk || BY_ZOD_AS_INPUT.test(text)) converters.push('mcp');
  if (BY_ZOD.test(text)) converters.push('zod');
  // Closing the object by hand gives what neither converter does.
  if (/\.strict(?:Object)?\(/.test(text)) converters.push(undefined);
  return { text, names, converters, change: CHANGES.exec(text)?.[0].replace(/\s+/g, ' ') };
}

/** Nearest first, up to the package's own folder. */
function likelyFiles({ entry, workspace: { files } }: Run): string[] {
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
  for (const folder of foldersAbove(entry.file.path).slice(0, MAX_LEVELS))
    if (folder.startsWith('..') || look(folder, true)) break;
  paths.delete(entry.file.path);
  return [...paths];
}

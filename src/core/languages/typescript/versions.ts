import { compare } from 'compare-versions';
import { join, relative } from 'pathe';
import { FileCache } from '../../base/cache';
import { ensure } from '../../base/maps';
import { inAnySdk } from '../../sdks/lookup';
import type { Packages } from '../../sdks/sdk';
import { importsOf } from './edit/imports';
import { declaredRange, foldersAbove, readManifest } from './manifests';
import type { Workspace } from './workspace';

export interface Version {
  /** Such as `1.23.0`. */
  number: string;
  major: number;
  /** The lowest that a manifest's range allows, where nothing says which is installed. */
  lowest?: boolean;
}

const WITH_ZOD_4 = inAnySdk((sdk) => sdk.zod4Since && [sdk.zod4Since]);

export function packagesOf(workspace: Workspace): Packages {
  return {
    has(name, least) {
      const version = workspace.version(name);
      if (!version) return undefined;
      // `^1.4` may bring any later 1.x, but `^0.4` stays at 0.4.
      const mayBeLater = version.lowest && version.major > 0 && version.major === parseInt(least);
      return mayBeLater || !isBefore(version, least);
    },
    isImported: (name) =>
      importsOf(workspace.root(workspace.source.file)).some(({ from }) => from === name),
  };
}

/** Whether a package is known to be older than a version. */
function isBefore(version: Version | undefined, other: string): boolean {
  return version !== undefined && compare(version.number, other, '<');
}

/** What `import { z } from 'zod'` gives, and the minor version of the zod 4 in that package. */
export type ZodVersion = [major: 3 | 4, minorOf4: number];

export function zodVersion(workspace: Workspace): ZodVersion {
  const zod = workspace.version('zod');
  // zod 3.25 carries the first zod 4.
  if (zod && zod.major < 4) return [3, 0];
  if (zod) return [4, zod.lowest || zod.major > 4 ? Infinity : Number(zod.number.split('.')[1])];
  const needsZod3 =
    WITH_ZOD_4.some(([name, since]) => isBefore(workspace.version(name), since)) ||
    workspace.version('zod-to-json-schema') ||
    workspace.source.text.includes('zod-to-json-schema');
  return [needsZod3 ? 3 : 4, Infinity];
}

/** The version of a package that the file being read gets. */
export function versionOf(name: string, workspace: Workspace): Version | undefined {
  const folders = foldersAbove(workspace.source.file);
  const rangeIn = (folder: string): string | undefined =>
    declaredRange(readManifest(join(folder, 'package.json'), workspace.files), name);
  const owner = folders.find((folder) => rangeIn(folder) !== undefined);
  const range = owner === undefined ? undefined : rangeIn(owner);
  // Of `^3.25 || ^4.0`, a fresh install takes the last.
  const declared = parseVersion(range?.split('||').at(-1)?.split('@').at(-1));
  const isOpen = range === undefined || /\|\||>/.test(range) || !declared;
  for (const folder of folders) {
    const locked = lockedVersion(name, range, folder, owner ?? folder, workspace);
    if (locked) return isOpen || locked.major === declared?.major ? locked : declared;
  }
  if (declared) return { ...declared, lowest: /^[\^>]/.test(range ?? '') };
  for (const folder of folders) {
    const path = join(folder, 'node_modules', name, 'package.json');
    const installed = readManifest(path, workspace.files);
    if (typeof installed?.version === 'string') return parseVersion(installed.version);
  }
  return undefined;
}

function parseVersion(text: string | undefined): Version | undefined {
  const number = /^[\s^~>=v]{0,8}(\d+(?:\.\d+){0,2})/.exec(text ?? '')?.[1];
  return number === undefined ? undefined : { number, major: parseInt(number) };
}

const searched = new FileCache<Map<string, Version | undefined>>();

/** Lockfiles run to megabytes and this is asked on each keystroke, so they are searched, not parsed. */
function lockedVersion(
  name: string,
  range: string | undefined,
  folder: string,
  owner: string,
  workspace: Workspace,
): Version | undefined {
  const literal = (text: string): string => text.replace(/[^\w/@-]/g, '\\$&');
  const [key, asked] = [literal(name), range === undefined ? '[^\\n,:]{1,80}' : literal(range)];
  const nested = literal(relative(`/a/b/c/d/${folder}`, `/a/b/c/d/${owner}`));
  const npmEntry = `node_modules/${key}": ?\\{[^{}]{0,200}?"version": ?"`;
  const searches: [string, ...string[]][] = [
    ['package-lock.json', `"${nested}/${npmEntry}`, `"${npmEntry}`],
    [
      'pnpm-lock.yaml',
      ` '?${key}'?:\\s{1,20}specifier: '?${asked}'?\\s{1,20}version: `,
      `\\n  ['/]?${key}@`,
    ],
    ['yarn.lock', `[\\s"]${key}@(?:npm:)?${asked}[",:][^\\n]{0,2000}\\n {2}version:? "?`],
    ['bun.lock', `"${key}": \\["${key}@`],
  ];
  for (const [file, ...patterns] of searches) {
    const text = workspace.text(join(folder, file)) ?? '';
    if (text === '') continue;
    const known = searched.get(join(folder, file), text, () => new Map());
    for (const pattern of patterns) {
      const search = (): Version | undefined =>
        parseVersion(new RegExp(`${pattern}([\\d.]+)`).exec(text)?.[1]);
      const version = ensure(known, pattern, search);
      if (version) return version;
    }
  }
  return undefined;
}

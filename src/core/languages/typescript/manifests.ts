import { parse } from 'jsonc-parser';
import { FileCache } from '../../base/cache';
import type { JsonObject } from '../../base/entries';
import type { Files } from '../../base/files';
import { ancestorsOf, childOf, isOutside } from '../../base/paths';
import { objectOf } from '../../base/schemas';
import { parseJson } from '../../base/text/values';

/** Folders above the project that may hold its manifest or lockfile. */
const ABOVE_PROJECT = ['..', '../..', '../../..', '../../../..'];

const parsed = new FileCache<JsonObject>();

/** JSON with comments. Undefined where it is nested too deep for the stack. */
export function parseJsonc(text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/** A package.json or tsconfig.json. Undefined where there is no such file. */
export function readManifest(path: string, files: Files): JsonObject | undefined {
  const text = files.read(path);
  if (text === undefined) return undefined;
  return parsed.get(path, text, () => objectOf(parseJson(text) ?? parseJsonc(text)));
}

/** The package.json of the package that a file is in. */
export function packageAround(
  file: string,
  files: Files,
): { folder?: string; manifest?: JsonObject } {
  for (const folder of foldersAbove(file)) {
    const manifest = readManifest(childOf(folder, 'package.json'), files);
    if (manifest) return { folder, manifest };
  }
  return {};
}

/** A file's folder and those above it, nearest first. */
export function foldersAbove(file: string): string[] {
  const [, up = '', rest = ''] = /^((?:\.\.\/)*)(.*)/s.exec(file) ?? [];
  const own = ancestorsOf(rest).map((folder) => (folder ? up + folder : up.slice(0, -1)));
  return isOutside(rest) ? own.slice(0, -1) : [...own, ...ABOVE_PROJECT.slice(up.length / 3)];
}

/** The range that a manifest asks for. */
export function declaredRange(manifest: JsonObject | undefined, name: string): string | undefined {
  return ['dependencies', 'devDependencies', 'peerDependencies']
    .map((group) => objectOf(manifest?.[group])[name])
    .find((range) => typeof range === 'string');
}

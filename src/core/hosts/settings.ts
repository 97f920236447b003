import { findNodeAtLocation, getNodeValue } from 'jsonc-parser';
import type { Node } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { FileCache } from '../base/cache';
import type { Files } from '../base/files';
import type { Problem } from '../base/problem';
import { FILE_START, withLf } from '../base/text/source';
import type { Range, Source } from '../base/text/source';
import { recordOf, valueAt } from '../base/text/values';
import type { JsonPath } from '../syntax/json-edit';
import { neighbour, parseJsonTree, rangeOf } from '../syntax/json-tree';
import { tomlKeyAt, tomlKeys } from '../syntax/toml';

/** One of a host's JSON, TOML or YAML files, as far as it could be read. */
export interface SettingsFile {
  source: Source;
  value: Record<string, unknown>;
  /** JSON only. */
  root?: Node;
  problem?: Problem;
}

const parsed = new FileCache<SettingsFile>();

export function parseSettings(source: Source): SettingsFile {
  return parsed.get(source.file, source.text, () => {
    if (source.file.endsWith('.toml')) return { source, ...tomlOf(source) };
    if (source.file.endsWith('.yaml')) return { source, value: yamlOf(source) };
    const { root, problem } = parseJsonTree(source);
    return { source, root, problem, value: recordOf(root && getNodeValue(root)) };
  });
}

function tomlOf(source: Source): Pick<SettingsFile, 'value' | 'problem'> {
  try {
    return { value: parseToml(withLf(source.text), { integersAsBigInt: 'asNeeded' }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n', 1)[0]?.replace(/^Invalid TOML document: /, '');
    const message = `This is not valid TOML (${cause}). Fix it here.`;
    const range = source.lineRange(error.line - 1);
    return { value: {}, problem: { code: 'SYNTAX_ERROR', file: source.file, range, message } };
  }
}

function yamlOf({ text }: Source): Record<string, unknown> {
  try {
    return recordOf(parseYaml(text, { logLevel: 'error' }));
  } catch {
    // The hosts ignore such a file too.
    return {};
  }
}

export function settingsFile(files: Files, file: string): SettingsFile | undefined {
  const source = neighbour(files, file);
  return source && parseSettings(source);
}

export function settingIn(files: Files, file: string, ...keys: JsonPath): unknown {
  return valueAt(settingsFile(files, file)?.value, ...keys);
}

/** The value in the first of these files that has one. */
export function firstSetting(files: Files, layers: string[], ...keys: JsonPath): unknown {
  return layers.map((file) => settingIn(files, file, ...keys)).find((value) => value !== undefined);
}

/** Where the value at a path of keys is written. */
export function rangeIn(settings: SettingsFile | undefined, path: JsonPath): Range {
  if (!settings) return FILE_START;
  const { source, root } = settings;
  const node = root && findNodeAtLocation(root, [...path]);
  if (node) return rangeOf(source, node);
  const key = root ? undefined : tomlKeyAt(tomlKeys(source.text), path);
  return key ? source.range(key.start, key.end) : FILE_START;
}

/** Settings as text. A TOML config may hold a bigint, which JSON has no form for. */
export function jsonOf(settings: unknown): string {
  return JSON.stringify(settings, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
}

export function positive(value: unknown): number | undefined {
  const number = typeof value === 'string' ? Number(value) : value;
  return typeof number === 'number' && number > 0 && Number.isFinite(number) ? number : undefined;
}

/** A setting that may be one string or a list of them. */
export function oneOrMany(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

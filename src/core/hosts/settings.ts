import { parse as parseJsonc } from 'jsonc-parser';
import { LRUCache } from 'lru-cache';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import type { HostId } from '../base/entries';
import type { Files } from '../base/files';
import { CHARACTERS_PER_TOKEN, HOSTS } from './hosts';

// Every skill asks for the same few files.
const parsed = new LRUCache<string, { text: string; value: unknown }>({ max: 32 });

function parse(file: string, text: string): unknown {
  try {
    if (file.endsWith('.toml')) return parseToml(text);
    return file.endsWith('.yaml') ? parseYaml(text, { logLevel: 'error' }) : parseJsonc(text);
  } catch {
    // A host ignores settings that it can't parse, or refuses to start: neither is ours to report.
    return undefined;
  }
}

/** The value at a path of keys in parsed settings. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  for (const key of keys) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

/** A value in one of a host's JSON, TOML or YAML files. */
export function settingIn(files: Files, file: string, ...keys: string[]): unknown {
  const text = files.read(file);
  if (text === undefined) return undefined;
  let known = parsed.get(file);
  if (known?.text !== text) parsed.set(file, (known = { text, value: parse(file, text) }));
  return valueAt(known.value, ...keys);
}

const COMMITTED = '.claude/settings.json';

/** Only the committed settings apply to a project's file, so that every machine gates alike. */
export function claudeSetting(files: Files, personal: boolean, ...keys: string[]): unknown {
  const layers = personal
    ? ['.claude/settings.local.json', COMMITTED, '~/.claude/settings.json']
    : [COMMITTED];
  return layers.map((file) => settingIn(files, file, ...keys)).find((value) => value !== undefined);
}

export function positive(value: unknown): number | undefined {
  const number = typeof value === 'string' ? Number(value) : value;
  return typeof number === 'number' && number > 0 && Number.isFinite(number) ? number : undefined;
}

/** A setting that may be one string or a list of them. */
export function oneOrMany(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

/** The host's `listingBudget`, unless the project's committed settings change it. */
export function listingBudgetOf(
  host: HostId,
  files: Files,
  contextWindow: number | undefined,
): number | undefined {
  const standard = HOSTS[host].listingBudget?.(contextWindow);
  if (host !== 'claude-code') return standard;
  const fixed = positive(claudeSetting(files, false, 'env', 'SLASH_COMMAND_TOOL_CHAR_BUDGET'));
  const share = positive(claudeSetting(files, false, 'skillListingBudgetFraction'));
  const characters = (contextWindow ?? 200_000) * CHARACTERS_PER_TOKEN;
  return fixed ?? (share === undefined ? standard : Math.floor(characters * share));
}

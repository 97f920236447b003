import type { Load } from '../base/entries';
import { UserError } from '../base/errors/user-error';
import { compareText } from '../base/text/format';
import { isRecord, recordOf, stringsOf } from '../base/text/values';
import { migrateLock, withoutCommands } from './migrate';

export const LOCK_FILE = 'footprint.lock';
const LOCK_VERSION = 3;

/** What an item sent on one surface, on every turn. */
export interface LockedItem {
  tokens: number;
  /** Its share of the `descriptions` budget. */
  descriptions?: number;
  /** Absent for `always`. */
  load?: Load;
}

export interface LockedSurface {
  model: string;
  tokens: number;
  /** A host's headings and paths, among `tokens`. Absent after an earlier release's pin. */
  framing?: number;
  items: Map<string, LockedItem>;
  /** Its own part of the lock's `unread`. */
  unread?: Lock['unread'];
}

/** The baseline: what each surface sent when its budgets were pinned. */
export interface Lock {
  model: string;
  host: string;
  /** False where an earlier release pinned, which knew no scopes and watched no text. */
  gatesScopes: boolean;
  /** By id, or under `ONLY_SURFACE`. */
  surfaces: Map<string, LockedSurface>;
  /** The causes of the gaps, and a hook's digest, by the id of their item or surface. */
  unread: Map<string, string[]>;
  /** By surface and place: the characters of text behind those gaps. Absent after an earlier pin. */
  watched?: Map<string, Map<string, number>>;
  nestedProjects: string[];
}

type Field = [key: string, json: string];

/**
 * JSON with one item a line, so that a diff shows the cause of a new budget. All that is known of a
 * surface stands in its own block, so that Git can merge changes to different ones.
 */
export function formatLock(lock: Lock): string {
  const text = JSON.stringify;
  const unlessEmpty = (key: string, map?: Map<string, unknown>): Field[] =>
    map?.size ? [[key, sorted(map, (value) => text(value))]] : [];
  const surface = (
    { model, tokens, framing, items, unread }: LockedSurface,
    id: string,
  ): string => {
    const watched = lock.watched?.get(id);
    return block([
      ['model', text(model)],
      ['tokens', text(tokens)],
      ...(framing === undefined ? [] : [['framing', text(framing)] satisfies Field]),
      ['items', sorted(items, (item) => text(item))],
      ...unlessEmpty('unread', unread),
      // An empty one says that there was no such text, and an absent one that nobody looked.
      ...(watched ? [['watched', sorted(watched, String)] satisfies Field] : []),
    ]);
  };
  // An earlier release didn't say whose they are.
  const unowned = new Map(lock.unread);
  for (const { unread } of lock.surfaces.values())
    for (const id of unread?.keys() ?? []) unowned.delete(id);
  return `${block([
    ['version', text(LOCK_VERSION)],
    ['model', text(lock.model)],
    ['host', text(lock.host)],
    ['gatesScopes', text(lock.gatesScopes)],
    ['surfaces', sorted(lock.surfaces, surface)],
    ...unlessEmpty('unread', unowned),
    ['nestedProjects', text(lock.nestedProjects)],
  ])}\n`;
}

function sorted<Value>(
  map: Map<string, Value>,
  format: (value: Value, key: string) => string,
): string {
  const rows = [...map].sort(([a], [b]) => compareText(a, b));
  return block(rows.map(([key, value]) => [key, format(value, key)]));
}

function block(fields: Field[]): string {
  const lines = fields.map(([key, json]) => `${JSON.stringify(key)}: ${json}`).join(',\n');
  return fields.length === 0 ? '{}' : `{\n  ${lines.replaceAll('\n', '\n  ')}\n}`;
}

export function parseLock(text: string): Lock {
  let value;
  try {
    value = migrateLock(recordOf(JSON.parse(withoutCommands(text))));
  } catch {
    throw new UserError('lockDamaged');
  }
  const { version, model, host } = value;
  if (count(version) > LOCK_VERSION) throw new UserError('lockNewer', count(version));
  if (version !== LOCK_VERSION) throw new UserError('lockDamaged');
  const item = (row: unknown): LockedItem => ({
    ...recordOf(row),
    tokens: count(recordOf(row).tokens),
  });
  const unread = mapOf(value.unread, stringsOf);
  const watched = new Map<string, Map<string, number>>();
  const surfaces = new Map<string, LockedSurface>();
  for (const [id, stored] of mapOf(value.surfaces, recordOf)) {
    const own = mapOf(stored.unread, stringsOf);
    for (const [key, causes] of own) unread.set(key, [...(unread.get(key) ?? []), ...causes]);
    if (stored.watched) watched.set(id, mapOf(stored.watched, count));
    const [tokens, items] = [count(stored.tokens), mapOf(stored.items, item)];
    const framing = stored.framing === undefined ? undefined : count(stored.framing);
    surfaces.set(id, { model: String(stored.model), tokens, framing, items, unread: own });
  }
  return {
    model: String(model),
    host: String(host),
    gatesScopes: value.gatesScopes === true,
    surfaces,
    unread,
    watched,
    nestedProjects: stringsOf(value.nestedProjects),
  };
}

function count(value: unknown): number {
  if (typeof value !== 'number') throw new UserError('lockDamaged');
  return value;
}

function mapOf<Value>(record: unknown, read: (value: unknown) => Value): Map<string, Value> {
  if (record !== undefined && !isRecord(record)) throw new UserError('lockDamaged');
  return new Map(Object.entries(record ?? {}).map(([key, value]) => [key, read(value)]));
}

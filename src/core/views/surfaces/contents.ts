import { oncePer } from '../../base/cache';
import type { Kind } from '../../base/entries';
import { ensure } from '../../base/maps';
import { nameOf } from '../../base/paths';
import { compareText, plural } from '../../base/text/format';
import { costsOf, sliceOf } from '../../ledger/item';
import type { Slice } from '../../ledger/item';
import { serverOf, tokensOf } from '../../ledger/parts';
import type { SurfaceRow } from '../../ledger/surface';
import type { Placement } from './choose';

/** Each with the name of a codicon. */
export const GROUPS: Record<Slice, { label: string; icon: string }> = {
  tools: { label: 'Tools', icon: 'tools' },
  skills: { label: 'Skills', icon: 'mortar-board' },
  agents: { label: 'Subagents', icon: 'hubot' },
  instructions: { label: 'Instructions', icon: 'book' },
  memory: { label: 'Memory', icon: 'list-ordered' },
  servers: { label: 'Configured servers', icon: 'server' },
  prompts: { label: 'Prompts', icon: 'comment' },
};

/** For the kinds that are not called by their own names. */
const NOUNS: Partial<Record<Kind, string>> = {
  agent: 'subagent',
  instructions: 'instruction file',
  'memory-index': 'memory file',
};

export function groupOf({ item }: SurfaceRow): Slice {
  return sliceOf(item.entry);
}

export function nounOf({ item }: Pick<SurfaceRow, 'item'>): string {
  const { entry } = item;
  if (entry.kind === 'prompt' && entry.role !== 'system')
    return entry.role === 'handoff' ? 'handoff' : 'output schema';
  if (isEmbedded(item)) return 'instruction text';
  return NOUNS[entry.kind] ?? entry.kind;
}

export function heaviestRows(rows: readonly SurfaceRow[]): SurfaceRow[] {
  return rows.toSorted((a, b) => b.tokens - a.tokens || compareText(a.item.id, b.item.id));
}

/** Heaviest first. A row is in one group for each of its keys. */
export function groupedBy<Key extends string>(
  rows: readonly SurfaceRow[],
  keysOf: (row: SurfaceRow) => Key | Key[] | undefined,
): { key: Key; tokens: number; rows: SurfaceRow[] }[] {
  const groups = new Map<Key, SurfaceRow[]>();
  for (const row of rows)
    for (const key of [keysOf(row) ?? []].flat() as Key[]) ensure(groups, key, () => []).push(row);
  return [...groups]
    .map(([key, members]) => ({ key, rows: members, tokens: tokensOf(members) }))
    .sort((a, b) => b.tokens - a.tokens || compareText(a.key, b.key));
}

/** What some rows are, such as "9 tools, 1 prompt". */
export const holdingsText = oncePer((rows: readonly SurfaceRow[]): string => {
  const telling = rows.filter(
    (row) => row.tokens > 0 || row.definition || serverOf(row) !== undefined,
  );
  const kinds = groupedBy(telling, nounOf).map(({ key, rows: { length } }) => plural(length, key));
  return kinds.length > 3 ? plural(telling.length, 'item') : kinds.join(', ');
});

/** All of a tool in its surface's model, whether or not it is deferred there. */
export function fullTokens({ row, pricer }: Placement): number {
  return row.definition ? costsOf(row.definition, pricer).whole.tokens : row.item.tokens;
}

/** Instructions inside a file of code or settings, such as a server's, as against a file of them. */
export function isEmbedded({ entry }: SurfaceRow['item']): boolean {
  return entry.kind === 'instructions' && (entry.embedded ?? entry.name !== nameOf(entry.file));
}

/** A file of instructions is known by its path. */
export function nameOfRow({ item, name }: Pick<SurfaceRow, 'item' | 'name'>): string {
  const { kind, file } = item.entry;
  const isFile = kind === 'memory-index' || (kind === 'instructions' && !isEmbedded(item));
  return isFile ? file : name;
}

/** None for what is sent in full on every turn. */
export const LOAD_TEXT = {
  always: '',
  deferred: 'deferred',
  'on-demand': 'loads on demand',
  optional: 'switched off',
};

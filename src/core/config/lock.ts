import type { Kind, Load } from '../base/entries';
import { UserError } from '../base/errors/user-error';
import { compareText } from '../base/text/format';
import type { Budget } from './config';

export const LOCK_FILE = 'footprint.lock';
const VERSION = 1;

export interface LockRow {
  kind: Kind;
  load: Load;
  slice: Budget | 'prompts';
  /** Sent on every turn. */
  resident: number;
  descriptions?: number;
}

/** The baseline: what each item sent when the budgets were pinned. */
export interface Lock {
  model: string;
  host: string;
  floor: number;
  items: Map<string, LockRow>;
}

/** JSON with one item a line, so that a diff shows the cause of a new budget. */
export function formatLock({ items, ...head }: Lock): string {
  const line = ([key, value]: [string, unknown]): string =>
    `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  const rows = [...items].sort(([a], [b]) => compareText(a, b)).map((row) => `    ${line(row)}`);
  const fields = Object.entries({ version: VERSION, ...head }).map((field) => `  ${line(field)},`);
  return ['{', ...fields, '  "items": {', rows.join(',\n'), '  }', '}', ''].join('\n');
}

export function parseLock(text: string): Lock {
  let value;
  try {
    value = JSON.parse(text) as (Omit<Lock, 'items'> & { version: unknown; items?: object }) | null;
  } catch {
    throw new UserError('lockDamaged');
  }
  if (typeof value?.version === 'number' && value.version > VERSION) {
    throw new UserError('lockNewer', value.version);
  }
  const rows = Object.entries(value?.items ?? {}) as [string, LockRow | null][];
  const intact = rows.every(([, row]) => typeof row?.resident === 'number');
  if (value?.version !== VERSION || typeof value.floor !== 'number' || !intact) {
    throw new UserError('lockDamaged');
  }
  const { model, host, floor } = value;
  return { model, host, floor, items: new Map(rows as [string, LockRow][]) };
}

import { UserError } from '../base/errors/user-error';
import { isRecord, parseJson, recordOf, stringOf } from '../base/text/values';

export const USAGE_FILE = '.footprint/usage.json';
export const USAGE_SCHEMA = 'footprint-usage/1';

export const KINDS = ['tool', 'skill', 'command', 'agent'] as const;

/** How the usage file names something that a model can call. */
export interface Callable {
  kind: (typeof KINDS)[number];
  name: string;
  /** The captured server that lists the tool. */
  server?: string;
}

/** With what only an import needs, which is never stored. */
export interface Subject extends Callable {
  /** Equal for items that are connected together. */
  group?: string;
  /** False for the author's own server, which a log may know by any name. */
  external?: boolean;
  /** It comes with a host, and is none of the project's items. */
  isHostFeature?: boolean;
}

/** One subject's counts over every imported log. */
export interface UsageRow extends Callable {
  /** The turns on which it could have been called. */
  turns: number;
  calls: number;
  /** Those from its first use to the end of each conversation. */
  loadedTurns: number;
  /** A captured server had a tool of this name too, and the import told their calls apart. */
  shared?: boolean;
}

/** By `keyOf`. */
export type Usage = ReadonlyMap<string, UsageRow>;

export function keyOf({ kind, server, name }: Callable): string {
  return JSON.stringify(server === undefined ? [kind, name] : [kind, name, server]);
}

/** A host's own features are counted as the tools of a server with this name. */
export const hostServer = (host: string): string => `host:${host}`;

export function hostFeature(host: string, feature: string): Subject {
  return {
    kind: 'tool',
    name: `${host}:${feature}`,
    server: hostServer(host),
    isHostFeature: true,
  };
}

export function parseUsage(text: string): Usage {
  const { items } = parseUsageDocument(text);
  if (!Array.isArray(items) || !items.every(isRow)) {
    throw new UserError('usageDamaged', USAGE_FILE, 'its "items" are not counts');
  }
  return new Map(items.map((row) => [keyOf(row), row]));
}

/** The whole file, checked for its format and no more. */
export function parseUsageDocument(text: string): Record<string, unknown> {
  const document = parseJson(text);
  if (document === undefined) throw new UserError('usageDamaged', USAGE_FILE, 'it is not JSON');
  if (isRecord(document) && document.schema === USAGE_SCHEMA) return document;
  const schema = stringOf(recordOf(document).schema) ?? '';
  if (/^footprint-usage\/\d+$/.test(schema)) throw new UserError('formatNewer', USAGE_FILE, schema);
  throw new UserError('usageDamaged', USAGE_FILE, `its "schema" is not "${USAGE_SCHEMA}"`);
}

/**
 * Undefined where the frequency stays assumed: too few turns, never connected, ambiguous, or new
 * since the import. `unique` says that no other item of its kind in the project has its name.
 */
export function observe(
  usage: Usage,
  subject: Subject,
  options: { minTurns: number; unique: boolean },
): UsageRow | undefined {
  const row = usage.get(keyOf(subject));
  if (!row || row.turns === 0 || row.turns < options.minTurns) return undefined;
  return options.unique || subject.server !== undefined || row.shared ? row : undefined;
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function isRow(row: unknown): row is UsageRow {
  return (
    isRecord(row) &&
    KINDS.some((kind) => kind === row.kind) &&
    typeof row.name === 'string' &&
    (row.server === undefined || typeof row.server === 'string') &&
    isCount(row.turns) &&
    isCount(row.calls) &&
    isCount(row.loadedTurns) &&
    row.loadedTurns <= row.turns
  );
}

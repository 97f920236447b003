import { lowerBound, mayDiffer } from '../base/entries';
import type { Gap } from '../base/entries';
import type { Files } from '../base/files';
import { isRecord, listOf, parseJson, recordOf } from '../base/text/values';
import type { BuiltIn } from './built-in';
import type { HostId } from './hosts';

// What one turn of the user's own host sent, as it is kept in their home folder.

export const CAPTURE_SCHEMA = 'footprint-host/1';

/** The hosts that can be started against the stand-in, and the one that exports its requests. */
export const RUNNABLE_HOSTS = [
  'claude-code',
  'codex',
  'copilot-cli',
  'gemini',
  'opencode',
] as const;
export const LOGGING_HOST: HostId = 'copilot';

export type RunnableHost = (typeof RUNNABLE_HOSTS)[number];
export const isRunnable = (host: string): host is RunnableHost =>
  RUNNABLE_HOSTS.some((id) => id === host);
export const canMeasure = (host = ''): boolean => isRunnable(host) || host === LOGGING_HOST;

const PART_KINDS = ['prompt', 'tool', 'server', 'skill', 'agent', 'instructions', 'hook'] as const;

/** Something in the request that no file accounts for. */
export interface HostPart {
  kind: (typeof PART_KINDS)[number];
  name: string;
  tokens: number;
  /** The cause of the gap that it fills. Once that is measured or removed, the part goes. */
  fills?: string;
}

/** Counts and names, and none of the request's text. */
export interface HostCapture {
  schema: typeof CAPTURE_SCHEMA;
  date: string;
  /** The one that the host asked for. */
  model: string;
  /** How it was counted, and the table's figure then. A later change of either shows in these. */
  basis: { method: string; table: number };
  parts: HostPart[];
  /** Tokens in that model for each that the surface's rows count. */
  scale: number;
  /** The ids of the items that we count and that the request didn't have. */
  unsent: string[];
  /** The causes of the gaps that the request has answered. */
  answered: string[];
  gaps: Gap[];
}

export const captureFile = (folder: string, host: HostId): string => `${folder}/${host}.json`;

function isCapture(value: unknown): value is HostCapture {
  const { schema, basis, scale, parts, unsent, answered, gaps } = recordOf(value);
  const isPart = ({ kind, name, tokens }: Record<string, unknown>): boolean =>
    PART_KINDS.some((one) => one === kind) && typeof name === 'string' && Number.isInteger(tokens);
  return (
    schema === CAPTURE_SCHEMA &&
    typeof scale === 'number' &&
    Number.isInteger(recordOf(basis).table) &&
    [parts, unsent, answered, gaps].every(Array.isArray) &&
    listOf(parts).map(recordOf).every(isPart) &&
    listOf(gaps).every(isRecord)
  );
}

/** The table's figure gives way to the user's own measurement, where `file` holds one. */
export function withCapture(table: BuiltIn, file: string, method: string, files: Files): BuiltIn {
  const basis = { method, table: table.tokens ?? 0 };
  const text = files.read(file);
  if (text === undefined) return { ...table, basis };
  const capture = parseJson(text);
  if (!isCapture(capture)) {
    const cause = `${file} is damaged or from a newer version, so measure again`;
    const note = `${table.note} Not used: ${cause}.`;
    return { ...table, basis, note, gaps: [...table.gaps, lowerBound(cause)] };
  }
  const causes = capture.gaps.map(({ cause }) => cause).join('; ');
  const lacks = causes && ` Not counted: ${causes}.`;
  const note = `Measured on this machine on ${capture.date}, with ${capture.model}.${lacks}`;
  const change = basis.table - capture.basis.table;
  if (change === 0 && method === capture.basis.method)
    return { ...table, basis, note, gaps: capture.gaps, capture };
  const name = 'change of settings or model since';
  return {
    ...table,
    basis,
    note: `${note} The settings or the model have changed since.`,
    gaps: [
      ...capture.gaps,
      mayDiffer('the settings or the model have changed since it was measured'),
    ],
    capture: { ...capture, parts: [...capture.parts, { kind: 'prompt', name, tokens: change }] },
  };
}

import type { Gap } from '../base/entries';
import { isRecord, listOf, recordOf } from '../base/text/values';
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
  /** The model and the settings that the host's files named then, and the table's figure. */
  basis: { model?: string; settings: string; table: number };
  parts: HostPart[];
  /** The ids of the items that we count and that the request didn't have. */
  unsent: string[];
  /** The causes of the gaps that the request has answered. */
  answered: string[];
  gaps: Gap[];
}

export const captureFile = (folder: string, host: HostId): string => `${folder}/${host}.json`;

export function isCapture(value: unknown): value is HostCapture {
  const { schema, basis, model, parts, unsent, answered, gaps } = recordOf(value);
  const isPart = ({ kind, name, tokens }: Record<string, unknown>): boolean =>
    PART_KINDS.some((one) => one === kind) && typeof name === 'string' && Number.isInteger(tokens);
  return (
    schema === CAPTURE_SCHEMA &&
    typeof model === 'string' &&
    typeof recordOf(basis).settings === 'string' &&
    Number.isInteger(recordOf(basis).table) &&
    [parts, unsent, answered, gaps].every(Array.isArray) &&
    listOf(parts).map(recordOf).every(isPart) &&
    listOf(gaps).every(isRecord)
  );
}

import { lowerBound, mayDiffer } from '../base/entries';
import type { Gap } from '../base/entries';
import type { Files } from '../base/files';
import { isRecord, listOf, parseJson, recordOf } from '../base/text/values';
import { findModel } from '../pricing/models';
import { builtInOf, ownModelOf } from './built-in';
import type { BuiltIn } from './built-in';
import type { Host } from './host';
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

function isCapture(value: unknown): value is HostCapture {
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

export function basisOf(host: Host, model: string, files: Files): HostCapture['basis'] {
  return {
    model: ownModelOf(host, files),
    settings: host.builtIn?.settingsOn(files).join() ?? '',
    table: builtInOf(host, model, files).tokens ?? 0,
  };
}

/**
 * A host's own part: by the user's measurement in `file`, or else by the table. The model is the
 * `previewed` one, else the one that the host asked for or its settings name, else the `usual`.
 */
export function builtInFor(
  host: Host,
  { usual, previewed, file }: { usual: string; previewed?: string; file?: string },
  files: Files,
): BuiltIn {
  const text = file && files.read(file);
  const saved = parseJson(text ?? '');
  const capture = isCapture(saved) ? saved : undefined;
  const own = ownModelOf(host, files);
  const id =
    previewed ?? (capture?.basis.model === own ? capture?.model : undefined) ?? own ?? usual;
  const table = { ...builtInOf(host, id, files), model: findModel(id) };
  if (text === undefined) return table;
  if (!capture) {
    const cause = `${file} is damaged or from a newer version, so measure again`;
    const note = `${table.note} Not used: ${cause}.`;
    return { ...table, note, gaps: [...table.gaps, lowerBound(cause)] };
  }
  const now = basisOf(host, id, files);
  const change = { name: 'change since', tokens: now.table - capture.basis.table };
  const hasChanged = id !== capture.model || now.settings !== capture.basis.settings;
  const since = hasChanged ? ['The settings or the model have changed since.'] : [];
  const causes = capture.gaps.map(({ cause }) => cause).join('; ');
  const lacks = causes ? [`Not counted: ${causes}.`] : [];
  const source = `Measured on this machine on ${capture.date}, with ${capture.model}.`;
  const added: HostPart[] = change.tokens === 0 ? [] : [{ kind: 'prompt', ...change }];
  return {
    ...table,
    note: [source, ...lacks, ...since].join(' '),
    gaps: [...capture.gaps, ...since.map(() => mayDiffer('a change since it was measured'))],
    capture: { ...capture, parts: [...capture.parts, ...added] },
  };
}

import { join } from 'node:path';
import { UserError } from '../../core/base/errors/user-error';
import { LIMITS } from '../../core/base/limits';
import { formatSnapshot, parseSnapshot } from '../../core/readers/servers/snapshot';
import type { Snapshot } from '../../core/readers/servers/snapshot';
import { Source } from '../../core/base/text/source';
import { writeAtomically } from '../write';
import type { CapturePlan } from './plan';
import { redactTool } from './redaction';

export const CAPTURE_TIMEOUT_MS = 60_000;

export interface CaptureOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  onProgress?: (message: string) => void;
}

export interface CaptureResult {
  /** The snapshot, relative to the project. */
  file: string;
  tools: number;
  warnings: string[];
}

/** Starts the server, writes its snapshot and ends it. Every failure is a UserError. */
export async function captureServer(
  plan: CapturePlan,
  { signal, timeoutMs = CAPTURE_TIMEOUT_MS, onProgress }: CaptureOptions = {},
): Promise<CaptureResult> {
  const { name, file, launch, redaction } = plan;
  const { Session } = await import('./session');
  const session = new Session(launch);
  let stop: (reason: unknown) => void = () => {};
  const stopped = new Promise<never>((_, reject) => (stop = reject));
  const late = `it had not listed its tools after ${timeoutMs / 1000} s. Allow it more time.`;
  const timer = setTimeout(() => stop(new Error(late)), timeoutMs);
  signal?.addEventListener('abort', stop);

  let snapshot: Snapshot;
  let text: string;
  try {
    onProgress?.(launch.type === 'stdio' ? 'Starting' : 'Connecting');
    if (signal?.aborted) stop(signal.reason);
    snapshot = await (signal?.aborted
      ? stopped
      : Promise.race([session.read(onProgress), stopped]));
    text = textOf(snapshot, plan);
  } catch (error) {
    await session.close();
    if (signal?.aborted) throw new UserError('captureCancelled', name);
    const cause = redaction.secrets(session.explain(error)).slice(0, 1000);
    const output = redaction.secrets(session.output).trim().split('\n').slice(-20).join('\n');
    throw new UserError('captureFailed', name, cause, output.slice(-4000));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
  await session.close();
  if (signal?.aborted) throw new UserError('captureCancelled', name);
  writeAtomically(join(plan.root, file), text);
  const repeated = `${name} repeated its cursor, so it may have more tools than these.`;
  return {
    file,
    tools: snapshot.tools.length,
    warnings: snapshot.cursorRepeated ? [repeated] : [],
  };
}

/** Throws rather than replace a good snapshot with one that could not be read back. */
function textOf(snapshot: Snapshot, { file, fingerprint, redaction }: CapturePlan): string {
  const text = formatSnapshot({
    ...snapshot,
    fingerprint,
    instructions: redaction.all(snapshot.instructions),
    tools: snapshot.tools.map((tool) => redactTool(tool, redaction)),
  });
  if (Buffer.byteLength(text) > LIMITS.fileBytes) {
    throw new Error(`its snapshot is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
  }
  if (parseSnapshot(new Source(file, text)).problem) {
    throw new Error(`a schema nests deeper than the limit of ${LIMITS.nesting} levels`);
  }
  return text;
}

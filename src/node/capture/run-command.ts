import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { LIMITS } from '../../core/base/limits';
import { beforeDeath } from '../signals';
import { killTree } from './process-tree';

export interface CommandRun {
  command: string;
  args: string[];
  cwd: string;
  /** All of its environment. */
  env: NodeJS.ProcessEnv;
  /** Its standard input, which is then closed. */
  input?: string;
  timeoutMs: number;
  /** Ends it early. */
  signal?: AbortSignal;
}

export interface CommandResult {
  /** `not-started`: there is no such program, or it can't be run. */
  ending: 'exited' | 'not-started' | 'timed-out' | 'stopped';
  /** Where it exited by itself, and not by a signal. */
  code?: number;
  /** Up to the size limit of a file. */
  stdout: string;
  /** The end of both streams, for an error message. It may hold secrets. */
  lastOutput: string;
}

const LAST_OUTPUT = 2000;
/** For output that is still in the pipes once the command has ended. */
const DRAIN_MS = 1000;

/** Runs a command with no shell, and then ends every process that it started. */
export async function runCommand(run: CommandRun): Promise<CommandResult> {
  const { command, args, cwd, env, signal } = run;
  const result: CommandResult = { ending: 'stopped', stdout: '', lastOutput: '' };
  if (signal?.aborted) return result;
  const detached = process.platform !== 'win32';
  const child = spawn(command, args, { cwd, env, detached, windowsHide: true });
  const end = (): void => void (child.pid && killTree(child.pid));
  const release = beforeDeath(end);
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding('utf8').on('data', (text: string) => {
      result.lastOutput = (result.lastOutput + text).slice(-LAST_OUTPUT);
      if (stream === child.stdout && result.stdout.length <= LIMITS.fileBytes)
        result.stdout += text;
    });
  // It may exit without reading its input.
  child.stdin?.on('error', () => {}).end(run.input);
  const closed = new Promise((resolve) => child.once('close', resolve));
  let timer: NodeJS.Timeout | undefined;
  const outcome = await new Promise<Pick<CommandResult, 'ending' | 'code'>>((resolve) => {
    child.on('error', () => resolve({ ending: 'not-started' }));
    child.once('exit', (code) => resolve({ ending: 'exited', code: code ?? undefined }));
    signal?.addEventListener('abort', () => resolve({ ending: 'stopped' }), { once: true });
    timer = setTimeout(resolve, run.timeoutMs, { ending: 'timed-out' });
  });
  clearTimeout(timer);
  end();
  release();
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  child.stdout?.destroy();
  child.stderr?.destroy();
  return { ...result, ...outcome };
}

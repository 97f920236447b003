import { runCommand } from '../capture/run-command';
import type { CommandResult, CommandRun } from '../capture/run-command';
import { startStandIn } from './server';
import type { Received } from './server';

export interface StandInResult extends CommandResult {
  /** In the order that they came. */
  requests: Received[];
  /** Why others were turned down. */
  refusals: string[];
}

/** A program that sends more is in a loop, and is stopped. */
const MAX_REQUESTS = 200;

/** Runs a command against a stand-in of its own. `prepare` points the command at its address. */
export async function runAgainstStandIn(
  prepare: (url: string) => CommandRun,
  onRequest?: (request: Received, count: number) => void,
): Promise<StandInResult> {
  const requests: Received[] = [];
  const enough = new AbortController();
  const standIn = await startStandIn((request) => {
    if (requests.push(request) >= MAX_REQUESTS) enough.abort();
    onRequest?.(request, requests.length);
  });
  try {
    const run = prepare(standIn.url);
    const signal = AbortSignal.any([enough.signal, ...(run.signal ? [run.signal] : [])]);
    const result = await runCommand({ ...run, env: { ...run.env, ...noProxy(run.env) }, signal });
    return { ...result, requests, refusals: [...standIn.refusals] };
  } finally {
    standIn.close();
  }
}

/** The variables that keep a user's proxy from getting the requests. */
export function noProxy(env: Record<string, unknown>): Record<string, string> {
  const own = env.no_proxy ?? env.NO_PROXY ?? [];
  const direct = /^\*(,|$)/.test(String(own)) ? '*' : [own, '127.0.0.1'].flat().join(',');
  return { NO_PROXY: direct, no_proxy: direct };
}

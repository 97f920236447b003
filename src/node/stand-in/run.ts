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

/**
 * Runs a command against a stand-in of its own. `prepare` gets the stand-in's address, and points
 * the command at it. No proxy of the user's gets the requests.
 */
export async function runAgainstStandIn(
  prepare: (url: string) => CommandRun | Promise<CommandRun>,
  onRequest?: (request: Received) => void,
): Promise<StandInResult> {
  const requests: Received[] = [];
  const enough = new AbortController();
  const standIn = await startStandIn((request) => {
    if (requests.push(request) >= MAX_REQUESTS) enough.abort();
    onRequest?.(request);
  });
  try {
    const run = await prepare(standIn.url);
    const direct = [run.env.no_proxy ?? run.env.NO_PROXY ?? [], '127.0.0.1'].flat().join(',');
    const bypass = direct.startsWith('*,') ? '*' : direct;
    const result = await runCommand({
      ...run,
      env: { ...run.env, NO_PROXY: bypass, no_proxy: bypass },
      signal: AbortSignal.any([enough.signal, ...(run.signal ? [run.signal] : [])]),
    });
    return { ...result, requests, refusals: [...standIn.refusals] };
  } finally {
    standIn.close();
  }
}

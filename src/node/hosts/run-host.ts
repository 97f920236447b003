import { lowerBound } from '../../core/base/entries';
import type { Gap } from '../../core/base/entries';
import { UserError } from '../../core/base/errors/user-error';
import { recordOf, stringsOf } from '../../core/base/text/values';
import type { RunnableHost } from '../../core/hosts/capture';
import { HOSTS } from '../../core/hosts/hosts';
import { splitRequest } from '../../core/languages/data/request';
import type { SentRequest } from '../../core/languages/data/request';
import type { HostRequest } from '../../core/ledger/split-host-request';
import type { Surface } from '../../core/ledger/surface';
import { capped } from '../../core/views/lists';
import type { CommandRun } from '../capture/run-command';
import { homesOf } from '../homes';
import { foldersFrom, repositoryOf } from '../locate-project';
import { runAgainstStandIn } from '../stand-in/run';
import type { StandInResult } from '../stand-in/run';
import type { Received } from '../stand-in/server';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilotCli } from './copilot-cli';
import { gemini } from './gemini';
import type { Launcher, Turn } from './launcher';
import { opencode } from './opencode';
import { withScratch } from '../scratch';

export const LAUNCHERS: Record<RunnableHost, Launcher> = {
  'claude-code': claudeCode,
  codex,
  'copilot-cli': copilotCli,
  gemini,
  opencode,
};

const HOST_TIMEOUT_MS = 120_000;
const MOST_NAMED = 8;

export interface HostRun {
  /** The project's folder. */
  root: string;
  env: NodeJS.ProcessEnv;
  /** By default, the one that the user's settings name. */
  model?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Starts the host on PATH against the stand-in, and ends it once it has sent its request. */
export async function runHost(
  host: RunnableHost,
  { root, env, model, signal, timeoutMs = HOST_TIMEOUT_MS }: HostRun,
): Promise<HostRequest & Pick<Received, 'body'>> {
  const [launcher, { title }] = [LAUNCHERS[host], HOSTS[host]];
  const { command } = launcher;
  const homes = homesOf(env);
  const above = foldersFrom(root, repositoryOf(root, homes.home) ?? root).slice(1);
  const refuse = (setting: string): never => {
    throw new UserError('hostRouted', title, setting);
  };
  const sent = new AbortController();
  const stop = AbortSignal.any([sent.signal, ...(signal ? [signal] : [])]);
  return withScratch(async (scratch) => {
    const unseen: Gap[] = [];
    const commandFor = (url: string): CommandRun => {
      const turn: Turn = { url, folders: [root, ...above], env, homes, scratch, model, refuse };
      const { args, env: added, gaps = [] } = launcher.prepare(turn);
      unseen.push(...gaps);
      const all = { ...env, ...added, PWD: root };
      return { command, args, cwd: root, env: all, timeoutMs, signal: stop };
    };
    // A request for a title or for the choice of a model has no tools. Stopping at the turn's own
    // request keeps the hooks for the end of a turn from running.
    const hasTools = ({ tools }: SentRequest): boolean => tools.length > 0;
    const result = await runAgainstStandIn(commandFor, (one) => hasTools(one) && sent.abort());
    if (signal?.aborted) throw new UserError('hostCancelled', title);
    const { requests, code, lastOutput } = result;
    const turn = requests.find(hasTools) ?? (code === 0 && requests.at(-1));
    const body = turn && recordOf(JSON.parse(scratch.withRealPaths(JSON.stringify(turn.body))));
    const request = splitRequest(body);
    if (!body || !request) {
      const cause = causeOf(result, command, timeoutMs);
      throw new UserError('hostFailed', title, cause, lastOutput.trim());
    }
    // It may have been one for a title, from a turn that then failed.
    if (!hasTools(request)) unseen.push(lowerBound('tools, since its request had none'));
    const hookOutput = launcher.hookOutput?.(request, body);
    return { ...withToolTexts(request, body), body, unseen, hookOutput };
  });
}

/** A tool's grammar and a namespace's words are in no tool's price, so they count as text. */
function withToolTexts(request: SentRequest, body: object): SentRequest {
  const textsIn = (value: unknown): string[] => {
    const { type, name, description, definition } = recordOf(value);
    const own = type === 'grammar' ? [definition] : type === 'namespace' ? [name, description] : [];
    const inner = Array.isArray(value) ? value : Object.values(recordOf(value));
    return [...stringsOf(own), ...inner.flatMap(textsIn)];
  };
  const gaps = request.gaps?.filter(({ cause }) => !/^the grammar of|a namespace$/.test(cause));
  return { ...request, prompts: [...request.prompts, ...textsIn(body)], gaps };
}

/** For the user to read before it starts. `surface` names what the project would have it run. */
export function whatRuns(host: RunnableHost, surface?: Surface): string {
  const names = (surface?.rows ?? []).flatMap(({ item: { entry } }) =>
    entry.kind === 'server' || (entry.kind === 'instructions' && entry.digests) ? entry.name : [],
  );
  const listed = capped(names, MOST_NAMED, (rest) => `${rest.length} more`).join(', ');
  return (
    `Footprint Lens starts "${LAUNCHERS[host].command}" here once and trusts this folder, so your ` +
    `own and this project's servers, hooks and plugins run${listed && `, such as ${listed}`}. ` +
    'It spends no tokens, and keeps no session.'
  );
}

function causeOf({ ending, refusals }: StandInResult, command: string, timeoutMs: number): string {
  if (ending === 'not-started') return `there is no "${command}" on PATH. Install it first.`;
  if (refusals[0]) return `${refusals[0]}.`;
  return ending === 'timed-out'
    ? `it sent no request in ${timeoutMs / 1000} s. See that "${command}" starts here, or raise --timeout.`
    : `it ended before it sent a request. See that "${command}" starts here.`;
}

import { UserError } from '../../core/base/errors/user-error';
import { plural } from '../../core/base/text/format';
import { repositoryFiles } from '../../core/fixes/record/repository';
import type { ProjectView } from '../../core/project/view';
import { withoutSecrets } from '../capture/given-values';
import { userEnv } from '../capture/launch';
import { splitCommand } from '../capture/plan';
import type { CommandRun, CommandResult } from '../capture/run-command';
import { withScratch } from '../scratch';
import { runAgainstStandIn } from '../stand-in/run';
import type { StandInResult } from '../stand-in/run';
import { dotenvIn, standInEnvironment } from './environment';

export const RUNS_FOR_REAL =
  'Its requests go to a fake model API on this machine, with made-up keys, so no tokens are spent. The rest of the program runs for real.';

export interface AgentRun {
  name: string;
  words: string[];
  cwd: string;
  root: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

const FIXED_ADDRESS =
  /(?:base_?url|api_?base|endpoint)\W{1,6}https?:\/\/|["'`]https?:\/\/[^\s"'`]*(?:api\.(?:openai|anthropic)\.com|generativelanguage\.|\/(?:v1(?:\/messages)?|chat\/completions|responses)\/?["'`])/i;
/** Any other file's addresses are those of other services. */
const CALLS_MODEL =
  /openai|anthropic|genai|gemini|generativelanguage|litellm|chat\/completions|v1\/(messages|responses)/i;
const REMEDY =
  'Let its client take the address from OPENAI_BASE_URL, ANTHROPIC_BASE_URL or GOOGLE_GEMINI_BASE_URL, or give a saved request with --from.';

/** Runs the user's command against the stand-in. Its output comes back with secrets masked. */
export async function runAgent(run: AgentRun): Promise<StandInResult> {
  const { cwd, root, timeoutMs, signal, onProgress } = run;
  const { command, args, env: typed } = splitCommand(run.words);
  if (!command) throw new UserError('agentUsage');
  const own = { ...userEnv(run.env), ...typed };
  const dotenv = dotenvIn([root, cwd]);
  const result = await withScratch((scratch) => {
    const commandFor = (url: string): CommandRun => {
      const env = standInEnvironment(own, dotenv, url, scratch);
      return { command, args, cwd, env, timeoutMs, signal };
    };
    return runAgainstStandIn(commandFor, (_, count) => onProgress?.(plural(count, 'request')));
  });
  if (signal?.aborted) throw new UserError('captureCancelled', run.name);
  return { ...result, lastOutput: withoutSecrets(result.lastOutput, { ...dotenv, ...own }) };
}

/** How a command ended, where that was not well. */
export function endingOf({ ending, code }: CommandResult, timeoutMs: number): string | undefined {
  if (ending === 'not-started') return 'could not be started';
  if (ending === 'timed-out') return `was ended after ${timeoutMs / 1000} s`;
  if (ending === 'stopped') return 'was ended, since it kept on asking';
  return code === 0 ? undefined : `failed${code === undefined ? '' : ` with code ${code}`}`;
}

/** Why a run sent no request, with the remedy. */
export function noRequest(run: AgentRun, result: StandInResult, project: ProjectView): UserError {
  const ending = endingOf(result, run.timeoutMs);
  const refuse = (cause: string): UserError =>
    new UserError('agentNotMeasured', run.name, cause, result.lastOutput);
  if (result.ending === 'not-started')
    return refuse(`its command ${ending}. Check that the program is on the PATH.`);
  const silence = `its command ${ending ? `${ending}, and ` : ''}sent no request to the fake model API.`;
  if (result.refusals.length > 0)
    return refuse(
      `${result.refusals.join('; ')}. The fake model API speaks Anthropic Messages, OpenAI Chat Completions and Responses, and Gemini. For another API, give a saved request with --from.`,
    );
  const { sources, isAside } = repositoryFiles(project, () => false);
  for (const source of sources()) {
    const isCode = !isAside(source.file) && !/\.(md|json|ya?ml)$/.test(source.file);
    const at = isCode && CALLS_MODEL.test(source.text) ? source.text.search(FIXED_ADDRESS) : -1;
    if (at < 0) continue;
    const place = `${source.file}:${source.positionAt(at).line + 1}`;
    return refuse(`${silence} ${place} has a fixed address. ${REMEDY}`);
  }
  const more = result.ending === 'timed-out' ? ', and allow it more time' : '';
  return refuse(
    `${silence} Use a command that asks the model once, with no mock and no typing${more}. If it does, its address is fixed. ${REMEDY}`,
  );
}

import { join } from 'node:path';
import { UserError } from '../../core/base/errors/user-error';
import { withLf } from '../../core/base/text/source';
import { isRecord, parseJson, recordOf, stringOf } from '../../core/base/text/values';
import { recordHooks } from '../../core/fixes/record/record-hooks';
import type { HookEntry } from '../../core/fixes/record/record-hooks';
import { HOOKS_FILE } from '../../core/languages/measured/sent/reader';
import { itemFigure } from '../../core/ledger/figures';
import { itemsIn } from '../../core/project/queries';
import type { ProjectView } from '../../core/project/view';
import { withoutSecrets } from '../capture/given-values';
import { userEnv } from '../capture/launch';
import { runCommand } from '../capture/run-command';
import { withScratch } from '../scratch';
import { writeAtomically } from '../write';
import { endingOf } from './run-agent';
import type { AgentRun } from './run-agent';
import { commitAdvice, writtenFromNow } from './save';

type HookRun = Pick<AgentRun, 'root' | 'env' | 'timeoutMs' | 'signal'>;

/** Its command is left out, since that may hold a credential. */
export const titleOfHook = ({ name, file }: HookEntry): string => `${name} in ${file}`;

/** Runs each hook as its host would at the start of a session, and saves what they add. */
export async function captureHooks(
  project: ProjectView,
  hooks: HookEntry[],
  run: HookRun,
): Promise<void> {
  const isPrivate = writtenFromNow(run.root);
  const printed = new Map<HookEntry, string>();
  await withScratch(async (scratch) => {
    for (const hook of hooks) printed.set(hook, await contextFrom(hook, run, scratch.root));
  });
  writeAtomically(join(run.root, HOOKS_FILE), await recordHooks(project, printed, isPrivate));
}

async function contextFrom(hook: HookEntry, run: HookRun, scratch: string): Promise<string> {
  const { root, timeoutMs, signal } = run;
  const { event, command: line, args: given, pluginFolder, takesPlainText } = hook.startHook;
  const plugin = pluginFolder === undefined ? undefined : join(root, pluginFolder);
  const folders: Record<string, string | undefined> = {
    CLAUDE_PROJECT_DIR: root,
    CLAUDE_PLUGIN_ROOT: plugin,
    CLAUDE_PLUGIN_DATA: plugin && scratch,
    CLAUDE_ENV_FILE: join(scratch, 'env'),
    GEMINI_PROJECT_DIR: root,
    extensionPath: plugin,
    workspacePath: root,
  };
  const filled = (word: string): string =>
    word.replace(/\$\{(\w+)\}/g, (all, name: string) => folders[name] ?? all);
  const [command = '', ...args] = given ? [line, ...given].map(filled) : ['bash', '-c', line];
  const session = { session_id: 'footprint', transcript_path: join(scratch, 'transcript.jsonl') };
  const start = { cwd: root, hook_event_name: event, source: 'startup' };
  const input = JSON.stringify({ ...session, ...start });
  const env = userEnv({ ...run.env, ...folders });
  const result = await runCommand({ command, args, cwd: root, env, input, timeoutMs, signal });
  if (signal?.aborted) throw new UserError('captureCancelled', 'the start hooks');
  const failure = endingOf(result, timeoutMs);
  if (failure) {
    const output = withoutSecrets(result.lastOutput, env);
    throw new UserError('hookFailed', titleOfHook(hook), failure, output);
  }
  const answer = parseJson(result.stdout);
  const context = isRecord(answer)
    ? stringOf(recordOf(answer.hookSpecificOutput).additionalContext)
    : takesPlainText && result.stdout.trim();
  return withLf(context || '');
}

/** A sentence for each hook, and what to commit, once the project has read what was saved. */
export function describeHooks(project: ProjectView, hooks: HookEntry[]): string[] {
  const sentences = hooks.flatMap((hook) =>
    itemsIn(project, hook.file, project.ledger)
      .filter(({ entry }) => entry.name === hook.name)
      .map((item) => `The ${titleOfHook(hook)} adds ${itemFigure(item)} tokens.`),
  );
  return [...sentences, commitAdvice(project, HOOKS_FILE)];
}

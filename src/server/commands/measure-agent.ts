import { UserError } from '../../core/base/errors/user-error';
import { parentOf } from '../../core/base/paths';
import { startHooksOf } from '../../core/fixes/record/record-hooks';
import {
  agentNameOf,
  agentsFile,
  fileNameFor,
  HOOKS_FILE,
} from '../../core/languages/measured/sent/reader';
import type { Surface } from '../../core/ledger/surface';
import { captureHooks, describeHooks, titleOfHook } from '../../node/agents/hooks';
import { RUNS_FOR_REAL } from '../../node/agents/run-agent';
import type { AgentRun } from '../../node/agents/run-agent';
import { captureAgent, describeAgents } from '../../node/agents/save';
import { CAPTURE_TIMEOUT_MS } from '../../node/capture/capture';
import { typedWords } from '../../node/capture/plan';
import { LEFT_OUT, remember, rememberedCommands } from '../../node/capture/remembered';
import { asSaved } from '../edits/save-counted';
import type { Call } from './call';

/** Runs a command that the user types, in a trusted workspace. The box says what will happen. */
export async function measureAgent(call: Call): Promise<void> {
  const { session, project } = call;
  if (!session.trusted) throw new UserError('untrusted');
  const name = captureNameOf(call);
  if (!session.views)
    throw new UserError('cannotAsk', `footprint capture --agent ${name} -- COMMAND`);
  const { root, env } = runIn(call);
  const key = agentsFile(name);
  const command = await call.input({
    title: `A command that makes ${name} ask its model once, such as a script or a test`,
    prompt: `It runs in the project folder. ${RUNS_FOR_REAL}`,
    value: rememberedCommands(env, root).find((one) => one.name === key)?.command,
  });
  if (!command?.trim()) return;
  const advice = `type its value in place of each ${LEFT_OUT}.`;
  if (command.includes(LEFT_OUT)) throw new UserError('agentNotMeasured', name, advice, '');
  const words = typedWords(command);
  remember(env, root, { name: key, command, folder: '' });
  // The command runs the saved files.
  const warnings = await call.withProgress(`Measuring ${name}`, (progress) =>
    captureAgent({ ...runIn(call), ...progress, name, words, cwd: root }, () => asSaved(project)),
  );
  await call.takeIn(parentOf(key));
  call.tell(...describeAgents(project, name), ...warnings);
}

/** The capture that an agent came from, so that measuring again replaces it, or else its name. */
function captureNameOf({ project, target, file }: Call): string {
  const { surfaces } = project.ledger;
  const agents = surfaces.all().filter(({ kind }) => kind === 'agent');
  const isHere = ({ site }: Surface): boolean => site?.file === file;
  const agent = target.surface
    ? surfaces.withId(target.surface)
    : (agents.find(isHere) ?? agents[0]);
  const saved = agentNameOf(agent?.set?.key.replace(/#\d+$/, '') ?? '');
  return saved ?? fileNameFor(agent?.name ?? target.surface?.replace(/^agent:/, '') ?? '');
}

export async function measureHooks(call: Call): Promise<void> {
  const { session, project } = call;
  if (!session.trusted) throw new UserError('untrusted');
  const saved = await asSaved(project);
  const hooks = startHooksOf(saved);
  if (hooks.length === 0) throw new UserError('hooksNone');
  const question = `To see what they add, Footprint Lens runs these once, for real: ${hooks.map(titleOfHook).join(', ')}.`;
  if ((await call.choose(question, 'Run and measure')) !== 0) return;
  await call.withProgress('Measuring the start hooks', ({ signal }) =>
    captureHooks(saved, hooks, { ...runIn(call), signal }),
  );
  await call.takeIn(HOOKS_FILE);
  call.tell(...describeHooks(project, hooks));
}

function runIn({ session, project }: Call): Pick<AgentRun, 'root' | 'env' | 'timeoutMs'> {
  return { root: project.onDisk.root, env: session.product.env, timeoutMs: CAPTURE_TIMEOUT_MS };
}

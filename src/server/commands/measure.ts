import { basename, resolve } from 'node:path';
import { UserError } from '../../core/base/errors/user-error';
import { isPersonal } from '../../core/base/files';
import { plainLine, plainMessage } from '../../core/base/text/escape';
import { plural } from '../../core/base/text/format';
import { commandLine } from '../../core/base/text/shell-words';
import type { ConfiguredServer } from '../../core/hosts/mcp-facts';
import type { Item } from '../../core/ledger/item';
import { agentNameOf } from '../../core/languages/measured/sent/reader';
import { wordsOf } from '../../core/readers/servers/target';
import { captureServer } from '../../node/capture/capture';
import { Capturable } from '../../node/capture/find-servers';
import { planCapture, planCommand, typedWords } from '../../node/capture/plan';
import type { CapturePlan } from '../../node/capture/plan';
import { LEFT_OUT, remember, rememberedCommands } from '../../node/capture/remembered';
import type { OpenPage } from '../../node/capture/sign-in';
import { inputsOf } from '../../node/capture/variables';
import type { Call } from './call';
import type { StartCommand } from '../../core/base/problem';
import { TITLES } from '../../core/base/titles';
import { recordTies } from '../../core/fixes/record-ties';
import { asSaved } from '../edits/save-counted';

/** VS Code cuts a longer notification short, which would hide the end of a command. */
const LONGEST_QUESTION = 1000;

interface Candidate {
  label: string;
  description: string;
  picked: boolean;
  measure(): Promise<void>;
}

/** Starts a server only in a trusted workspace, and only by a command that the user has seen. */
export async function measure(call: Call): Promise<void> {
  const { proposal } = call.target;
  if (!call.session.trusted) throw new UserError('untrusted');
  if (proposal) return measureOwn(call, proposal);
  const jobs = call.target.ids?.length
    ? itemsNamed(call).map((item) => () => measureConfigured(call, item.entry))
    : (await chosen(call)).map((candidate) => candidate.measure);
  for (const job of jobs) await succeeds(call, job);
}

/** The user's own servers are no items of the project, so they are found on their hosts. */
function itemsNamed(call: Call): Item[] {
  const own = call.project.shown.surfaces.all().flatMap(({ personal }) => personal);
  const row = own.find(({ item }) => call.target.ids?.includes(item.id));
  return row ? [row.item] : call.items();
}

async function succeeds(call: Call, job: () => Promise<void>): Promise<boolean> {
  try {
    await job();
    return true;
  } catch (error) {
    if (!(error instanceof UserError) || error.key === 'captureCancelled') throw error;
    call.tellRefusal(error);
    return false;
  }
}

async function chosen(call: Call): Promise<Candidate[]> {
  const { session, project } = call;
  const { files, host } = project.context;
  const { root } = project.onDisk;
  const configured = new Capturable(files, { host }).enabled();
  // Only a picker can ask whether the user's own servers are meant too.
  if (session.views) configured.push(...new Capturable(files, { root }).on);
  const own = rememberedCommands(session.product.env, root).filter(
    ({ name }) => !agentNameOf(name),
  );
  const candidates: Candidate[] = [
    ...configured.map((server) => ({
      label: server.name,
      description: server.file,
      picked: !isPersonal(server.file),
      measure: () => measureConfigured(call, server),
    })),
    ...own.map(({ name }) => ({
      label: name,
      description: "this project's own",
      picked: true,
      measure: () => measureOwn(call, { name }, { review: true }),
    })),
  ];
  const byCommand: Candidate = {
    label: 'Another server…',
    description: "this project's own, by its command",
    picked: false,
    measure: () => measureOwn(call, { name: basename(root) }, { review: true }),
  };
  if (candidates.length === 0) return [byCommand];
  if (!session.views || (candidates.length === 1 && candidates[0]?.picked)) return candidates;
  if (own.length === 0) candidates.push(byCommand);
  return call.pick('Which servers do you want to measure?', candidates, { many: true });
}

async function measureConfigured(
  call: Call,
  { name, file }: Pick<ConfiguredServer, 'name' | 'file'>,
): Promise<void> {
  const { session, project } = call;
  const { files, host } = project.context;
  const { root } = project.onDisk;
  const named = new Capturable(files, isPersonal(file) ? { root } : { host }).named(name);
  const server = named.find((one) => one.file === file) ?? named[0];
  const inputs = new Map<string, string>();
  for (const input of session.views ? inputsOf(server) : []) {
    const title = `${name}: ${input.description ?? input.id}`;
    const value = await call.input({ title, value: input.default, password: input.password });
    if (value === null) return;
    inputs.set(input.id, value);
  }
  const plan = planCapture(server, session.product.env, root, inputs);
  if ((await call.choose(questionFor(server, plan), 'Start and measure')) !== 0) return;
  try {
    await capture(call, plan);
  } catch (error) {
    if (!(error instanceof UserError) || error.key !== 'signInNeeded') throw error;
    const question = `${name} asks you to sign in. Its token is used once, and is not stored.`;
    if ((await call.choose(question, 'Sign in')) !== 0) return;
    await capture(call, plan, async (uri) => {
      await session.connection.window.showDocument({ uri, external: true });
    });
  }
}

/** Asks for the command the first time, after a failure, for `review`, and for values left out. */
async function measureOwn(
  call: Call,
  proposal: StartCommand,
  { review = false } = {},
): Promise<void> {
  const { session, project } = call;
  const { files, host } = project.context;
  const { root } = project.onDisk;
  const { env } = session.product;
  const known = rememberedCommands(env, root).find(({ name }) => name === proposal.name);
  const { name, folder = '', command: first = '' } = known ?? proposal;
  const isWhole = known !== undefined && !first.includes(LEFT_OUT);
  if (!isWhole && !session.views) throw new UserError('serversNone');
  const title = `The command that starts ${name}, run in ${folder || 'the project folder'}`;
  const edited = (value: string): Promise<string | null> => call.input({ title, value });

  let typed = isWhole && !(review && session.views) ? first : await edited(first);
  while (typed) {
    const command = typed;
    const measured = await succeeds(call, async () => {
      const advice = `type its value in place of each ${LEFT_OUT}.`;
      if (command.includes(LEFT_OUT)) throw new UserError('captureFailed', name, advice, '');
      const start = { words: typedWords(command), cwd: resolve(root, folder) };
      await capture(call, planCommand(files, name, host, env, root, start));
    });
    if (measured) return remember(env, root, { name, command, folder });
    const again = session.views && (await call.choose(`Try ${name} again?`, 'Edit command')) === 0;
    typed = again ? await edited(command) : null;
  }
}

async function capture(call: Call, plan: CapturePlan, openSignIn?: OpenPage): Promise<void> {
  const { name, file } = plan;
  const result = await call.withProgress(`Measuring ${name}`, (progress) =>
    captureServer(plan, { ...progress, openSignIn }),
  );
  await call.takeIn(file);
  // The server was built from the saved files.
  const { changes } = await recordTies(await asSaved(call.project), { captured: [file] });
  const recorded = changes.length > 0 && (await call.write(changes, TITLES.measureServer));
  const also = recorded ? changes.map((change) => `Commit ${change.file} too.`) : [];
  const summary = `${name} lists ${plural(result.tools, 'tool')}. ${result.saved}`;
  call.tell(summary, ...also, ...result.warnings);
}

/** The whole command as it is written, so that the value of a variable or an input stays unseen. */
function questionFor(server: ConfiguredServer, { name, launch }: CapturePlan): string {
  const line = commandLine(wordsOf(server.settings));
  // An input's default is the config's own text, so it is a part of the command.
  const defaults = inputsOf(server).flatMap(({ id, default: value }) =>
    value === undefined || !line.includes(`\${input:${id}}`)
      ? []
      : `, where \${input:${id}} is ${commandLine([value])} by default`,
  );
  const stdio = launch.type === 'stdio';
  const helper = !stdio && launch.helper ? `, with headers from: ${launch.helper.command}` : '';
  const display = [line, helper, ...defaults].join('');
  const sets = Object.keys(stdio ? launch.env : launch.headers);
  const setting = sets.length > 0 ? ` (setting ${sets.join(', ')})` : '';
  const question = plainLine(
    `To measure ${name}, Footprint Lens starts or calls: ${display}${setting}`,
  );
  if (plainMessage(question).length > LONGEST_QUESTION) throw new UserError('commandTooLong', name);
  return question;
}

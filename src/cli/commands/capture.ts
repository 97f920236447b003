import type { Command } from 'commander';
import { unlessRefused, UserError } from '../../core/base/errors/user-error';
import { isPersonal } from '../../core/base/files';
import type { Project } from '../../core/project/project';
import { HOSTS } from '../../core/hosts/hosts';
import type { ConfiguredServer } from '../../core/hosts/mcp-facts';
import { plural, whole } from '../../core/base/text/format';
import type { Item } from '../../core/ledger/item';
import { tokensOf } from '../../core/ledger/parts';
import { sentences } from '../../core/views/wording';
import { CAPTURE_TIMEOUT_MS, captureServer } from '../../node/capture/capture';
import type { CaptureResult } from '../../node/capture/capture';
import { Capturable } from '../../node/capture/find-servers';
import { planCapture, planCommand } from '../../node/capture/plan';
import type { CapturePlan } from '../../node/capture/plan';
import { openProject } from '../open-project';
import { inputOption, timeoutOption } from '../options';
import type { Terminal } from '../terminal';
import { recordTies } from '../../core/fixes/record-ties';
import { writeChanges } from '../../node/writer/apply-fix';

interface Options {
  timeout: number;
  input?: Map<string, string>;
  signIn?: boolean;
  user?: boolean;
  host?: string;
  agent?: string;
  hooks?: boolean;
  from?: string[];
}

export function register(subcommand: Command, terminal: Terminal): void {
  subcommand
    .description('measure MCP servers, an agent or start hooks, and save that in .footprint')
    .usage(
      '[options] [NAME...]\n       footprint capture [options] NAME -- COMMAND...\n       footprint capture [options] --agent NAME -- COMMAND...',
    )
    .argument('[names...]', "servers in the project's MCP configs (default: all that are enabled)")
    .addOption(
      timeoutOption('the time limit for each server or command', CAPTURE_TIMEOUT_MS / 1000),
    )
    .addOption(inputOption())
    .option('--user', "your own servers, in place of the project's; saved in your home folder")
    .option('--sign-in', 'sign in through a browser, where a server asks for that')
    .option(
      '--host <id>',
      'measure your coding agent: runs one turn against a fake model API, and spends no tokens',
    )
    .option(
      '--agent <name>',
      'measure an agent of this project: runs the command against a fake model API',
    )
    .option(
      '--from <files...>',
      "saved request bodies for --agent, or Copilot Chat's log for --host",
    )
    .option('--hooks', "run the project's start hooks once, and save what they add")
    .action(async (words: string[], options: Options) => {
      if (options.host !== undefined) {
        const { host, from, timeout } = options;
        if (words.length > 0 || options.agent || options.hooks) throw new UserError('hostAlone');
        const timeoutMs =
          subcommand.getOptionValueSource('timeout') === 'cli' ? timeout * 1000 : undefined;
        return (await import('../capture-host')).captureHost(host, { from, timeoutMs }, terminal);
      }
      // Commander drops the `--`, and only its raw arguments say where it stood.
      const { rawArgs } = subcommand.parent as Command & { rawArgs: string[] };
      const dashes = rawArgs.indexOf('--');
      const command = dashes < 0 ? undefined : rawArgs.slice(dashes + 1);
      const names = words.slice(0, words.length - (command?.length ?? 0));
      const { agent, hooks, from, user } = options;
      if (agent === undefined && !hooks && !from) return capture(names, command, options, terminal);
      const { measureAgent, measureHooks } = await import('../capture-agent');
      const timeoutMs = options.timeout * 1000;
      if (hooks && (words.length > 0 || agent || from || user)) throw new UserError('hooksAlone');
      if (hooks) return measureHooks(timeoutMs, terminal);
      if (agent === undefined || names.length > 0 || user) throw new UserError('agentUsage');
      await measureAgent(agent, { words: command, from, timeoutMs }, terminal);
    });
}

async function capture(
  names: string[],
  command: string[] | undefined,
  options: Options,
  terminal: Terminal,
): Promise<void> {
  if (command && (names.length !== 1 || !command[0] || options.user))
    throw new UserError('serverNameNeeded');
  const { user, input: inputs } = options;
  const { onDisk, config } = await openProject('.', terminal, { settingsOnly: true, user });
  const { env, cwd } = terminal;
  const servers = new Capturable(onDisk, user ? { root: onDisk.root } : { host: config.host });
  const planOf = (server: ConfiguredServer): CapturePlan =>
    planCapture(server, env, onDisk.root, inputs);
  const plansFor = (name: string): CapturePlan[] => {
    if (command)
      return [planCommand(onDisk, name, config.host, env, onDisk.root, { words: command, cwd })];
    const wanted = servers.named(name).filter((one) => names.length > 0 || enabled.includes(one));
    return wanted.flatMap((server) => (server.isSecond ? [] : planOf(server)));
  };

  const enabled = names.length > 0 ? [] : servers.enabled();
  const wanted = new Set([...names, ...enabled.map(({ name }) => name)]);
  if (wanted.size === 0) throw new UserError('serversNone');
  const results = new Map<string, [CapturePlan, CaptureResult]>();
  const failed: string[] = [];
  for (const name of wanted) {
    try {
      for (const plan of plansFor(name)) {
        if (!results.has(plan.file))
          results.set(plan.file, [plan, await measure(plan, options, terminal)]);
      }
    } catch (error) {
      // One server's failure doesn't keep the others from being measured.
      if (wanted.size === 1 || !(error instanceof UserError)) throw error;
      terminal.warn(error.message);
      failed.push(name);
    }
  }

  // Another host's entry may need what only that host can give, so its failure is only told.
  const seconds = servers.on.filter(({ isSecond, name }) => isSecond && wanted.has(name));
  for (const server of command ? [] : seconds) {
    const measured = await unlessRefused(
      async () => [[planOf(server), await measure(planOf(server), options, terminal)] as const],
      ({ message }) => terminal.warn(message),
    );
    for (const [plan, result] of measured) results.set(plan.file, [plan, result]);
  }

  if (results.size > 0) {
    const project = await openProject('.', terminal, { user });
    for (const [plan, result] of results.values()) terminal.print(describe(plan, result, project));
    const { changes } = await recordTies(project, { captured: [...results.keys()] });
    for (const file of writeChanges(project.onDisk, changes)) terminal.print(`Commit ${file} too.`);
  }
  if (failed.length > 0) throw new UserError('capturesFailed', failed);
}

async function measure(
  plan: CapturePlan,
  options: Options,
  terminal: Terminal,
): Promise<CaptureResult> {
  const source = plan.server && !plan.isTyped ? `, as ${plan.server.file} has it` : '';
  terminal.warn(`Measuring ${plan.name}${source}`);
  const showPage = (url: string): void =>
    terminal.warn(`Open this page to sign in to ${plan.name}: ${url}`);
  const result = await captureServer(plan, {
    timeoutMs: options.timeout * 1000,
    openSignIn: options.signIn ? showPage : undefined,
  });
  for (const warning of result.warnings) terminal.warn(warning);
  return result;
}

function describe(
  { name, file, server }: CapturePlan,
  result: CaptureResult,
  project: Project,
): string {
  const { tools, saved } = result;
  const isListedHere = ({ entry }: Item): boolean =>
    entry.file === file ||
    (entry.kind === 'server' && entry.name === name && entry.load !== 'optional');
  const items = project.ledger.items().filter(isListedHere);
  // The figures below are the configured host's, which doesn't start another's server.
  if (server?.isSecond || (isPersonal(file) && !items.some(({ entry }) => entry.file === file))) {
    return `${name}: ${plural(tools, 'tool')}. ${saved}`;
  }
  const resident = tokensOf(items.map((item) => item.resident));
  const inSource = tools - items.filter(({ entry }) => entry.kind === 'tool').length;
  const by = items.some(({ isOwn }) => isOwn) ? '' : ` by ${HOSTS[project.config.host].title}`;
  const about = project.ledger.model.estimated ? '~' : '';
  const parts = sentences(
    plural(tools, 'tool'),
    inSource > 0 && `${whole(inSource)} counted where the project defines them`,
    items.length > 0 &&
      `${about}${plural(tokensOf(items), 'token')} in all, ${about}${whole(resident)} sent on every turn${by}`,
  );
  return `${name}: ${parts.join(', ')}. ${saved}`;
}

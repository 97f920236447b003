import { existsSync, lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { Option } from 'commander';
import type { Command } from 'commander';
import { UserError } from '../../core/base/errors/user-error';
import { barriersTo, describeBarriers, hasSkill } from '../../core/fixes/ladder/callable';
import { DEFAULT_HOST, HOST_IDS } from '../../core/hosts/hosts';
import type { HostId } from '../../core/hosts/hosts';
import { configuredServers } from '../../core/hosts/mcp-config';
import type { ConfiguredServer } from '../../core/hosts/mcp-facts';
import type { ToolCall } from '../../node/capture/call';
import { parseArguments } from '../../node/capture/call-arguments';
import { Capturable } from '../../node/capture/find-servers';
import { planCapture } from '../../node/capture/plan';
import { DiskFiles, realPathOf } from '../../node/disk-files';
import { homesOf } from '../../node/homes';
import { openProject } from '../open-project';
import type { DiskProject } from '../open-project';
import { fileArgument, inputOption, timeoutOption } from '../options';
import type { Terminal } from '../terminal';

const TIMEOUT_SECONDS = 600;

interface Options {
  host?: HostId;
  input?: Map<string, string>;
  timeout: number;
}

export function register(command: Command, terminal: Terminal): void {
  const host = new Option(
    '--host <id>',
    'the coding agent whose config to use, where several have the server',
  );
  command
    .description('call a tool of a configured MCP server')
    .usage('[options] SERVER TOOL [JSON] [TOOL JSON]...')
    .argument('<server>', 'its name in an MCP config')
    .argument('<tool>', 'the name of one of its tools')
    .argument('[json...]', 'the arguments, @FILE, or - for standard input; then any further calls')
    .addOption(host.choices(HOST_IDS))
    .addOption(inputOption())
    .addOption(timeoutOption('the time limit for the whole command', TIMEOUT_SECONDS))
    .action(call.bind(null, terminal));
}

async function call(
  terminal: Terminal,
  name: string,
  first: string,
  rest: string[],
  { host, input, timeout }: Options,
): Promise<void> {
  const calls = await callsIn([first, ...rest], terminal);
  const open = (folder: string): Promise<DiskProject> =>
    openProject(folder, terminal, { as: 'root', settingsOnly: true, user: true });
  const root = folderThatConfigures(name, terminal);
  const project = await open(root);
  const server = serverNamed(name, project, host ?? project.config.host);
  // A host that is started in a subfolder reads that folder's settings too.
  const views = root === terminal.cwd ? [project] : [project, await open(terminal.cwd)];
  const tools = calls.map(({ tool }) => tool);
  for (const view of views) {
    const barriers = barriersTo(view, name, tools);
    if (barriers.length > 0) throw new UserError('callBarred', name, describeBarriers(barriers));
  }

  const plan = planCapture(server, terminal.env, root, input);
  if (plan.unset.length > 0) terminal.warn(`${name} starts with ${plan.unset.join(', ')} unset.`);
  const { callTools } = await import('../../node/capture/call');
  for await (const { text, isError, masked } of callTools(plan, calls, Math.ceil(timeout * 1000))) {
    if (isError) {
      terminal.warn(text);
      terminal.exitCode = 1;
    } else terminal.printData(text);
    for (const source of masked)
      terminal.warn(`The result repeats the value of ${source}, which is shown as ***.`);
  }
}

async function callsIn(words: string[], { cwd, stdin }: Terminal): Promise<ToolCall[]> {
  const calls: ToolCall[] = [];
  for (let at = 0; at < words.length; at += 2) {
    const [tool = '', given = '{}'] = words.slice(at);
    const typed = given === '-' ? await textOf(stdin) : given;
    const json = given.startsWith('@') ? fileArgument(cwd, given.slice(1)) : typed;
    calls.push({ tool, args: parseArguments(tool, json) });
  }
  return calls;
}

/** An agent may stand anywhere in the project, or in a skill's folder that a link leads out to. */
function folderThatConfigures(name: string, { cwd, env }: Terminal): string {
  const { home } = homesOf(env);
  const upFrom = (folder: string): string[] => {
    const parent = dirname(folder);
    const isTop = existsSync(join(folder, '.git')) && !lstatSync(folder).isSymbolicLink();
    const isLast = isTop || parent === folder || parent === home;
    return isLast ? [folder] : [folder, ...upFrom(parent)];
  };
  // The shell's own name for the folder keeps the links that led to it.
  const starts = env.PWD && realPathOf(env.PWD) === realPathOf(cwd) ? [cwd, env.PWD] : [cwd];
  const found = starts.flatMap(upFrom).find((folder) => {
    const { byName, problems } = configuredServers(new DiskFiles(folder), DEFAULT_HOST);
    return byName.has(name) || problems.length > 0;
  });
  return found ?? upFrom(cwd).find((folder) => existsSync(join(folder, '.git'))) ?? cwd;
}

/** The project's entry, or else the user's own. Only a skill opens one that is switched off. */
function serverNamed(name: string, project: DiskProject, host: HostId): ConfiguredServer {
  const { onDisk: files, context } = project;
  const servers = new Capturable(files, { host, root: files.root });
  const [server] = servers.named(name);
  const blockedIn = server.config.blockedIn?.(server, files, context.projectPath);
  if (blockedIn || !(servers.on.includes(server) || hasSkill(files, name)))
    throw new UserError('serverOff', name, blockedIn);
  return server;
}

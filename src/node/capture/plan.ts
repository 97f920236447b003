import { join } from 'node:path';
import type { HostId } from '../../core/hosts/hosts';
import { UserError } from '../../core/base/errors/user-error';
import { isPersonal } from '../../core/base/files';
import type { Files } from '../../core/base/files';
import { shellWords } from '../../core/base/text/shell-words';
import { configuredServers, isMcpConfig } from '../../core/hosts/mcp-config';
import type { ConfiguredServer } from '../../core/hosts/mcp-facts';
import {
  secondSnapshotFile,
  snapshotFile,
  userSnapshotFiles,
} from '../../core/readers/servers/snapshot';
import { homesOf } from '../homes';
import { launchOf, userEnv } from './launch';
import type { Launch, Strings } from './launch';
import { Variables } from './variables';

/** What a capture would do. Making one starts nothing. */
export interface CapturePlan {
  name: string;
  /** The snapshot to write, from the project or, for one of the user's own servers, from `~/`. */
  file: string;
  /** The same on the disk. */
  path: string;
  /** The files that it may have been saved in before. */
  replaces: string[];
  root: string;
  /** The entry that it measures, and whether a typed command stands in for that. */
  server?: ConfiguredServer;
  isTyped: boolean;
  /** Holds credentials: never show, log or send it. */
  launch: Launch;
  /** The values of its entry's variables and inputs, which may be credentials too. */
  expanded: string[];
  /** Variables that its entry names and that are not set. */
  unset: string[];
}

/** `inputs` answers the config's `${input:…}` variables, which `inputsOf` lists. */
export function planCapture(
  server: ConfiguredServer,
  env: NodeJS.ProcessEnv,
  root: string,
  inputs: ReadonlyMap<string, string> = new Map(),
): CapturePlan {
  const { name, file, settings } = server;
  const variables = new Variables(server, root, env, inputs);
  const launch = launchOf(variables);
  const [expanded, unset] = [[...variables.values], [...variables.unset]];
  const plan = { ...inProject(name, root), server, isTyped: false, launch, expanded, unset };
  if (!isPersonal(file)) {
    const second = secondSnapshotFile(server);
    const path = join(root, second);
    return server.isSecond ? { ...plan, file: second, path } : { ...plan, replaces: [path] };
  }
  const [snapshot, ...earlier] = userSnapshotFiles(name, settings);
  const atHome = (path: string): string => join(homesOf(env).home, path);
  return { ...plan, file: `~/${snapshot}`, path: atHome(snapshot), replaces: earlier.map(atHome) };
}

/** For a command that the user typed. It stands in for the config's entry of that name, if any. */
export function planCommand(
  files: Files,
  name: string,
  host: HostId,
  env: NodeJS.ProcessEnv,
  root: string,
  { words, cwd }: { words: string[]; cwd: string },
): CapturePlan {
  const { command, args, env: set } = splitCommand(words);
  if (!command) throw new UserError('serverNameNeeded');
  const launch: Launch = { type: 'stdio', command, args, cwd, inherited: userEnv(env), env: set };
  const named = configuredServers(files, host).byName.get(name);
  // A plugin's manifest may name the project's own server, which a typed command then measures.
  const server = named && isMcpConfig(named.file) ? named : undefined;
  return { ...inProject(name, root), server, isTyped: true, launch, expanded: [], unset: [] };
}

/** Sets apart the variables that come before a program's name. */
export function splitCommand(words: string[]): { command?: string; args: string[]; env: Strings } {
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const [command, ...args] = start < 0 ? [] : words.slice(start);
  const env = Object.fromEntries(words.slice(0, start).map((word) => word.split(/=(.*)/s)));
  return { command, args, env };
}

/** The words of a line typed in the editor. No shell runs it, so an operator can't be honoured. */
export function typedWords(line: string): string[] {
  const words = shellWords(line);
  if (/[;|&<>()`]/.test(line.replace(/\\.|'[^']*'|"(\\.|[^"\\])*"/g, ''))) {
    throw new UserError('commandNeedsShell');
  }
  return words.map(({ text }) => text);
}

type Destination = Pick<CapturePlan, 'name' | 'root' | 'file' | 'path' | 'replaces'>;

function inProject(name: string, root: string): Destination {
  if (name === '') throw new UserError('serverNameNeeded');
  const file = snapshotFile(name);
  return { name, root, file, path: join(root, file), replaces: [] };
}

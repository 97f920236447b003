import { HOST_IDS, HOSTS } from '../../core/hosts/hosts';
import type { HostId } from '../../core/hosts/hosts';
import { UserError } from '../../core/base/errors/user-error';
import type { Files } from '../../core/base/files';
import type { Problem } from '../../core/base/problem';
import { configuredServers, isMcpConfig } from '../../core/hosts/mcp-config';
import type { ConfiguredServer } from '../../core/hosts/mcp-facts';
import { readsConfig, serverLoading } from '../../core/hosts/mcp';
import { masker, maskWords } from '../../core/readers/servers/secrets';
import { snapshotFile } from '../../core/readers/servers/snapshot';
import { shellWords } from '../../core/readers/servers/shell-words';
import { displayWords, fingerprintOf } from '../../core/readers/servers/target';
import { launchOf, userEnv } from './launch';
import type { Launch } from './launch';
import { redactionOf } from './redaction';
import type { Redaction } from './redaction';
import { inputsOf, Variables } from './variables';
import type { Input } from './variables';

/** What a capture would do. Making one starts nothing. */
export interface CapturePlan {
  name: string;
  root: string;
  /** The snapshot to write, relative to the root. */
  file: string;
  /** The command line or URL, without credentials, to show the user first. */
  display: string;
  /** The names of the env variables or headers that its entry sets. */
  sets: string[];
  fingerprint?: string;
  /** Holds credentials: never show, log or send it. */
  launch: Launch;
  /** Masks what the server was given, with the credentials that were obtained on the way. */
  redaction(obtained: readonly string[]): Redaction;
  /** Variables that its entry names and that are not set. */
  unset: string[];
}

/** `inputs` answers the config's `${input:…}` variables, which `captureInputs` lists. */
export async function planCapture(
  files: Files,
  name: string,
  host: HostId,
  env: NodeJS.ProcessEnv,
  root: string,
  inputs: ReadonlyMap<string, string> = new Map(),
): Promise<CapturePlan> {
  const server = await serverNamed(files, name, host);
  const variables = new Variables(server, root, env, inputs);
  return planOf(name, root, launchOf(server, root, env, variables), server, variables);
}

/** For a command that the user typed. It stands in for the config's entry of that name, if any. */
export async function planCommand(
  files: Files,
  name: string,
  host: HostId,
  env: NodeJS.ProcessEnv,
  root: string,
  { words, cwd }: { words: string[]; cwd: string },
): Promise<CapturePlan> {
  const { byName } = configuredServers(files, host);
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const [command, ...args] = start < 0 ? [] : words.slice(start);
  if (!command) throw new UserError('serverNameNeeded');
  const set = Object.fromEntries(words.slice(0, start).map((word) => word.split(/=(.*)/s)));
  const launch: Launch = { type: 'stdio', command, args, cwd, inherited: userEnv(env), env: set };
  const server = byName.get(name);
  // A plugin's manifest may name the project's own server, which a typed command then measures.
  return planOf(name, root, launch, server && isMcpConfig(server.file) ? server : undefined);
}

/** The words of a line typed in the editor. No shell runs it, so an operator can't be honoured. */
export function typedWords(line: string): string[] {
  const words = shellWords(line);
  if (/[;|&<>()`]/.test(line.replace(/\\.|'[^']*'|"(\\.|[^"\\])*"/g, ''))) {
    throw new UserError('commandNeedsShell');
  }
  return words.map(({ text }) => text);
}

export async function captureInputs(files: Files, name: string, host: HostId): Promise<Input[]> {
  return inputsOf(await serverNamed(files, name, host));
}

/** Every configured server but those that their own host has switched off. */
export async function enabledServers(files: Files, host: HostId): Promise<ConfiguredServer[]> {
  const { byName, problems } = configuredServers(files, host);
  const servers = [...byName.values()];
  const enabled = servers.filter((server) => !isOff(server, host, files));
  if (enabled.length === 0 && problems[0]) throw configError(problems[0]);
  return enabled;
}

function isOff(server: ConfiguredServer, chosen: HostId, files: Files): boolean {
  const host = [chosen, ...HOST_IDS].find((id) => readsConfig(HOSTS[id], server.file));
  return serverLoading(server, host ?? chosen, files).load === 'optional';
}

async function serverNamed(files: Files, name: string, host: HostId): Promise<ConfiguredServer> {
  const { byName, problems } = configuredServers(files, host);
  const server = byName.get(name);
  // What is left of a half-typed entry is not the command that the user meant.
  const problem = problems.find(({ file }) => !server || file === server.file);
  if (problem) throw configError(problem);
  if (!server) throw new UserError('serverUnknown', name, [...byName.keys()]);
  return server;
}

function configError({ file, range, message }: Problem): UserError {
  return new UserError('serverConfigInvalid', file, range.start.line + 1, message);
}

function planOf(
  name: string,
  root: string,
  launch: Launch,
  server?: ConfiguredServer,
  variables?: Variables,
): CapturePlan {
  if (name === '') throw new UserError('serverNameNeeded');
  const stdio = launch.type === 'stdio';
  // Not every secret that the entry sets: it could hide its own command by naming that as one.
  const mask = masker([...(variables?.secrets ?? [])].filter((secret) => secret.length >= 4));
  const words = stdio ? [launch.command, ...launch.args] : [launch.url];
  const helper = !stdio && launch.helper && maskWords(['-c', launch.helper.command])[1];
  return {
    name,
    root,
    file: snapshotFile(name),
    display: displayWords(words.map(mask)) + (helper ? `, with headers from: ${helper}` : ''),
    sets: Object.keys(stdio ? launch.env : launch.headers),
    fingerprint: server && fingerprintOf(server.settings),
    launch,
    redaction: (obtained) => redactionOf(launch, variables, obtained),
    unset: [...(variables?.unset ?? [])],
  };
}

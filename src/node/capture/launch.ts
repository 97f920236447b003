import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { UserError } from '../../core/base/errors/user-error';
import { oneOrMany } from '../../core/hosts/settings';
import { commandOf, urlOf } from '../../core/readers/servers/target';
import { recordOf, stringOf } from '../../core/base/text/values';
import { readText } from '../disk-files';
import { invalidEntry } from './variables';
import type { Variables } from './variables';

export type Strings = Record<string, string>;

export interface CommandLaunch {
  type: 'stdio';
  command: string;
  args: string[];
  cwd: string;
  /** What it gets of the user's environment, and what its entry sets over that. */
  inherited: Strings;
  env: Strings;
}

export interface UrlLaunch {
  /** `any` tries streamable HTTP and then SSE. */
  type: 'http' | 'sse' | 'any' | 'ws';
  url: string;
  headers: Strings;
  /** A shell command that prints more headers. */
  helper?: ShellCommand;
  oauth: OAuthSettings;
}

export type ShellCommand = Pick<CommandLaunch, 'command' | 'cwd' | 'env'>;

export interface OAuthSettings {
  /** For a server that doesn't let a client register itself. */
  clientId?: string;
  clientSecret?: string;
  callbackPort?: number;
  /** All that may be asked for, separated by spaces. */
  scope?: string;
}

export type Launch = (CommandLaunch | UrlLaunch) & {
  /** The answer to `roots/list`, where the server's host gives one. */
  root?: string;
};

/** How to start or reach the server whose variables these are. */
export function launchOf(variables: Variables): Launch {
  const { server, root } = variables;
  const url = urlOf(server.settings);
  const launch = url === undefined ? commandLaunch(variables) : urlLaunch(url, variables);
  return { ...launch, root: server.config.hasRoots ? root : undefined };
}

function commandLaunch({ server, root, env, expand }: Variables): CommandLaunch {
  const { settings } = server;
  if (settings.sandboxEnabled === true) throw new UserError('serverSandboxed', server.name);
  const [command, ...args] = commandOf(settings).map(expand);
  if (!command) throw invalidEntry(server, 'it has no "command" or "url"');
  if (!Array.isArray(settings.args ?? [])) throw invalidEntry(server, 'its "args" is not a list');
  const path = typeof settings.envFile === 'string' && resolve(root, expand(settings.envFile));
  const fromFile = path ? variablesIn(path) : {};
  if (!fromFile) throw invalidEntry(server, `its envFile ${path} can't be read`);
  const { inherits = () => true, projectVariable } = server.config;
  const passed = Object.entries(userEnv(env)).filter(([name]) => inherits(name, settings));
  if (projectVariable) passed.push([projectVariable, root]);
  return {
    type: 'stdio',
    command,
    args,
    cwd: resolve(root, expand(stringOf(settings.cwd) ?? '')),
    inherited: Object.fromEntries(passed),
    env: { ...fromFile, ...stringsIn(settings.env, expand) },
  };
}

/** Of a `.env` file. Undefined where it can't be read. */
export function variablesIn(path: string): Strings | undefined {
  try {
    return stringsIn(parseEnv(readText(path)));
  } catch {
    return undefined;
  }
}

function urlLaunch(written: string, variables: Variables): UrlLaunch {
  const { server, root, env, expand } = variables;
  const { settings } = server;
  const url = expand(written);
  const declared = settings.type === 'sse' || settings.type === 'ws' ? settings.type : 'http';
  const [scheme, kind] = declared === 'ws' ? [/^wss?:/i, 'a WebSocket'] : [/^https?:/i, 'an HTTP'];
  if (!scheme.test(url) || !URL.canParse(url))
    throw invalidEntry(server, `its URL is not ${kind} one`);
  const command = stringOf(settings.headersHelper);
  const about = { CLAUDE_CODE_MCP_SERVER_NAME: server.name, CLAUDE_CODE_MCP_SERVER_URL: url };
  return {
    type: settings.type === undefined && settings.httpUrl === undefined ? 'any' : declared,
    url,
    headers: headersOf(variables),
    helper: command ? { command, cwd: root, env: { ...userEnv(env), ...about } } : undefined,
    oauth: oauthOf(variables),
  };
}

/** The editor sets ELECTRON_RUN_AS_NODE for our own process, and it would break an Electron app. */
export function userEnv(env: NodeJS.ProcessEnv): Strings {
  return stringsIn({ ...env, ELECTRON_RUN_AS_NODE: undefined });
}

/** Each host spells these in its own way. */
function oauthOf({ server: { settings }, expand }: Variables): OAuthSettings {
  const written = recordOf(settings.oauth);
  const oauth = stringsIn(written, expand);
  return {
    clientId: oauth.clientId ?? oauth.client_id,
    clientSecret: oauth.clientSecret,
    callbackPort: Number(oauth.callbackPort ?? oauth.callback_port) || undefined,
    scope: expand(oneOrMany(written.scopes ?? written.scope ?? settings.scopes).join(' ')),
  };
}

function headersOf(variables: Variables): Strings {
  const { env, expand } = variables;
  const { settings } = variables.server;
  const headers = { ...stringsIn(settings.headers, expand), ...stringsIn(settings.http_headers) };
  for (const [header, variable] of Object.entries(stringsIn(settings.env_http_headers))) {
    if (env[variable]) headers[header] = variables.fromEnv(variable);
  }
  const bearer = stringOf(settings.bearer_token_env_var);
  if (bearer !== undefined) headers.Authorization = `Bearer ${variables.fromEnv(bearer)}`;
  return headers;
}

/** A map's values as text: people write numbers and booleans there too. */
export function stringsIn(map: unknown, convert = (text: string): string => text): Strings {
  return Object.fromEntries(
    Object.entries(recordOf(map))
      .filter(([, value]) => value !== undefined && typeof value !== 'object')
      .map(([key, value]) => [key, convert(String(value))]),
  );
}

import { findNodeAtLocation } from 'jsonc-parser';
import { isPersonal } from '../base/files';
import type { Files } from '../base/files';
import type { Problem } from '../base/problem';
import type { Source } from '../base/text/source';
import { isRecord, recordOf, stringOf, valueAt } from '../base/text/values';
import type { JsonPath } from '../syntax/json-edit';
import { propertiesOf, rangeOf } from '../syntax/json-tree';
import type { Span } from '../syntax/list-edits';
import { tomlKeys } from '../syntax/toml';
import type { Plugin } from './host';
import { ALL_HOSTS, HOSTS } from './hosts';
import type { HostId } from './hosts';
import type { ConfiguredServer, McpConfig } from './mcp-facts';
import { declarationsOf, enabledPlugins, loadingIn, offeredPlugins } from './plugins';
import { pathsIn, pluginsAround } from './plugins';
import { parseSettings, settingsFile } from './settings';
import type { SettingsFile } from './settings';

const CONFIGS = new Map(
  ALL_HOSTS.flatMap(({ mcp }) => mcp?.configs ?? []).map((one) => [one.file, one]),
);

/** The project's own. */
export const MCP_CONFIG_FILES = [...CONFIGS.keys()].filter((file) => !isPersonal(file));

export function isMcpConfig(file: string): boolean {
  return CONFIGS.has(file);
}

export interface ServerList {
  servers: ConfiguredServer[];
  problems: Problem[];
}

type Located = Pick<ConfiguredServer, 'name' | 'range' | 'nameRange'>;

function locatedInJson({ source, root }: SettingsFile, path: JsonPath): Located[] {
  return [...propertiesOf(root && findNodeAtLocation(root, [...path]))].map(
    ([name, { key, value }]) => ({
      name,
      range: source.range(key.offset, value.offset + value.length),
      nameRange: rangeOf(source, key),
    }),
  );
}

/** A server's keys may lie apart. Its range is their first unbroken run. */
function locatedInToml({ source }: SettingsFile, [table]: JsonPath): Located[] {
  const servers = new Map<string, { whole: Span; label: Span }>();
  let run: { name: string; whole: Span } | undefined;
  for (const { path, parts, start, end } of tomlKeys(source.text)) {
    const name = path[0] === table ? stringOf(path[1]) : undefined;
    const label = parts[1 - (path.length - parts.length)];
    if (run && run.name === name) run.whole.end = Math.max(run.whole.end, end);
    else if (name === undefined || !label || servers.has(name)) run = undefined;
    else {
      run = { name, whole: { start, end } };
      servers.set(name, { whole: run.whole, label });
    }
  }
  return [...servers].map(([name, { whole, label }]) => ({
    name,
    range: source.range(whole.start, whole.end),
    nameRange: source.range(label.start, label.end),
  }));
}

function serversAt(
  parsed: SettingsFile,
  path: JsonPath,
  config: McpConfig,
  plugins: Plugin[],
): ConfiguredServer[] {
  const { source, value: document, problem } = parsed;
  const isToml = source.file.endsWith('.toml');
  return (isToml ? locatedInToml : locatedInJson)(parsed, path).flatMap((located) => {
    const written = valueAt(document, ...path, located.name);
    // Broken TOML gives no values, but its servers keep their places.
    if (!isRecord(written) && !(isToml && problem)) return [];
    const settings = config.normalize?.(recordOf(written)) ?? recordOf(written);
    const place = { ...located, file: source.file, path: [...path, located.name] };
    return [{ ...place, settings, document, config, plugins }];
  });
}

/** The servers in one of the hosts' configs. `projectPath` picks the user's for this project too. */
export function parseConfig(source: Source, files: Files, projectPath?: string): ServerList {
  const config = CONFIGS.get(source.file);
  if (!config) return { servers: [], problems: [] };
  const parsed = parseSettings(source);
  const { value, problem } = parsed;
  const plugins = pluginsAround(source.file, files).filter((one) =>
    pathsIn(one, 'servers').includes(source.file),
  );
  // A plugin may list its servers at the top of the file.
  const isFlat = !(config.key in value) && plugins.some(({ manifest }) => manifest);
  const servers = serversAt(parsed, isFlat ? [] : [config.key], config, plugins);
  const problems = problem ? [problem] : [];
  if (!config.projectsKey || projectPath === undefined) return { servers, problems };

  const spellings = [projectPath, projectPath.replaceAll('\\', '/')];
  const key = spellings.find((one) => valueAt(value, config.projectsKey ?? '', one)) ?? projectPath;
  const local = serversAt(parsed, [config.projectsKey, key, config.key], config, []);
  const document = recordOf(valueAt(value, config.projectsKey, key));
  const others = servers.filter(({ name }) => !local.some((one) => one.name === name));
  return { servers: [...local, ...others].map((server) => ({ ...server, document })), problems };
}

/** The servers that plugins bring, each once, but for those in a host's own config. */
export function pluginServers(plugins: Plugin[], files: Files): ServerList {
  const servers = new Map<string, ConfiguredServer>();
  const problems = new Set<Problem>();
  for (const plugin of plugins) {
    const { config } = plugin.format;
    for (const { file, path } of declarationsOf(plugin, 'servers', config.key, files)) {
      const parsed = CONFIGS.has(file) ? undefined : settingsFile(files, file);
      if (parsed?.problem) problems.add(parsed.problem);
      for (const server of parsed ? serversAt(parsed, path, config, []) : []) {
        const key = JSON.stringify([file, server.path]);
        servers.set(key, { ...server, plugins: [...(servers.get(key)?.plugins ?? []), plugin] });
      }
    }
  }
  return { servers: [...servers.values()], problems: [...problems] };
}

function configsOf(host: HostId): string[] {
  return (HOSTS[host].mcp?.configs ?? []).map(({ file }) => file);
}

export interface ConfiguredServers extends ServerList {
  /** The entry that decides for each name: the chosen host's, where it has one. */
  byName: Map<string, ConfiguredServer>;
}

/** Those that the host loads come first. */
function serversIn(
  configs: string[],
  brought: Plugin[],
  host: HostId,
  files: Files,
  root?: string,
): ConfiguredServers {
  const sources = configs.flatMap((file) => settingsFile(files, file)?.source ?? []);
  const lists = sources.map((source) => parseConfig(source, files, root));
  const all = [...lists, pluginServers(brought, files)].flatMap(({ servers }) => servers);
  const isLoaded = ({ file, plugins }: ConfiguredServer): unknown =>
    CONFIGS.has(file) ? configsOf(host).includes(file) : loadingIn(plugins, HOSTS[host], files).by;
  const servers = [...new Set([...all.filter(isLoaded), ...all])];
  const byName = new Map<string, ConfiguredServer>();
  for (const server of servers) if (!byName.has(server.name)) byName.set(server.name, server);
  return { servers, problems: lists.flatMap(({ problems }) => problems), byName };
}

/** The servers in the project's configs and in the plugins that it offers. */
export function configuredServers(files: Files, host: HostId): ConfiguredServers {
  const own = configsOf(host).filter((file) => !isPersonal(file));
  const configs = [...new Set([...own, ...MCP_CONFIG_FILES])];
  return serversIn(configs, offeredPlugins(files), host, files);
}

/** The user's own servers for one host, those of their installed plugins included. */
export function userServers(files: Files, host: HostId, projectPath?: string): ConfiguredServers {
  const configs = configsOf(host).filter(isPersonal);
  return serversIn(configs, enabledPlugins(HOSTS[host], files), host, files, projectPath);
}

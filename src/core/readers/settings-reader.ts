import type { Entry } from '../base/entries';
import { isPersonal } from '../base/files';
import { groupBy } from '../base/maps';
import { nameOf } from '../base/paths';
import { Source } from '../base/text/source';
import { recordOf } from '../base/text/values';
import { hookInjections } from '../hosts/hooks';
import type { Host, Plugin, PluginPart } from '../hosts/host';
import { ALL_HOSTS, HOSTS } from '../hosts/hosts';
import { instructionsOf, pathsOf } from '../hosts/locations';
import { isMcpConfig, pluginServers } from '../hosts/mcp-config';
import { always, optional } from '../hosts/parts';
import { declarationsOf, isPluginFile, loadingIn, markdownIn } from '../hosts/plugins';
import { pluginsDeclaredIn, pluginsFromElsewhere, referencesTo } from '../hosts/plugins';
import { settingIn, settingsFile } from '../hosts/settings';
import { injectedEntry } from './markdown/injected-text';
import { instructionsReader } from './markdown/instructions-reader';
import { listedReader } from './markdown/listed-reader';
import type { ReadContext, Reader, Reading } from './reader';
import { readServers } from './servers/config-reader';

const OWNERS = new Map(
  ALL_HOSTS.flatMap((host) => (host.settingsFiles ?? []).map((file) => [file, host])),
);

/** What a host's settings or a plugin's manifest bring in, where no path alone could tell. */
export const settingsReader: Reader = {
  perHost: true,
  matches: (file) => OWNERS.has(file) || isPluginFile(file),

  async read({ file }, context) {
    const owner = OWNERS.get(file);
    const readings = owner
      ? await readSettings(file, owner, context)
      : await readPlugins(pluginsDeclaredIn(file, context.files), context);
    // An MCP config's own reader reports its syntax, and other hosts' settings are not our matter.
    const isOurs = !isMcpConfig(file) && (!owner || owner.id === context.host);
    const own = isOurs ? settingsFile(context.files, file)?.problem : undefined;
    const problems = new Set([...readings.flatMap((one) => one.problems ?? []), own ?? []].flat());
    return {
      entries: readings.flatMap(({ entries = [] }) => entries),
      // A host starts without a settings file or a plugin that doesn't parse.
      problems: [...problems].map((one) =>
        one.code === 'SYNTAX_ERROR' ? { ...one, severity: 'warning' } : one,
      ),
    };
  },
};

/** Reads those files that the reader would not be given for their path. */
async function readNamed(
  paths: string[],
  reader: Reader,
  context: ReadContext,
): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const file of new Set(paths.filter((path) => !reader.matches(path)))) {
    const text = context.files.read(file);
    if (text !== undefined) readings.push(await reader.read(new Source(file, text), context));
  }
  return readings;
}

async function readSettings(file: string, owner: Host, context: ReadContext): Promise<Reading[]> {
  const { files } = context;
  const host = HOSTS[context.host];
  const hooks = { file, path: ['hooks'], value: recordOf(settingIn(files, file, 'hooks')) };
  const injections = [
    ...(owner.injected?.(file, files) ?? []),
    ...hookInjections(owner, hooks, files),
    ...pluginsFromElsewhere(owner, file, files),
  ];
  const entries = injections.map((injection) => {
    const loading =
      owner === host ? always(injection.note) : optional(`Only ${owner.title} reads ${file}.`);
    return injectedEntry(injection, file, loading, files);
  });
  if (owner !== host || isPersonal(file)) return [{ entries }];
  const inProject = (path: string): string[] => (isPersonal(path) ? [] : [path]);
  const configured = (part: 'instructions' | 'agent'): string[] =>
    host[part]?.configured ? pathsOf(host, [part], files, inProject) : [];
  const names = instructionsOf(host, files).names.filter((one) => !instructionsReader.matches(one));
  const all = (names.length > 0 && context.allFiles?.(files)) || [];
  const nested = all.filter((path) => names.includes(nameOf(path)));
  return [
    { entries },
    ...(await readNamed([...configured('instructions'), ...nested], instructionsReader, context)),
    ...(await readNamed(configured('agent'), listedReader, context)),
  ];
}

async function readPlugins(plugins: Plugin[], context: ReadContext): Promise<Reading[]> {
  const { files } = context;
  const filesOf = (...parts: PluginPart[]): string[] =>
    plugins.flatMap((plugin) => parts.flatMap((part) => markdownIn(plugin, part, files)));
  return [
    { entries: hooksOf(plugins, context) },
    readServers(pluginServers(plugins, files), context),
    ...(await readNamed(filesOf('command', 'agent'), listedReader, context)),
    ...(await readNamed(filesOf('context'), instructionsReader, context)),
  ];
}

/** Several marketplace entries may bring one hook. */
function hooksOf(plugins: Plugin[], { files, host }: ReadContext): Entry[] {
  const found = plugins.flatMap((plugin) =>
    declarationsOf(plugin, 'hooks', 'hooks', files).flatMap((hooks) => {
      const injections = hookInjections(plugin.host, hooks, files, plugin.folder);
      return injections.map((injection) => ({ plugin, injection, file: hooks.file }));
    }),
  );
  const copies = groupBy(found, ({ file, injection }) => JSON.stringify([file, injection.path]));
  return [...copies.values()].map((all) => {
    const [{ plugin, injection, file }] = all;
    const bringers = all.map((one) => one.plugin);
    const { load, loose, note = '' } = loadingIn(bringers, HOSTS[host], files);
    const sent = injectedEntry(injection, file, always(injection.note), files);
    const entry = { ...sent, loose, notes: [injection.note, note] };
    const references = referencesTo(bringers, files, () => sent);
    return { ...entry, load: plugin.host.id === host ? load : 'optional', ...references };
  });
}

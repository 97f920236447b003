import { oncePer } from '../base/cache';
import type { Entry, PluginRef } from '../base/entries';
import { isPersonal } from '../base/files';
import type { Files } from '../base/files';
import { groupBy } from '../base/maps';
import { ancestorsOf, childOf, isOutside, isWithin, nameOf, parentOf } from '../base/paths';
import { isRecord, listOf, recordOf, stringOf, valueAt } from '../base/text/values';
import { filesUnder, isVisible } from '../base/walk';
import type { Declaration, Host, Injection, Loading } from './host';
import type { Plugin, PluginPart } from './host';
import { ALL_HOSTS } from './hosts';
import { always, optional, pathFrom } from './parts';
import { rangeIn, settingsFile } from './settings';
import type { SettingsFile } from './settings';

type Format = Pick<Plugin, 'host' | 'format'>;

const FORMATS = ALL_HOSTS.flatMap((host): Format[] =>
  host.plugins ? [{ host, format: host.plugins }] : [],
);

/** A marketplace's entries, by the folder that each offers. Those from elsewhere are under `undefined`. */
const listingsIn = oncePer(({ source, value }: SettingsFile) => {
  const root = stringOf(valueAt(value, 'metadata', 'pluginRoot')) ?? '';
  const listings = listOf(value.plugins).flatMap((entry, index): Declaration[] =>
    isRecord(entry) ? [{ file: source.file, path: ['plugins', index], value: entry }] : [],
  );
  return groupBy(listings, (listing) => {
    const written = stringOf(listing.value.source);
    const path = written && pathFrom('', childOf(written.startsWith('.') ? '' : root, written));
    return path === undefined || isOutside(path) ? undefined : path;
  });
});

function listingsOf(file: string | undefined, files: Files): ReturnType<typeof listingsIn> {
  const marketplace = file === undefined ? undefined : settingsFile(files, file);
  return marketplace ? listingsIn(marketplace) : new Map();
}

/** One plugin for each marketplace entry that offers the folder, or else one for its manifest. */
function pluginsAt(folder: string, kind: Format, listings: Declaration[], files: Files): Plugin[] {
  const file = childOf(folder, kind.format.manifest);
  const manifest = files.exists(file)
    ? { file, path: [], value: recordOf(settingsFile(files, file)?.value) }
    : undefined;
  return (listings.length > 0 ? listings : [undefined]).flatMap((listing) => {
    const declaration = listings.length > 1 ? listing : (manifest ?? listing);
    const name = stringOf(listing?.value.name) || stringOf(manifest?.value.name) || nameOf(folder);
    return declaration ? [{ ...kind, name, folder, manifest, listing, declaration }] : [];
  });
}

/** The user's installed plugins. `within` narrows them to those around one path. */
export function installedPlugins(host: Host, files: Files, within?: string): Plugin[] {
  const format = host.plugins;
  const installs = format?.installed?.(files) ?? [];
  return installs.flatMap(({ folder, name, marketplace }) => {
    if (!format || (within !== undefined && !isWithin(folder, within))) return [];
    const listings = [...listingsOf(marketplace, files).values()].flat();
    const listing = listings.find(({ value }) => value.name === name);
    const record = name === undefined ? [] : [{ file: folder, path: [], value: { name } }];
    return pluginsAt(folder, { host, format }, listing ? [listing] : record, files);
  });
}

/** The plugins in the nearest folder around a file that has any, for each host's format. */
export function pluginsAround(file: string, files: Files): Plugin[] {
  if (isPersonal(file)) return FORMATS.flatMap(({ host }) => installedPlugins(host, files, file));
  if (isOutside(file)) return [];
  return FORMATS.flatMap((kind) => {
    const listings = listingsOf(kind.format.marketplace, files);
    for (const folder of ancestorsOf(file)) {
      const found = pluginsAt(folder, kind, listings.get(folder) ?? [], files);
      if (found.length > 0) return found;
    }
    return [];
  });
}

/** The plugins that can be found without a search: the project itself, and its marketplace's. */
export function offeredPlugins(files: Files): Plugin[] {
  return FORMATS.flatMap((kind) => {
    const listings = listingsOf(kind.format.marketplace, files);
    return [...new Set(['', ...listings.keys()])].flatMap((folder) =>
      folder === undefined ? [] : pluginsAt(folder, kind, listings.get(folder) ?? [], files),
    );
  });
}

/** The plugins that a settings file enables, and whose files are not in the project. */
export function pluginsFromElsewhere({ plugins }: Host, file: string, files: Files): Injection[] {
  const enabled = plugins?.switch?.file === file ? plugins.switch.read(file, files) : [];
  const here = enabled.length > 0 ? offeredPlugins(files) : [];
  const names = here.flatMap(({ name, manifest }) => [name, manifest?.value.name]);
  return enabled
    .filter(({ name, isOn }) => isOn && !names.includes(name))
    .map(({ name, path }) => ({
      name: `${plugins?.noun} ${name}`,
      path,
      note: `${file} enables it, but its files are not in this project.`,
      unknown: `what the ${plugins?.noun} ${name} adds, which comes from elsewhere`,
      missingPlugin: name,
    }));
}

export function isPluginFile(file: string): boolean {
  return FORMATS.some(
    ({ format }) => file === format.marketplace || `/${file}`.endsWith(`/${format.manifest}`),
  );
}

/** The plugins whose servers and hooks are read with this file: their manifest, or else their marketplace. */
export function pluginsDeclaredIn(file: string, files: Files): Plugin[] {
  if (isPersonal(file)) {
    const installed = FORMATS.flatMap(({ host }) => installedPlugins(host, files));
    return installed.filter((plugin) => (plugin.manifest ?? plugin.listing)?.file === file);
  }
  return FORMATS.some(({ format }) => file === format.marketplace)
    ? offeredPlugins(files).filter(({ manifest, listing }) => !manifest && listing?.file === file)
    : pluginsAround(file, files).filter(({ manifest }) => manifest?.file === file);
}

/** The files and folders of one part of a plugin. None lies outside it. */
export function pathsIn(plugin: Plugin, part: PluginPart): string[] {
  const paths = plugin.format
    .paths(part, plugin)
    .flatMap((path) => pathFrom(plugin.folder, path) ?? []);
  return [...new Set(paths)].filter(
    (path) => isWithin(plugin.folder, path) && !path.startsWith('..'),
  );
}

/** The way to a file from the path that brings it into a plugin. Undefined where none does. */
export function wayInto(plugin: Plugin, part: PluginPart, file: string): string | undefined {
  const holders = [file, parentOf(file), parentOf(parentOf(file))];
  const path = pathsIn(plugin, part).find((one) =>
    part === 'skill' ? holders.includes(one) : isWithin(one, file),
  );
  if (path === undefined) return undefined;
  return path === file ? nameOf(file) : file.slice(path.length).replace(/^\//, '');
}

/** The Markdown files of one part of a plugin. */
export function markdownIn(plugin: Plugin, part: PluginPart, files: Files): string[] {
  const under = (path: string): string[] =>
    part === 'skill'
      ? [path, ...files.list(path).map(({ name }) => childOf(path, name))].map((folder) =>
          childOf(folder, 'SKILL.md'),
        )
      : filesUnder(path, files, isVisible);
  return pathsIn(plugin, part)
    .flatMap((path) => (part === 'context' || path.endsWith('.md') ? [path] : under(path)))
    .filter((file) => (part === 'context' || file.endsWith('.md')) && files.exists(file));
}

/** Undefined where no setting names the plugin. Only the committed file decides for the project's. */
function isEnabled({ name, folder, manifest, format }: Plugin, files: Files): boolean | undefined {
  if (!format.switch) return isPersonal(folder) || undefined;
  const { file, layers, read } = format.switch;
  const states = (isPersonal(folder) ? layers : [file]).map((layer) =>
    read(layer, files).filter((one) => [name, manifest?.value.name].includes(one.name)),
  );
  return states.find((found) => found.length > 0)?.some(({ isOn }) => isOn);
}

/** The plugins that the user has installed and enabled. */
export function enabledPlugins(host: Host, files: Files): Plugin[] {
  return installedPlugins(host, files).filter((plugin) => isEnabled(plugin, files));
}

/** How a host loads what these plugins bring, with the plugin that decides it. */
export function loadingIn(plugins: Plugin[], host: Host, files: Files): Loading & { by?: Plugin } {
  const by = plugins.find((plugin) => plugin.host === host && isEnabled(plugin, files));
  if (by) return { ...always(`The ${by.format.noun} "${by.name}" is enabled.`), by };
  // A plugin's own folder reports what enabling it costs.
  const own = plugins.find(
    (one) => one.folder === '' && (one.manifest || isEnabled(one, files) !== false),
  );
  const { name, format, host: owner = host } = own ?? plugins[0] ?? {};
  const subject = name ? `the ${format?.noun} "${name}"` : `this ${format?.noun}`;
  const where = format?.switch ? `enabled in ${format.switch.file}` : 'installed';
  const note =
    owner === host
      ? `Sent only where ${subject} is ${where}.`
      : `${host.title} does not load ${subject}. ${owner.title} does, where it is ${where}.`;
  const reason =
    owner === host ? `${subject} is not ${where}` : `it is a ${owner.title} ${format?.noun}`;
  return own ? { ...always(note), loose: true } : optional(note, reason);
}

/** What an entry says of the plugins that bring it. The user's own have no floor of their own. */
export function referencesTo(
  plugins: Plugin[],
  files: Files,
  enabled: (plugin: Plugin) => Entry,
): Pick<Entry, 'plugin' | 'plugins'> {
  const references = plugins
    .filter(({ folder }) => !isPersonal(folder))
    .map((plugin): PluginRef => {
      const { file, path } = plugin.declaration;
      const range = rangeIn(settingsFile(files, file), [...path, 'name']);
      const name = plugin.name || plugin.format.noun;
      return { name, host: plugin.host.id, file, range, entry: enabled(plugin) };
    });
  const plugin = plugins[0]?.folder;
  return { ...(plugin && { plugin }), ...(references.length > 0 && { plugins: references }) };
}

/** The settings of a plugin's servers or hooks: in its own files, or written into a declaration. */
export function declarationsOf(
  plugin: Plugin,
  part: 'servers' | 'hooks',
  key: string,
  files: Files,
): Declaration[] {
  const inFiles = pathsIn(plugin, part).flatMap((file) => {
    const value = file.endsWith('.json') ? settingsFile(files, file)?.value : undefined;
    return value ? [{ file, path: [], value }] : [];
  });
  const inline = [plugin.manifest, plugin.listing].flatMap((one) => {
    const value = one?.value[key];
    return one && isRecord(value) ? [{ file: one.file, path: [...one.path, key], value }] : [];
  });
  // Each may have the key around its contents, or not.
  return [...inFiles, ...inline].map((one) => {
    const value = one.value[key];
    return isRecord(value) ? { ...one, path: [...one.path, key], value } : one;
  });
}

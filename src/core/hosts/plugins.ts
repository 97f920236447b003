import { basename, join } from 'pathe';
import { isPersonal } from '../base/files';
import type { Files } from '../base/files';
import { claudeSetting, settingIn, oneOrMany, valueAt } from './settings';

export interface Plugin {
  /** '' where the project itself is the plugin. */
  folder: string;
  /** What its skills and agents are prefixed with. Absent where nothing names it. */
  name?: string;
  enabled: boolean;
}

/** The nearest plugin around a file: a folder with a manifest, or one that the marketplace lists. */
export function pluginOf(file: string, files: Files): Plugin | undefined {
  if (isPersonal(file)) return undefined;
  const listed = marketplaceOf(files);
  const way = file.split('/');
  for (let depth = way.length - 1; depth >= 0; depth--) {
    const folder = way.slice(0, depth).join('/');
    const manifest = `${folder && `${folder}/`}.claude-plugin/plugin.json`;
    const aliases = listed.get(folder) ?? [];
    if (aliases.length === 0 && !files.exists(manifest)) continue;
    // The project's own `.claude` serves the plugin's authors, and is no part of the plugin.
    if (folder === '' && file.startsWith('.')) return undefined;
    const names = [...oneOrMany(settingIn(files, manifest, 'name')), ...aliases];
    const name = names[0] || basename(folder) || undefined;
    return { folder, name, enabled: folder === '' || isEnabled([name, ...aliases], files) };
  }
  return undefined;
}

/** Settings name a plugin as its marketplace does, which may differ from its manifest. */
function isEnabled(names: (string | undefined)[], files: Files): boolean {
  return Object.entries(claudeSetting(files, false, 'enabledPlugins') ?? {}).some(
    ([id, value]) => (value === true || Array.isArray(value)) && names.includes(id.split('@')[0]),
  );
}

const marketplaces = new WeakMap<object, Map<string, string[]>>();

/** The subfolders that the project's marketplace offers as plugins, with their names there. */
function marketplaceOf(files: Files): Map<string, string[]> {
  const marketplace = settingIn(files, '.claude-plugin/marketplace.json');
  if (typeof marketplace !== 'object' || marketplace === null) return new Map();
  const known = marketplaces.get(marketplace);
  if (known) return known;
  const folders = new Map<string, string[]>();
  const [root = ''] = oneOrMany(valueAt(marketplace, 'metadata', 'pluginRoot'));
  for (const plugin of [valueAt(marketplace, 'plugins')].flat()) {
    const [source] = oneOrMany(valueAt(plugin, 'source'));
    if (source === undefined) continue;
    const folder = join(source.startsWith('.') ? '' : root, source).replace(/\/$/, '');
    // A marketplace may also offer a skill or agent that the project itself loads.
    if (folder.startsWith('.')) continue;
    folders.set(folder, [...(folders.get(folder) ?? []), ...oneOrMany(valueAt(plugin, 'name'))]);
  }
  marketplaces.set(marketplace, folders);
  return folders;
}

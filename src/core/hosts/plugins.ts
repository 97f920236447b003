import { basename, join } from 'pathe';
import { isPersonal } from '../files';
import type { Files } from '../files';
import { claudeSetting, settingIn, stringsOf, valueAt } from './settings';

export interface Plugin {
  /** '' where the project itself is the plugin. */
  folder: string;
  /** What its skills and agents are prefixed with. Absent where the manifest gives none. */
  name?: string;
  enabled: boolean;
}

const MANIFEST = '.claude-plugin/plugin.json';

/** The nearest plugin around a file. A `.claude` folder serves a plugin's authors, not its users. */
export function pluginOf(file: string, files: Files): Plugin | undefined {
  if (isPersonal(file)) return undefined;
  const way = file.split('/');
  for (let depth = way.length - 1; depth >= 0; depth--) {
    const folder = way.slice(0, depth).join('/');
    const manifest = join(folder, MANIFEST);
    if (!files.exists(manifest)) continue;
    if (folder === '' && file.startsWith('.')) return undefined;
    const name = stringsOf(settingIn(files, manifest, 'name'))[0] || basename(folder) || undefined;
    return { folder, name, enabled: folder === '' || isEnabled(folder, name, files) };
  }
  return undefined;
}

function isEnabled(folder: string, name: string | undefined, files: Files): boolean {
  const enabled = Object.entries(claudeSetting(files, false, 'enabledPlugins') ?? {})
    .filter(([, value]) => value === true || Array.isArray(value))
    .map(([id]) => id.split('@')[0]);
  if (enabled.length === 0) return false;
  return [name, ...marketplaceNames(folder, files)].some((known) => enabled.includes(known));
}

/** Settings name a plugin as its marketplace does, which may differ from its manifest. */
function marketplaceNames(folder: string, files: Files): string[] {
  const marketplace = settingIn(files, '.claude-plugin/marketplace.json');
  const [root = ''] = stringsOf(valueAt(marketplace, 'metadata', 'pluginRoot'));
  const isHere = (source: string): boolean =>
    [join(source, '/'), join(root, source, '/')].includes(`${folder}/`);
  return [valueAt(marketplace, 'plugins')]
    .flat()
    .filter((plugin) => stringsOf(valueAt(plugin, 'source')).some(isHere))
    .flatMap((plugin) => stringsOf(valueAt(plugin, 'name')));
}

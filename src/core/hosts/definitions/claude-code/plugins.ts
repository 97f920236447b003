import type { Files } from '../../../base/files';
import { recordOf, stringOf, valueAt } from '../../../base/text/values';
import type { PluginFormat, PluginSwitch } from '../../host';
import { oneOrMany, settingIn } from '../../settings';
import { MCP_JSON } from './mcp';
import { LAYERS, SETTINGS } from './settings';

const SWITCHES = 'enabledPlugins';

/** Each key is `name@marketplace`. A list of versions turns a plugin on, as `true` does. */
function switchesIn(file: string, files: Files): PluginSwitch[] {
  return Object.entries(recordOf(settingIn(files, file, SWITCHES))).map(([id, value]) => ({
    name: id.split('@')[0] ?? id,
    path: [SWITCHES, id],
    isOn: value === true || Array.isArray(value),
  }));
}

export const plugins: PluginFormat = {
  noun: 'plugin',
  manifest: '.claude-plugin/plugin.json',
  marketplace: '.claude-plugin/marketplace.json',
  config: MCP_JSON,

  paths(part, { manifest, listing }) {
    const named = (key: string): string[] =>
      [manifest, listing].flatMap((one) => oneOrMany(one?.value[key]));
    const isSet = (key: string): boolean =>
      [manifest, listing].some((one) => one?.value[key] !== undefined);
    if (part === 'context') return [];
    if (part === 'servers') return [MCP_JSON.file, ...named('mcpServers')];
    if (part === 'hooks') return ['hooks/hooks.json', ...named('hooks')];
    if (part !== 'skill') return isSet(`${part}s`) ? named(`${part}s`) : [`${part}s`];
    // A marketplace entry's list is the whole set, while a manifest's adds to the default.
    if (listing?.value.skills !== undefined) return oneOrMany(listing.value.skills);
    return ['skills', ...(isSet('skills') ? named('skills') : ['SKILL.md'])];
  },

  listedName: (plugin, name) => `${stringOf(plugin.manifest?.value.name) || plugin.name}:${name}`,
  serverName: (plugin, name) => `plugin_${plugin.name}_${name}`,

  switch: { file: SETTINGS, layers: LAYERS, read: switchesIn },

  installed(files) {
    const home = '~/.claude/plugins';
    const records = recordOf(settingIn(files, `${home}/installed_plugins.json`, 'plugins'));
    return Object.entries(records).flatMap(([id, installs]) => {
      const [name, market] = id.split('@');
      // An install for one project may be another project's, and of an older version.
      const all = [installs].flat();
      const install = all.find((one) => valueAt(one, 'scope') === 'user') ?? all.at(-1);
      const path = stringOf(valueAt(install, 'installPath')) ?? '';
      const [, inside] =
        /\/plugins\/((?:cache|marketplaces)\/.+?)\/?$/.exec(path.replaceAll('\\', '/')) ?? [];
      const marketplace = `${home}/marketplaces/${market}/${plugins.marketplace}`;
      return inside ? [{ folder: `${home}/${inside}`, name, marketplace }] : [];
    });
  },
};

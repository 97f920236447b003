import { parentOf } from '../../base/paths';
import type { SurfaceRow } from '../surface';
import type { Parts } from './contents';
import { pluginKeyOf } from './members';
import { plainRow } from './rows';
import type { Sources } from './sources';

/** What enabling a plugin adds, whether or not it is enabled here. */
export function pluginSurface(key: string, sources: Sources): Parts | undefined {
  const ways = [...sources.members.byPlugin.get(key)].flatMap((item) => {
    const plugin = item.entry.plugins?.find((one) => pluginKeyOf(one) === key);
    return plugin ? [{ item, plugin }] : [];
  });
  const [first] = ways;
  if (!first) return undefined;
  const rows = ways.map(({ item, plugin }): SurfaceRow => {
    const enabled = sources.price(plugin.entry, item.id);
    return { ...plainRow(enabled), item };
  });
  const { name, file, range } = first.plugin;
  return {
    kind: 'plugin',
    name,
    title: `Plugin ${name}`,
    path: parentOf(file).replace(/\/?\.[\w-]+-plugin$/, '') || '.',
    site: { file, range },
    model: sources.pricerFor(undefined).model,
    rows,
  };
}

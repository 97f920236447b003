import { hostNamed } from '../../hosts/hosts';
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
  const { name, file, range } = first.plugin;
  const host = hostNamed(first.plugin.host);
  const pricer = sources.pricerFor(sources.modelOnHost(host.id).id);
  const rows = ways.map(({ item, plugin }): SurfaceRow => {
    const enabled = sources.price(plugin.entry, item.id).pricedBy(pricer);
    return { ...plainRow(enabled), item };
  });
  const noun = host.plugins?.noun ?? 'plugin';
  return {
    kind: 'plugin',
    name,
    title: `${noun.charAt(0).toUpperCase()}${noun.slice(1)} ${name}`,
    path: file,
    site: { file, range },
    model: pricer.model,
    rows,
  };
}

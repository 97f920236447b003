import type { HostId } from '../../hosts/hosts';
import { HOSTS } from '../../hosts/hosts';
import type { SurfaceRow } from '../surface';
import type { Parts } from './contents';
import { plainRow } from './rows';
import type { Sources } from './sources';

/** What a coding agent sends when it is started here. Its own tools have paid the tool preamble. */
export function hostSurface(host: HostId, sources: Sources): Parts {
  const [rows, personal]: [SurfaceRow[], SurfaceRow[]] = [[], []];
  for (const item of sources.members.byHost.get(host)) {
    if (item.load !== 'optional')
      (item.account === 'personal' ? personal : rows).push(plainRow(item));
  }
  return {
    kind: 'host',
    name: host,
    title: HOSTS[host].title,
    path: '.',
    host,
    model: sources.modelOnHost(host),
    rows,
    personal,
  };
}

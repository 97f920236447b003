import type { ServerEntry } from '../base/entries';
import { HOSTS } from '../hosts/hosts';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';
import { itemsIn } from '../project/queries';
import { snapshotFile } from '../readers/servers/snapshot';
import { plural } from '../base/text/format';
import { sumFigure } from '../ledger/figures';

export function toolsOfServer({ entry }: Item<ServerEntry>, project: ProjectView): Item[] {
  return itemsIn(project, snapshotFile(entry.name)).filter(isTool);
}

/** Never 0 for a server that has no snapshot. */
export function serverSummary(server: Item<ServerEntry>, project: ProjectView): string[] {
  if (server.entry.state === 'unmeasured') return ['unmeasured'];
  const tools = toolsOfServer(server, project);
  const all = [server, ...tools];
  const { title } = HOSTS[project.config.host];
  return [
    plural(tools.length, 'tool'),
    `${sumFigure(all, ({ tokens }) => tokens)} tokens in full`,
    server.load === 'optional'
      ? `not loaded by ${title}`
      : `${sumFigure(all, ({ resident }) => resident.tokens)} resident in ${title}`,
    ...(server.entry.state === 'stale' ? ['stale: its entry has changed'] : []),
  ];
}

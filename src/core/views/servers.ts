import type { ServerEntry } from '../base/entries';
import { HOSTS } from '../hosts/hosts';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { Project } from '../project/project';
import { itemsIn } from '../project/queries';
import { snapshotFile } from '../readers/servers/snapshot';
import { plural } from '../base/text/format';
import { sumFigure } from './figures';

export function toolsOfServer({ entry }: Item<ServerEntry>, project: Project): Item[] {
  return itemsIn(project, snapshotFile(entry.name)).filter(isTool);
}

/** Never 0 for a server that has no snapshot. */
export function serverSummary(server: Item<ServerEntry>, project: Project): string[] {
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

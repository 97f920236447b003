import type { ServerEntry } from '../base/entries';
import { plural } from '../base/text/format';
import { HOSTS } from '../hosts/hosts';
import { sumFigure } from '../ledger/figures';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import { itemsIn } from '../project/queries';
import type { ProjectView } from '../project/view';
import { snapshotFileOf } from '../readers/servers/snapshot';

export function toolsOfServer({ entry }: Item<ServerEntry>, project: ProjectView): Item[] {
  return itemsIn(project, snapshotFileOf(entry, project.files)).filter(isTool);
}

/** Never 0 for a server that has no snapshot. */
export function serverSummary(server: Item<ServerEntry>, project: ProjectView): string[] {
  if (server.entry.state === 'unmeasured') return ['not measured'];
  const tools = toolsOfServer(server, project);
  const all = [server, ...tools];
  const { title } = HOSTS[project.config.host];
  return [
    plural(tools.length, 'tool'),
    `${sumFigure(all, ({ tokens }) => tokens)} tokens with all of them loaded`,
    server.load === 'optional'
      ? `not loaded by ${title}`
      : `${title} sends ${sumFigure(all, ({ resident }) => resident.tokens)} on every turn`,
    ...(server.entry.state === 'stale' ? ['changed since measured'] : []),
  ];
}

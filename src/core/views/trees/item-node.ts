import type { Kind } from '../../base/entries';
import { canLoad } from '../../fixes/defer';
import { billOf, frequencyOf } from '../../ledger/frequency';
import { isKind } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import { heaviestFirst } from '../../ledger/ledger';
import { rungOf, RUNGS } from '../../ledger/rungs';
import { canDefer, isCold } from '../../ledger/savings';
import type { ProjectView } from '../../project/view';
import { whole } from '../../base/text/format';
import { frequencyText, itemFigure } from '../../ledger/figures';
import { serverSummary, toolsOfServer } from '../servers';
import { joined } from '../wording';
import type { Node } from './node';

export const ICONS: Record<Kind, string> = {
  tool: 'tools',
  skill: 'mortar-board',
  command: 'terminal',
  agent: 'hubot',
  instructions: 'book',
  'memory-index': 'list-ordered',
  fact: 'note',
  runbook: 'checklist',
  artifact: 'package',
  prompt: 'comment',
  server: 'server',
};

export function itemNodes(items: Item[], project: ProjectView): Node[] {
  return heaviestFirst(items).map((item) => itemNode(item, project));
}

function itemNode(item: Item, project: ProjectView): Node {
  const { entry, load } = item;
  const common = { key: item.id, icon: ICONS[entry.kind], item };
  if (isKind('server')(item)) {
    const tools = toolsOfServer(item, project);
    return {
      ...common,
      label: entry.name,
      description: joined(...serverSummary(item, project)),
      tooltip: [item.id, item.entry.target, ...(entry.notes ?? [])],
      tone: item.entry.state === 'stale' ? 'warning' : undefined,
      action: 'measure',
      children: tools.length > 0 ? () => itemNodes(tools, project) : undefined,
    };
  }
  const [rung, frequency, cold] = [rungOf(item), frequencyOf(item, project), isCold(item, project)];
  const sent = item.resident.tokens > 0 ? itemFigure(item, item.resident.tokens) : '0';
  const inFull =
    item.tokens > item.resident.tokens &&
    (load === 'always'
      ? `${itemFigure(item, item.body.tokens)} on use`
      : `${itemFigure(item)} in full`);
  return {
    ...common,
    label: entry.kind === 'instructions' || entry.kind === 'memory-index' ? entry.file : entry.name,
    description: joined(
      sent,
      load !== 'always' && load,
      inFull,
      cold && 'cold',
      rung && `rung ${rung}`,
    ),
    tooltip: [
      item.id,
      `${sent} tokens on every turn, ${itemFigure(item)} in full.`,
      ...(rung
        ? [
            `Bill: ${whole(billOf(item, frequency))} (${frequencyText(frequency)}). Rung ${rung}: ${RUNGS[rung]}.`,
          ]
        : []),
      ...(entry.notes ?? []),
    ],
    tone: cold ? 'warning' : undefined,
    action: canDefer(item) ? 'defer' : canLoad(item) ? 'load' : undefined,
  };
}

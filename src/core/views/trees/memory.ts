import type { MemoryEntry } from '../../base/entries';
import { skippingFailures } from '../../base/files';
import type { Item } from '../../ledger/item';
import { heaviestFirst } from '../../ledger/ledger';
import { summariseEvents } from '../../memory/events';
import type { Returns } from '../../memory/events';
import { STORE } from '../../memory/layout';
import type { ProjectView } from '../../project/view';
import { plural, whole } from '../../base/text/format';
import { costsOf } from '../costs';
import { figure, itemFigure, percent } from '../../ledger/figures';
import { isMemory, STATUS_TEXT, storesOf } from '../memory';
import type { Store } from '../memory';
import { joined } from '../wording';
import { ICONS } from './item-node';
import type { Node } from './node';

export function memoryTree(project: ProjectView): Node[] {
  const stores = storesOf(project.shown);
  return stores.flatMap((store): Node[] => {
    const rows = (): Node[] => [
      ...storeNodes(store, project),
      ...(store.folder === STORE ? eventNodes(project) : []),
    ];
    if (store === stores[0] && !store.personal) return rows();
    const label = store.personal ? 'Your own memory' : store.folder || '(project root)';
    const description = joined(
      `index ${whole(store.account.index)}`,
      store.personal && 'never gated',
    );
    return [
      {
        key: `store ${store.folder}`,
        label,
        description,
        icon: store.personal ? 'account' : 'database',
        children: rows,
      },
    ];
  });
}

function storeNodes(
  { items, index, account, indexInFoundryTokens, folder }: Store,
  project: ProjectView,
): Node[] {
  const count = (tokens: number): string => figure(tokens, project.shown.model.estimated);
  const corpus = (
    kind: MemoryEntry['kind'],
    label: string,
    tokens: number,
    counted?: number,
  ): Node[] => {
    const members = items.filter(({ entry }) => entry.kind === kind);
    if (members.length === 0 && folder !== STORE) return [];
    const description = joined(count(tokens), plural(counted ?? members.length, kind));
    const children = (): Node[] => heaviestFirst(members).filter(isMemory).map(memberNode);
    return [
      {
        key: kind,
        label,
        icon: ICONS[kind],
        description,
        children: members.length > 0 ? children : undefined,
      },
    ];
  };
  const budgeted = account.budget > 0;
  const sameUnit = indexInFoundryTokens === account.index;
  const ofBudget = ` of ${whole(account.budget)} budget`;
  const indexNode: Node = {
    key: 'index',
    label: 'Index',
    icon: ICONS['memory-index'],
    item: index,
    description: joined(
      count(account.index) + (budgeted && sameUnit ? ofBudget : ''),
      budgeted && !sameUnit && `${percent(indexInFoundryTokens, account.budget)} of budget`,
      account.eager > 0 && `${percent(account.index, account.eager)} of the corpus`,
    ),
    tooltip: [
      index?.entry.file ?? '',
      ...(budgeted
        ? [`${whole(indexInFoundryTokens)}${ofBudget}, in characters ÷ 4 as Foundry counts.`]
        : []),
    ],
    tone: budgeted && indexInFoundryTokens > account.budget ? 'warning' : undefined,
  };
  const eager = {
    label: 'Eager cost',
    icon: 'flame',
    tooltip: ['What loading all of it in every session would cost.'],
  };
  const saving = {
    label: 'Saving',
    icon: 'arrow-down',
    tooltip: ['The eager cost less the index.'],
  };
  return [
    indexNode,
    ...corpus('fact', 'Facts', account.facts, account.factCount),
    ...corpus('runbook', 'Runbooks', account.runbooks),
    ...corpus('artifact', 'Blackboard', account.blackboard),
    { key: 'eager', ...eager, description: count(account.eager) },
    {
      key: 'saving',
      ...saving,
      description: `${count(account.saving)} (${account.savingPercent}%)`,
    },
  ];
}

function memberNode(item: Item<MemoryEntry>): Node {
  const { name, kind, status, text, summary, notes = [], file } = item.entry;
  const title = kind === 'fact' && item.entry.store === STORE && text.split('\n', 1)[0];
  return {
    key: item.id,
    label: name,
    icon: ICONS[kind],
    description: joined(itemFigure(item), status && STATUS_TEXT[status], title),
    tooltip: [file, ...(summary ? [summary] : []), ...notes],
    item,
  };
}

function eventNodes(project: ProjectView): Node[] {
  const events = summariseEvents(skippingFailures(project.files));
  const returnsRow = ({ count, p80, over }: Returns): Pick<Node, 'description' | 'tone'> => ({
    description: joined(
      whole(count),
      `p80 ${whole(p80)}`,
      `${whole(over)} over ${whole(events.limit)}`,
    ),
    tone: over > 0 ? 'warning' : undefined,
  });
  const returns: Node = {
    key: 'returns',
    label: 'Subagent returns',
    icon: 'shield',
    ...returnsRow(events.returns),
    tooltip: ['Sizes are in characters ÷ 4. Four in five returns are p80 or smaller.'],
    children: () =>
      events.agents.map((row) => ({
        key: row.agent,
        label: row.agent,
        icon: ICONS.agent,
        ...returnsRow(row),
      })),
  };
  const kinds: Node = {
    key: 'events',
    label: 'Events',
    icon: 'pulse',
    description: whole(events.kinds.reduce((sum, { count }) => sum + count, 0)),
    children: () =>
      events.kinds.map(({ kind, count }) => ({
        key: kind,
        label: kind,
        description: whole(count),
      })),
  };
  const costs: Node = {
    key: 'costs',
    label: 'Where the cost goes',
    icon: 'graph',
    children: () =>
      costsOf(project, events).map(({ area, title, tokens, basis }) => ({
        key: area,
        label: title,
        description: tokens === undefined ? 'not measured' : `about ${whole(tokens)} a turn`,
        tooltip: [basis],
      })),
  };
  return [
    ...(events.returns.count > 0 ? [returns] : []),
    ...(events.kinds.length > 0 ? [kinds] : []),
    costs,
  ];
}

import type { MemoryEntry } from '../../base/entries';
import { nameOf } from '../../base/paths';
import { skippingFailures } from '../../base/files';
import type { Item } from '../../ledger/item';
import { heaviestFirst } from '../../ledger/ledger';
import { summariseEvents } from '../../memory/events';
import type { Returns } from '../../memory/events';
import { nonFacts } from '../../memory/facts';
import { STORE } from '../../memory/layout';
import type { ProjectView } from '../../project/view';
import { plural, whole } from '../../base/text/format';
import { costsOf } from '../costs';
import { figure, itemFigure, percent } from '../../ledger/figures';
import { isMemory, NO_SAVING_YET, savingText, STATUS_TEXT, storesOf } from '../memory';
import type { Store } from '../memory';
import { joined } from '../wording';
import { ICONS } from './item-node';
import type { Node } from './node';

const GROUP_TOOLTIPS: Partial<Record<MemoryEntry['kind'], string>> = {
  fact: 'What the project wants remembered. An agent reads a fact only when it needs it.',
  runbook: 'Step-by-step procedures, which a matching prompt points the agent to.',
  artifact: 'Results that agents hand to each other as files, and read by their summary.',
};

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
      `index of ${plural(store.account.index, 'token')}`,
      store.personal && 'in no budget',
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
  const { estimated } = project.shown.model;
  const count = (tokens: number): string => `${figure(tokens, estimated)} tokens`;
  const group = (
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
        tooltip: [GROUP_TOOLTIPS[kind] ?? ''],
        children: members.length > 0 ? children : undefined,
      },
    ];
  };
  const budgeted = account.budget > 0;
  const indexNode: Node = {
    key: 'index',
    label: 'Index',
    icon: ICONS['memory-index'],
    item: index,
    description: joined(
      count(account.index),
      budgeted && `${percent(indexInFoundryTokens, account.budget)} of its budget`,
    ),
    tooltip: [
      index?.entry.file ?? '',
      index?.load === 'always'
        ? 'The only part of this memory that is sent on every turn.'
        : 'It is not sent on every turn.',
      ...(budgeted
        ? [
            `The budget counts 4 characters as a token: ${whole(indexInFoundryTokens)} of ${whole(account.budget)}.`,
          ]
        : []),
    ],
    tone: budgeted && indexInFoundryTokens > account.budget ? 'warning' : undefined,
  };
  const saving: Node = {
    key: 'saving',
    label: 'Saving',
    icon: 'arrow-down',
    description: savingText(account, estimated),
    tooltip: [
      account.saving > 0
        ? `Loading all of it would send ${count(account.eager)} on every turn. The index sends ${count(account.index)}.`
        : NO_SAVING_YET,
    ],
  };
  return [
    indexNode,
    ...group('fact', 'Facts', account.facts, account.factCount),
    ...(folder === STORE ? nonFactNodes(project) : []),
    ...group('runbook', 'Runbooks', account.runbooks),
    ...group('artifact', 'Blackboard', account.blackboard),
    { key: 'eager', label: 'If all were loaded', icon: 'flame', description: count(account.eager) },
    saving,
  ];
}

function nonFactNodes({ files, context }: ProjectView): Node[] {
  return nonFacts(skippingFailures(files), context.today).map(({ file, reason }) => ({
    key: file,
    label: nameOf(file),
    description: `not a fact: ${reason}`,
    tooltip: [`${file} is not read as a fact: ${reason}.`],
    icon: 'warning',
    tone: 'warning',
  }));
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
  const returnsRow = ({
    count,
    p80,
    over,
  }: Returns): Pick<Node, 'description' | 'tooltip' | 'tone'> => ({
    description: joined(`${whole(count)} logged`, `${whole(over)} too long`),
    tooltip: [
      `Four in five took ${plural(p80, 'token')} or fewer, at 4 characters a token. The limit is ${whole(events.limit)}.`,
    ],
    tone: over > 0 ? 'warning' : undefined,
  });
  const returns: Node = {
    key: 'returns',
    label: 'Subagent replies',
    icon: 'shield',
    ...returnsRow(events.returns),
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
    label: 'Logged events',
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
    label: 'Where tokens go',
    icon: 'graph',
    children: () =>
      costsOf(project, events).map(({ area, title, tokens, basis }) => ({
        key: area,
        label: title,
        description:
          tokens === undefined ? 'not measured' : `about ${plural(tokens, 'token')} a turn`,
        tooltip: [basis],
      })),
  };
  return [
    ...(events.returns.count > 0 ? [returns] : []),
    ...(events.kinds.length > 0 ? [kinds] : []),
    costs,
  ];
}

import type { MemoryEntry } from '../../base/entries';
import { nameOf } from '../../base/paths';
import { skippingFailures } from '../../base/files';
import type { Item } from '../../ledger/item';
import { heaviestFirst } from '../../ledger/ledger';
import { summariseEvents } from '../../memory/events';
import type { Returns } from '../../memory/events';
import { readFacts } from '../../memory/facts';
import { STORE } from '../../memory/layout';
import type { ProjectView } from '../../project/view';
import { plural, whole } from '../../base/text/format';
import { figure, itemFigure } from '../../ledger/figures';
import { isMemory, limitText, NO_SAVING_YET, STATUS_TEXT, storesOf } from '../memory';
import type { Store } from '../memory';
import { joined } from '../wording';
import { ICONS, placeOf } from './item-node';
import type { Node } from './node';
import { present } from '../lists';

const GROUPS = {
  fact: [
    'Facts',
    'What the project wants remembered. An agent reads a fact only when it needs it.',
  ],
  runbook: ['Runbooks', 'Step-by-step procedures, which a matching prompt points the agent to.'],
  artifact: [
    'Shared results',
    'Files on the blackboard, which agents hand to each other. An agent reads the summary first.',
  ],
} as const;

/** The first of the project's stores is spread out, and each other one is a row. */
export function memoryTree(project: ProjectView): Node[] {
  return storesOf(project.shown).flatMap((store, at) => {
    const { folder, personal, account } = store;
    if (at === 0 && !personal) return storeNodes(store, project);
    return {
      key: `store ${folder}`,
      label: personal ? 'Your own memory' : folder || '(project root)',
      figure: figure(account.index, project.shown.model.estimated),
      description: personal ? "its index, outside the project's budget" : 'its index',
      icon: personal ? 'account' : 'database',
      children: () => storeNodes(store, project),
    };
  });
}

function storeNodes(store: Store, project: ProjectView): Node[] {
  const { items, index, account, indexInFoundryTokens: size, folder } = store;
  const { budget, eager, saving } = account;
  const { estimated } = project.shown.model;
  const count = (tokens: number): string => figure(tokens, estimated);
  const group = (kind: keyof typeof GROUPS, tokens: number): Node | false => {
    const members = items.filter(({ entry }) => entry.kind === kind);
    if (members.length === 0) return false;
    const [label, meaning] = GROUPS[kind];
    const children = (): Node[] => heaviestFirst(members).filter(isMemory).map(memberNode);
    return {
      label,
      icon: ICONS[kind],
      figure: count(tokens),
      description: 'read on demand',
      tooltip: [meaning],
      children,
    };
  };
  const isTooLong = budget > 0 && size > budget;
  const comparison = `Loading all of it would send ${count(eager)} tokens on every turn. The index sends ${count(account.index)}.`;
  return present<Node>(
    {
      label: 'Index',
      icon: ICONS['memory-index'],
      item: index,
      figure: count(account.index),
      description: isTooLong
        ? 'over its size limit'
        : index?.load === 'always'
          ? 'on every turn'
          : 'read on demand',
      tooltip: present(
        'One line for each thing that is remembered, so that the agent reads only what it needs.',
        limitText(store),
        index && placeOf(index),
      ),
      tone: isTooLong ? 'warning' : undefined,
    },
    group('fact', account.facts),
    ...(folder === STORE ? nonFactNodes(project) : []),
    group('runbook', account.runbooks),
    group('artifact', account.blackboard),
    {
      label: 'Saved by the index',
      icon: 'arrow-down',
      figure: count(Math.max(0, saving)),
      description: saving > 0 ? `${account.savingPercent}% of all memory` : 'nothing yet',
      tooltip: [saving > 0 ? comparison : NO_SAVING_YET],
    },
    folder === STORE && repliesNode(project),
  );
}

function nonFactNodes({ files, context }: ProjectView): Node[] {
  const nodes: Node[] = [];
  readFacts(skippingFailures(files), context.today, (file, reason) => {
    const [label, description] = [nameOf(file), `not a fact: ${reason}`];
    const tooltip = [`${file} is not read as a fact: ${reason}.`];
    nodes.push({ key: file, label, description, tooltip, icon: 'warning', tone: 'warning' });
  });
  return nodes;
}

function memberNode(item: Item<MemoryEntry>): Node {
  const { name, kind, status, text, notes = [] } = item.entry;
  const title = kind === 'fact' && item.entry.store === STORE && text.split('\n', 1)[0];
  return {
    key: item.id,
    label: name,
    icon: ICONS[kind],
    figure: itemFigure(item),
    description: joined(status && STATUS_TEXT[status], title),
    tooltip: [placeOf(item), ...notes],
    item,
  };
}

function repliesNode({ files }: ProjectView): Node | undefined {
  const { returns, agents, limit } = summariseEvents(skippingFailures(files));
  if (returns.count === 0) return undefined;
  const returnsNode = (label: string, { count, p80, over }: Returns): Node => ({
    label,
    icon: ICONS.agent,
    description: joined(`${whole(count)} logged`, `${whole(over)} too long`),
    tooltip: [
      `Four in five replies took about ${plural(p80, 'token')} or fewer. The limit is ${whole(limit)}.`,
    ],
    tone: over > 0 ? 'warning' : undefined,
  });
  return {
    ...returnsNode('Subagent replies', returns),
    icon: 'shield',
    children: () => agents.map((row) => returnsNode(row.agent, row)),
  };
}

import { isPinned, SLICES } from '../../config/config';
import type { Budget, Slice } from '../../config/config';
import { isKind } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import { MultiMap } from '../../base/multi-map';
import { gatesOf } from '../../ledger/ratchet';
import type { ProjectView } from '../../project/view';
import { compareText, plural, whole } from '../../base/text/format';
import { figure, floorFigure, percent, sumFigure } from '../../ledger/figures';
import { FLOOR_CAVEAT, joined, overheadText, verdictText } from '../wording';
import { ICONS, itemNodes } from './item-node';
import type { Node } from './node';

const SLICE_ROWS: Record<Slice, { label: string; icon: string }> = {
  tools: { label: 'Tools', icon: ICONS.tool },
  skills: { label: 'Skills', icon: ICONS.skill },
  agents: { label: 'Agents', icon: ICONS.agent },
  instructions: { label: 'Instructions', icon: ICONS.instructions },
  memory: { label: 'Memory', icon: ICONS['memory-index'] },
};

/** The corpus of a memory has its own tree. */
const isListedHere = (item: Item): boolean => !isKind('fact', 'runbook', 'artifact')(item);

/** Slices, heaviest first, then what is beside the floor. */
export function floorTree(project: ProjectView): Node[] {
  const { tally } = project.shown;
  const items = project.shown.items().filter(isListedHere);
  const of = (account: Item['account']): Item[] => items.filter((item) => item.account === account);
  const slices = SLICES.filter((slice) => of(slice).length > 0)
    .sort((a, b) => tally.accounts[b].tokens - tally.accounts[a].tokens)
    .map((slice, at): Node => {
      const members = of(slice);
      const gate = gateOf(slice, project);
      return {
        key: slice,
        ...SLICE_ROWS[slice],
        description: joined(
          sumFigure(members, (item) => item.floorTokens),
          percent(tally.accounts[slice].tokens, tally.floor),
          plural(members.length, 'item'),
          gate.text,
        ),
        tone: gate.tone,
        expanded: at === 0 && members.length <= 20,
        children: () => itemNodes(members, project),
      };
    });
  return [
    ...slices,
    ...overheadNode(project),
    totalNode(project),
    ...routingNode(of('agents'), project),
    ...packagesNode(items, project),
    ...serversNode(of('servers'), project),
    ...personalNode(of('personal'), project),
  ];
}

export function gateOf(
  name: Budget,
  { ledger, config, backlog }: ProjectView,
): { text?: string; tone?: Node['tone'] } {
  const gate =
    backlog === undefined && gatesOf(ledger.tally, config).find((each) => each.name === name);
  if (!gate) return {};
  const tone = ({ exceeded: 'error', stale: 'warning', pass: undefined } as const)[gate.verdict];
  return { text: `budget ${whole(gate.budget)}: ${verdictText(gate)}`, tone };
}

function overheadNode({ shown: { tally } }: ProjectView): Node[] {
  const { overhead } = tally;
  if (overhead.tokens === 0) return [];
  const description = joined(
    whole(overhead.tokens),
    percent(overhead.tokens, tally.floor),
    overheadText(overhead),
  );
  const tooltip = [`Charged once, however many tools there are: ${overheadText(overhead)}.`];
  return [{ key: 'overhead', label: 'Overhead', icon: 'layers', description, tooltip }];
}

function totalNode(project: ProjectView): Node {
  const { text, tone } = gateOf('floor', project);
  const description = joined(
    floorFigure(project.shown.tally),
    isPinned(project.config) ? text : 'no budget yet',
  );
  return {
    key: 'total',
    label: 'Total',
    icon: 'dashboard',
    description,
    tone,
    tooltip: [FLOOR_CAVEAT],
  };
}

function routingNode(agents: Item[], project: ProjectView): Node[] {
  const routes = new MultiMap<Item>();
  for (const agent of agents.filter(isKind('agent'))) {
    const { model, effort = agent.entry.routing['reasoning-effort'] } = agent.entry.routing;
    routes.add(`${model?.text ?? 'no model'} / ${effort?.text ?? 'no effort'}`, agent);
  }
  if (routes.size === 0) return [];
  const children = (): Node[] =>
    [...routes.keys()].sort(compareText).map((route) => ({
      key: route,
      label: route,
      description: plural(routes.get(route).size, 'agent'),
      children: () => itemNodes([...routes.get(route)], project),
    }));
  return [
    {
      key: 'routing',
      label: 'Routing',
      icon: 'type-hierarchy-sub',
      description: 'agents by model and effort',
      children,
    },
  ];
}

function packagesNode(items: Item[], project: ProjectView): Node[] {
  const { packages, model } = project.shown;
  if (packages.size < 2) return [];
  const children = (): Node[] =>
    [...packages]
      .sort(
        ([a, one], [b, other]) =>
          other.floor - one.floor || other.ifEnabled - one.ifEnabled || compareText(a, b),
      )
      .map(([folder, tally]) => ({
        key: folder,
        label: folder || '(project root)',
        description: joined(
          floorFigure(tally),
          tally.ifEnabled > 0 && `${figure(tally.ifEnabled, model.estimated)} more if enabled`,
        ),
        icon: 'package',
        children: () =>
          itemNodes(
            items.filter((item) => item.onFloor && item.placed.packageFolder === folder),
            project,
          ),
      }));
  const description = `${whole(packages.size)}, each as a floor of its own`;
  return [{ key: 'packages', label: 'Packages', icon: 'folder-library', description, children }];
}

function serversNode(items: Item[], project: ProjectView): Node[] {
  const servers = items.filter(isKind('server'));
  if (servers.length === 0) return [];
  const { unmeasured } = project.shown.tally;
  const { text, tone } = gateOf('servers', project);
  const measured = servers.some(({ entry }) => entry.state !== 'unmeasured');
  const description = joined(
    measured && `${sumFigure(items, ({ resident }) => resident.tokens)} beside the floor`,
    unmeasured > 0 && `${whole(unmeasured)} unmeasured`,
    text,
  );
  return [
    {
      key: 'servers',
      label: 'Servers',
      icon: ICONS.server,
      description,
      tone,
      children: () => itemNodes(servers, project),
    },
  ];
}

function personalNode(items: Item[], project: ProjectView): Node[] {
  if (items.length === 0) return [];
  const description = joined(
    sumFigure(items, ({ resident }) => resident.tokens),
    'never gated',
  );
  return [
    {
      key: 'personal',
      label: 'Your own files',
      icon: 'account',
      description,
      children: () => itemNodes(items, project),
    },
  ];
}

import { plural } from '../../base/text/format';
import { CONFIG_FILE } from '../../config/config';
import { surfaceFigure } from '../../ledger/figures';
import type { Item } from '../../ledger/item';
import { heaviestFirst } from '../../ledger/ledger';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { configError, refused, standingOf, standingsOf } from '../surfaces/budgets';
import type { Standing } from '../surfaces/budgets';
import { surfacesOf, unsentItems } from '../surfaces/choose';
import { itemNode } from './item-node';
import type { Node } from './node';
import { surfaceNode } from './surface-node';
import { present } from '../lists';
import { SCOPES } from '../wording';

const MOST_SURFACES = 12;
/** The tree opens as many surfaces as fit this many rows, or else its only one. */
const ROOM = 14;

/** The largest surfaces and any that is refused, then the rest, the scopes, and what is on none. */
export function floorTree(project: ProjectView): Node[] {
  if (surfacesOf(project).length === 0) return [];
  const standings = standingsOf(project);
  const surfaces = surfacesOf(project).filter(({ scope }) => !scope);
  const node = (surface: Surface): Node =>
    surfaceNode(surface, project, standingOf(surface, standings));
  const refusedIds = new Set(refused(standings).map(({ id }) => id));
  const leads = ({ id, host }: Surface, at: number): boolean =>
    at < MOST_SURFACES || refusedIds.has(id) || host === project.config.host;
  const rest = surfaces.filter((surface, at) => !leads(surface, at));
  let room = ROOM - surfaces.length;
  const leading = surfaces.filter(leads).map((surface) => {
    room -= surface.rows.length + surface.overhead.length;
    return { ...node(surface), expanded: room >= 0 || surfaces.length === 1 };
  });
  return present<Node>(
    configErrorNode(project),
    ...leading,
    rest.length > 0 && {
      key: 'smaller',
      label: plural(rest.length, 'smaller floor'),
      icon: 'ellipsis',
      children: () => rest.map(node),
    },
    scopesNode(project.shown.surfaces.scopes(), refusedIds, node),
    ...standings.filter(({ surface }) => !surface).map(vanishedNode),
    unsentNode(unsentItems(project)),
  );
}

/** One folded row, however many there are. It opens where one is refused, and has that one first. */
function scopesNode(
  scopes: readonly Surface[],
  refusedIds: Set<string>,
  node: (surface: Surface) => Node,
): Node | undefined {
  const [largest] = scopes;
  if (!largest) return undefined;
  const rank = ({ id }: Surface): number => Number(!refusedIds.has(id));
  return {
    label: SCOPES.title,
    icon: 'folder',
    description: `up to ${surfaceFigure(largest)} more`,
    tooltip: [SCOPES.lead],
    expanded: refusedIds.size > 0 && scopes.some(({ id }) => refusedIds.has(id)),
    children: () => scopes.toSorted((a, b) => rank(a) - rank(b)).map(node),
  };
}

function configErrorNode(project: ProjectView): Node | undefined {
  const error = configError(project);
  if (!error) return undefined;
  const { file, message } = error;
  const label = `Error in ${file}`;
  return { label, icon: 'error', tone: 'error', tooltip: [message], file };
}

function vanishedNode({ id, text, tone }: Standing): Node {
  return { label: id, icon: 'law', description: text, tone, file: CONFIG_FILE };
}

function unsentNode(items: Item[]): Node | undefined {
  if (items.length === 0) return undefined;
  return {
    label: 'Not loaded',
    icon: 'circle-slash',
    description: plural(items.length, 'item'),
    tooltip: ['No coding agent loads these here. Point at one to see why.'],
    children: () => heaviestFirst(items).map(itemNode),
  };
}

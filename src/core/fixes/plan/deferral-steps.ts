import { compareText, plural } from '../../base/text/format';
import { originalOf, switchObstacle } from '../../ledger/deferral';
import { frequencyOf } from '../../ledger/frequency';
import type { Item } from '../../ledger/item';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { catalogFix, forBulkMove } from '../catalog';
import { canBeManual, deferFix } from '../defer';
import { namerOf } from '../named-skills';
import type { Proposal, Proposer } from './proposal';
import { isOwnTool } from './trim-steps';

/** A longer list would take long to measure, and longer to read. */
const MOST_STEPS = 16;

const POOLS = {
  catalog: {
    effect: 'moves',
    title: (tools) => `Move ${namesOf(tools, 'tool')} to the server's catalog`,
    edit: catalogFix,
  },
  defer: { effect: 'moves', title: (tools) => `Defer ${namesOf(tools, 'tool')}`, edit: deferFix },
  manual: {
    effect: 'drops',
    title: (skills) => `Make ${namesOf(skills, 'skill')} manual-only`,
    edit: deferFix,
  },
} satisfies Record<string, Pick<Proposal, 'effect' | 'title' | 'edit'>>;

/** A server's tools go to its catalog, and a request's behind the API's own tool search. */
export const deferralSteps: Proposer = (surface, project) => {
  const { ledger } = project;
  const loaded = leastUsedFirst(surface, project).filter(
    ({ item }) => isOwnTool(item) && !item.entry.alwaysLoad,
  );
  const served = loaded.flatMap(({ item, sender }) => (sender?.set.catalog ? item : []));
  const movable = new Set(forBulkMove(served, project));
  const listed = loaded.filter(({ item }) => movable.has(item));
  const switched = loaded.filter(
    ({ item, sender }) =>
      isOwnTool(item) &&
      !sender?.set.catalog &&
      originalOf(item, ledger).deferSwitch?.search &&
      !switchObstacle(item, ledger),
  );
  return [...stepsOf('catalog', listed), ...stepsOf('defer', switched)];
};

/** The model no longer hears of a manual-only skill, so that is for a person to decide. */
export const manualSteps: Proposer = (surface, project) => {
  const own = leastUsedFirst(surface, project).filter(
    ({ item }) => canBeManual(item) && item.isOwn && !namerOf(item, project),
  );
  return stepsOf('manual', own);
};

/** One row a step where there are few, and else even groups. The rows keep their order. */
function stepsOf(pool: keyof typeof POOLS, rows: SurfaceRow[]): Proposal[] {
  const size = Math.ceil(rows.length / MOST_STEPS);
  return rows.flatMap(({ name }, at) => {
    const subjects = rows.slice(at, at + size).map(({ item }) => item.id);
    return at % size === 0 ? { ...POOLS[pool], id: `${pool}:${name}`, subjects, pool } : [];
  });
}

/** "a", "a and b", "a, b and 7 more tools". */
function namesOf(items: Item[], noun: string): string {
  const names = items.map(({ entry }) => entry.name);
  const shown =
    names.length > 3 ? [...names.slice(0, 2), plural(names.length - 2, `more ${noun}`)] : names;
  return [shown.slice(0, -1).join(', '), shown.at(-1)].filter(Boolean).join(' and ');
}

/** With no usage to go by, that is the heaviest first. */
function leastUsedFirst({ rows }: Surface, project: ProjectView): SurfaceRow[] {
  return rows
    .filter(({ load }) => load === 'always')
    .map((row) => ({ ...row, calls: frequencyOf(row.item, project).value }))
    .sort((a, b) => a.calls - b.calls || b.tokens - a.tokens || compareText(a.item.id, b.item.id));
}

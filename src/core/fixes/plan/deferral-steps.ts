import { compareText, inWords, plural } from '../../base/text/format';
import { originalOf, switchObstacle } from '../../ledger/deferral';
import { frequencyOf } from '../../ledger/frequency';
import type { Item } from '../../ledger/item';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { wordsOfName } from '../../sdks/mcp/catalog-words';
import { catalogFix, forBulkMove, GIVEN_UP, withoutControlled } from '../catalog';
import { canBeManual, deferFix } from '../defer';
import { mostUsed } from '../most-used';
import { namerOf } from '../named-skills';
import type { Proposal, Proposer } from './proposal';
import { isOwnTool } from './trim-steps';

/** A longer list would take long to measure, and longer to read. */
const MOST_STEPS = 16;

const POOLS = {
  catalog: {
    effect: 'moves',
    title: (tools) => `Defer ${namesOf(tools, 'tool')} behind a search tool`,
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
  const kept = surface.kind === 'server' ? mostUsed(surface, project) : new Set();
  const served = loaded.flatMap(({ item, sender }) =>
    sender?.set.catalog && !kept.has(item) ? item : [],
  );
  const movable = new Set(forBulkMove(served, project));
  const listed = loaded.filter(({ item }) => movable.has(item));
  const switched = loaded.filter(
    ({ item, sender }) =>
      isOwnTool(item) &&
      !sender?.set.catalog &&
      originalOf(item, ledger).deferSwitch?.search &&
      !switchObstacle(item, ledger),
  );
  const others = served.filter((item) => !movable.has(item));
  const unmarked = withoutControlled(others, project);
  return [...stepsOf('catalog', listed), ...stepsOf('defer', switched), ...unmarkedSteps(unmarked)];
};

const READS = /\b(get|list|search|read|find|show|describe|fetch|count|view)\b/;
const WRITES = /\b(write|create|update|upsert|delete|remove|set|add|send|run|execute|replace)\b/;
const HINTS = {
  reading: 'By their names, they only read',
  other: 'Their names do not say whether they change data',
  writing: 'By their names, they change data',
};

/** Tools that are not marked as read-only. One prompt for call_tool would stand for them all. */
function unmarkedSteps(tools: Item[]): Proposal[] {
  const kindOf = ({ entry }: Item): string => {
    const words = wordsOfName(entry.name).join(' ');
    return WRITES.test(words) ? 'writing' : READS.test(words) ? 'reading' : 'other';
  };
  return Object.entries(HINTS).map(([kind, hint]) => ({
    id: `catalog:${kind}-tools`,
    effect: 'drops',
    subjects: tools.filter((tool) => kindOf(tool) === kind).map(({ id }) => id),
    title: (items) =>
      `Defer ${namesOf(items, 'tool')} behind a search tool, giving up their own permission prompts. ${hint}`,
    edit: async (project, items) => ({ ...(await catalogFix(project, items)), warning: GIVEN_UP }),
  }));
}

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
  const more = plural(names.length - 2, `more ${noun}`);
  return inWords(names.length > 3 ? [...names.slice(0, 2), more] : names);
}

/** With no usage to go by, that is the heaviest first. */
function leastUsedFirst({ rows }: Surface, project: ProjectView): SurfaceRow[] {
  return rows
    .filter(({ load }) => load === 'always')
    .map((row) => ({ ...row, calls: frequencyOf(row.item, project).value }))
    .sort((a, b) => a.calls - b.calls || b.tokens - a.tokens || compareText(a.item.id, b.item.id));
}

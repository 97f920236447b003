import { isPinned } from '../config/config';
import { isListed } from '../entries';
import { UserError } from '../errors/user-error';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import { canDefer } from '../ledger/savings';
import type { Project } from '../project/project';
import { itemsIn } from '../project/queries';
import { diagnose } from '../rules/diagnose';
import type { Diagnostic } from '../rules/diagnose';
import type { Offer } from '../rules/rule';
import { whole } from '../text/format';
import { overlaps } from '../text/source';
import type { Range } from '../text/source';
import { canBeManual, canLoad, deferFix, loadFix } from './defer';
import { moveSectionFixes } from './move-section';
import { serverSwitchFixes } from './server-switches';

export interface Action {
  offer: Offer;
  /** A refactoring is listed on request, and lights no bulb of its own. */
  kind: 'quickfix' | 'refactor';
  /** The diagnostics that it mends. */
  mends: Diagnostic[];
  /** The item's own fix, which comes before those that change other items too. */
  preferred?: boolean;
}

type Offering = () => Offer[] | Promise<Offer[]>;

/** Everything that can be done at a place in a file. */
export async function actionsAt(project: Project, file: string, range: Range): Promise<Action[]> {
  const actions = new Map<string, Action>();
  const add = async (
    kind: Action['kind'],
    offering: Offering,
    mends: Diagnostic[] = [],
  ): Promise<void> => {
    for (const offer of await unlessRefused(offering)) {
      const known = actions.get(offer.title)?.mends ?? [];
      actions.set(offer.title, { offer, kind, mends: [...known, ...mends] });
    }
  };

  const items = itemsIn(project, file, project.ledger).filter(({ entry }) =>
    overlaps(entry.range, range),
  );
  // A selection over many tools is no request to work out an edit for each.
  const item =
    items.findLast(({ entry }) =>
      overlaps(entry.range, { start: range.start, end: range.start }),
    ) ?? items[0];
  const atHead =
    item &&
    (!isListed(item.entry) || range.start.line < Math.max(1, item.entry.bodyRange.start.line));
  const diagnostics = diagnose(project, file).filter((found) => overlaps(found.range, range));
  const cold = diagnostics.filter(({ code }) => code === 'COLD_TOOL');
  if (item && atHead) await add('quickfix', () => savingOffers(item, project), cold);
  const [own] = actions.values();
  if (own && cold.length > 0) own.preferred = true;

  for (const diagnostic of diagnostics) {
    await add(
      'quickfix',
      async () => [...(diagnostic.fixes ?? []), ...((await diagnostic.offers?.()) ?? [])],
      [diagnostic],
    );
  }
  if (!item) return [...actions.values()];
  if (!atHead) await add('refactor', () => moveSectionFixes(item, project, range));
  if (isTool(item) && item.account === 'tools') {
    await add('refactor', () => [
      { title: 'Turn this tool into a skill', command: 'toolToSkill', ids: [item.id] },
    ]);
  }
  const isProse = item.entry.kind !== 'tool' && !isListed(item.entry) && range.start.line > 0;
  if (
    atHead &&
    !isProse &&
    !isPinned(project.config) &&
    project.ledger.counts(item) &&
    item.onFloor
  ) {
    const title = `Pin a first budget at ${whole(project.ledger.tally.floor)} tokens`;
    if (project.backlog === undefined) await add('quickfix', () => [{ title, command: 'pin' }]);
  }
  return [...actions.values()];
}

async function savingOffers(item: Item, project: Project): Promise<Offer[]> {
  if (canDefer(item) || canBeManual(item)) return [await deferFix(project, [item])];
  if (canLoad(item)) return [await loadFix(project, [item])];
  const measure: Offer[] =
    item.entry.kind === 'server'
      ? [{ title: 'Measure this server', command: 'measureServer', ids: [item.id] }]
      : [];
  return [...(await serverSwitchFixes(item, project)), ...measure];
}

/** A fix that can't be made safely is not offered. */
async function unlessRefused(offering: Offering): Promise<Offer[]> {
  try {
    return await offering();
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

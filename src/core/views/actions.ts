import { isPinned } from '../config/config';
import { isListed } from '../base/entries';
import { UserError } from '../base/errors/user-error';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';
import { itemsIn } from '../project/queries';
import { diagnose } from '../rules/diagnose';
import type { Diagnostic } from '../rules/diagnose';
import type { Offer } from '../base/problem';
import { whole } from '../base/text/format';
import { overlaps } from '../base/text/source';
import type { Range } from '../base/text/source';
import { catalogFix } from '../fixes/catalog';
import { canBeManual, canLoad, deferFix, loadFix, mendDeferralFix } from '../fixes/defer';
import { moveSectionFixes } from '../fixes/move-section';
import { serverSwitchFixes } from '../fixes/server-switches';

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
export async function actionsAt(
  project: ProjectView,
  file: string,
  range: Range,
): Promise<Action[]> {
  const actions = new Map<string, Action>();
  const add = async (offering: Offering, traits: Partial<Action> = {}): Promise<void> => {
    for (const offer of await unlessRefused(offering)) {
      const mends = [...(actions.get(offer.title)?.mends ?? []), ...(traits.mends ?? [])];
      actions.set(offer.title, { kind: 'quickfix', ...traits, offer, mends });
    }
  };

  const item = itemAt(project, file, range);
  const near = item?.entry.kind === 'tool' ? range : wholeLines(range);
  const diagnostics = diagnose(project, file).filter((found) => overlaps(found.range, near));
  const atHead = item !== undefined && isAtHead(item, range);
  if (atHead) {
    const mends = diagnostics.filter(({ code }) => code === 'COLD_TOOL');
    await add(() => savingOffers(item, project), { mends, preferred: mends.length > 0 });
  }
  for (const diagnostic of diagnostics) {
    const { code, fixes = [] } = diagnostic;
    const mend = async (): Promise<Offer[]> =>
      code === 'DEFERRAL_INVALID' ? [await mendDeferralFix(project, file)] : [];
    const offers = diagnostic.offers ?? mend;
    await add(async () => [...fixes, ...(await offers())], { mends: [diagnostic] });
  }
  if (atHead) await add(() => firstPinOffers(item, project));
  if (item) await add(() => refactorings(item, project, range), { kind: 'refactor' });
  return [...actions.values()];
}

function wholeLines({ start, end }: Range): Range {
  return { start: { ...start, character: 0 }, end: { ...end, character: Infinity } };
}

/** One item only: a selection over many tools is no request to work out an edit for each. */
function itemAt(project: ProjectView, file: string, range: Range): Item | undefined {
  const items = itemsIn(project, file, project.ledger);
  const cursor = { start: range.start, end: range.start };
  return (
    items.findLast(({ entry }) => overlaps(entry.range, cursor)) ??
    items.find(({ entry }) => overlaps(entry.range, wholeLines(range)))
  );
}

/** In prose, only the frontmatter or the first line lights the bulb. */
function isAtHead({ entry }: Item, { start }: Range): boolean {
  if (entry.kind === 'tool' || entry.kind === 'server') return true;
  return start.line === 0 || (isListed(entry) && start.line < entry.bodyRange.start.line);
}

function firstPinOffers(item: Item, { config, ledger, backlog }: ProjectView): Offer[] {
  if (isPinned(config) || backlog !== undefined || !ledger.counts(item) || !item.onFloor) return [];
  return [{ title: `Pin a first budget at ${whole(ledger.tally.floor)} tokens`, command: 'pin' }];
}

function refactorings(item: Item, project: ProjectView, range: Range): Offer[] {
  if (!isTool(item)) return isAtHead(item, range) ? [] : moveSectionFixes(item, project, range);
  const title = 'Turn this tool into a skill';
  return item.account === 'tools' ? [{ title, command: 'toolToSkill', ids: [item.id] }] : [];
}

async function savingOffers(item: Item, project: ProjectView): Promise<Offer[]> {
  if (canLoad(item, project)) return [await loadFix(project, [item])];
  if (canBeManual(item) || (isTool(item) && item.account === 'tools')) {
    const fixes = [catalogFix, deferFix].map((fix) => async () => [await fix(project, [item])]);
    return (await Promise.all(fixes.map(unlessRefused))).flat();
  }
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

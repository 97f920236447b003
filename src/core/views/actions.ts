import { CONFIG_FILE, isPinned } from '../config/config';
import { isListed } from '../base/entries';
import { unlessRefused } from '../base/errors/user-error';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';
import { itemsIn } from '../project/queries';
import { diagnose } from '../rules/diagnose';
import type { Diagnostic } from '../rules/diagnose';
import type { Code } from '../base/codes';
import type { Offer } from '../base/problem';
import { whole } from '../base/text/format';
import { overlaps } from '../base/text/source';
import type { Range } from '../base/text/source';
import { TITLES } from '../base/titles';
import { mendDeferralFix } from '../fixes/defer';
import { moveSectionFixes } from '../fixes/move-section';
import { sectionOffers } from '../fixes/plan/section-offers';
import { serverCuts } from '../fixes/server-switches';
import { inEditorWords } from './editor-words';
import { savingOffers, shortenOffers } from './saving-offers';
import { pinOffer, refused, standingsOf } from './surfaces/budgets';
import { textsIn } from './written-texts';
import { measureOffer } from './lenses/measure';

export interface Action {
  offer: Offer;
  /** A refactoring is listed on request, and lights no bulb of its own. */
  kind: 'quickfix' | 'refactor';
  /** The diagnostics that it mends. */
  mends: Diagnostic[];
  /** The item's own fix, which comes before those that change other items too. */
  preferred?: boolean;
}

/** On one of these, the fix that saves most and loses nothing comes first. */
const SIZE_CODES: Code[] = ['TOOL_TOO_LARGE', 'SKILL_TOO_LONG', 'INSTRUCTIONS_TOO_LARGE'];

type Offering = () => Offer[] | Promise<Offer[]>;

/** Everything that can be done at a place in a file. `unasked`: only the cursor has come there. */
export async function actionsAt(
  project: ProjectView,
  file: string,
  range: Range,
  unasked = false,
): Promise<Action[]> {
  const actions = new Map<string, Action>();
  const add = async (offering: Offering, traits: Partial<Action> = {}): Promise<void> => {
    for (const offer of await unlessRefused(offering)) {
      // A surface has one pin, however many diagnostics ask for it.
      const key =
        'command' in offer && offer.command === 'pin' ? `pin ${offer.surface}` : offer.title;
      const known = actions.get(key);
      const mends = [...new Set([...(known?.mends ?? []), ...(traits.mends ?? [])])];
      actions.set(key, { kind: 'quickfix', ...traits, offer, ...known, mends });
    }
  };

  const item = itemAt(project, file, range);
  const near = item?.entry.kind === 'tool' ? range : wholeLines(range);
  const diagnostics = diagnose(project, file).filter((found) => overlaps(found.range, near));
  const atHead = item !== undefined && isAtHead(item, range);
  const { safe = [], dropping = [], others = [] } = atHead ? await savingOffers(item, project) : {};
  const shorten = atHead ? shortenOffers(item, project, file, range) : [];
  const tooLarge = diagnostics.find(({ code }) => SIZE_CODES.includes(code));
  if (tooLarge) {
    const lossless = [...safe, ...(await unlessRefused(tooLarge.offers ?? (() => [])))];
    const lossy = tooLarge.code === 'TOOL_TOO_LARGE' ? [...dropping, ...shorten] : [];
    await add(() => lossless.slice(0, 1), { mends: [tooLarge], preferred: true });
    await add(() => [...lossless, ...lossy], { mends: [tooLarge] });
  }
  const repin = repinOffers(project, file, range, item);
  if (repin.length > 0) {
    // An editor lists the fixes that mend a diagnostic first.
    const mends = [file, CONFIG_FILE]
      .flatMap((path) => diagnose(project, path))
      .filter(({ code }) => code.includes('_BUDGET_'))
      .slice(0, 1);
    await add(() => repin, { mends, preferred: !tooLarge });
  }
  const cold = diagnostics.filter(({ code }) => code === 'COLD_TOOL');
  const preferred = cold.length > 0 && repin.length === 0 && !tooLarge;
  await add(() => [...safe, ...others].slice(0, 1), { mends: cold, preferred });
  await add(() => [...safe, ...others], { mends: cold });
  await add(() => dropping);
  for (const cut of item ? serverCuts(item, project) : []) await add(cut);
  for (const diagnostic of diagnostics.filter((one) => one !== tooLarge)) {
    const { code, fixes = [] } = diagnostic;
    const mend = async (): Promise<Offer[]> =>
      code === 'DEFERRAL_INVALID' ? [await mendDeferralFix(project, file)] : [];
    const offers = diagnostic.offers ?? mend;
    await add(async () => [...fixes, ...(await offers())], { mends: [diagnostic] });
    if (diagnostic.proposal) await add(() => [measureOffer(diagnostic)], { mends: [diagnostic] });
    else if (fixes.length === 0 && !diagnostic.offers)
      await add(() => namedOffers(diagnostic, [...actions.values()]), { mends: [diagnostic] });
  }
  if (atHead) await add(() => firstPinOffers(item, project));
  await add(() => shorten, { kind: 'refactor' });
  // Pricing a section's move reads the project again, which must not follow each keystroke.
  if (item && !(unasked && item.entry.kind === 'instructions'))
    await add(() => refactorings(item, project, range), { kind: 'refactor' });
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

function firstPinOffers(item: Item, project: ProjectView): Offer[] {
  if (isPinned(project.config) || !pinOffer(project, [])) return [];
  const [surface] = project.ledger.surfaces.of(item);
  if (!surface) return [];
  const title = `${TITLES.pin} to today's floor: ${whole(surface.tokens)} tokens for ${surface.title}`;
  return [{ title, command: 'pin' }];
}

/** Raising or lowering a budget, on any line whose text is sent by a surface that has left it. */
function repinOffers(project: ProjectView, file: string, range: Range, item?: Item): Offer[] {
  const standings = refused(standingsOf(project));
  if (standings.length === 0 || (item && isListed(item.entry) && !isAtHead(item, range))) return [];
  const written = textsIn(project, file, itemsIn(project, file))
    .filter((text) => overlaps(text.range, wholeLines(range)))
    .flatMap(({ uses }) => uses.map(({ tool }) => tool));
  const senders = item ? [item] : written;
  const ids = new Set(
    senders.flatMap((one) => project.ledger.surfaces.of(one)).map(({ id }) => id),
  );
  const own = standings.filter(({ id }) => ids.has(id));
  const offer = pinOffer(project, own);
  return offer ? [{ title: offer.detail, command: 'pin', surface: offer.surface }] : [];
}

/** The editor's commands that a message names, where no other fix runs them. */
function namedOffers({ message }: Diagnostic, offered: Action[]): Offer[] {
  const running = new Set(offered.map(({ offer }) => 'command' in offer && offer.command));
  return inEditorWords(message).remedies.flatMap(({ title, command, surface }) =>
    (command === 'pin' ||
      command === 'measureServer' ||
      command === 'measureAgent' ||
      command === 'measureHooks') &&
    !running.has(command)
      ? { title, command, surface }
      : [],
  );
}

async function refactorings(item: Item, project: ProjectView, range: Range): Promise<Offer[]> {
  if (item.entry.kind === 'instructions') return sectionOffers(item, project, range);
  if (!isTool(item)) return isAtHead(item, range) ? [] : moveSectionFixes(item, project, range);
  const title = TITLES.toolToSkill;
  return item.account === 'tools' ? [{ title, command: 'toolToSkill', ids: [item.id] }] : [];
}

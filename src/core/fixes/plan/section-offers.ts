import type { Offer } from '../../base/problem';
import { shortened } from '../../base/text/format';
import { overlaps } from '../../base/text/source';
import type { Range } from '../../base/text/source';
import { TITLES } from '../../base/titles';
import type { Item } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { movablePart } from '../../readers/markdown/movable-part';
import { sectionsOf, withSubsections } from '../../readers/markdown/sections';
import type { Section } from '../../readers/markdown/sections';
import { ruleFolderFor } from '../instructions/destinations';
import { isForAgentsAlone, sendersOf, sourceToEdit } from '../instructions/movable';
import { moveOf, sectionToSkill } from '../instructions/move';
import { copySteps } from './copy-steps';
import { keptFixes } from './kept-fixes';
import { fixesOf } from './plan';
import type { Proposal } from './proposal';
import { scopeSteps } from './scope-steps';
import { sectionSteps } from './section-steps';

/** How many sections a size warning offers to move. The plan has the rest. */
const SECTIONS_OFFERED = 3;
/** In characters. The cursor in a shorter section means the one around it. */
const LEAST_SECTION = 300;

/** For an instruction file that is too large: the plan comes first, so Auto Fix moves nothing. */
export async function instructionOffers(
  item: Item,
  surface: Surface,
  project: ProjectView,
): Promise<Offer[]> {
  const fixes = await keptFixes(item.id, surface, project, () => {
    const rows = surface.rows.filter((row) => row.item.id === item.id);
    const proposals = [scopeSteps, sectionSteps].flatMap((propose) =>
      propose({ ...surface, rows }, project),
    );
    return fixesOf(proposals.slice(0, SECTIONS_OFFERED), surface, project);
  });
  const title = `${TITLES.planSavings} for ${surface.title}…`;
  const plan: Offer = { title, command: 'planSavings', surface: surface.id, asks: true };
  return fixes.length > 0 ? [plan, ...fixes] : [];
}

/** For text that is in both of two files: deleting the copy that can go. */
export function copyOffers(
  files: string[],
  surface: Surface,
  project: ProjectView,
): Promise<Offer[]> {
  const rows = surface.rows.filter(({ item }) => files.includes(item.entry.file));
  return keptFixes(`copy ${files.join()}`, surface, project, () =>
    fixesOf(copySteps({ ...surface, rows }, project), surface, project),
  );
}

/** The ways to move the section of an instruction file that the cursor is in. */
export async function sectionOffers(
  item: Item,
  project: ProjectView,
  range: Range,
): Promise<Offer[]> {
  const [surface] = sendersOf(item, project);
  if (!surface || !isForAgentsAlone(item)) return [];
  const cursor = { start: range.start, end: range.start };
  const source = sourceToEdit(item, project);
  const isAtCursor = (one: Section): boolean => overlaps(one.range, cursor);
  const around = withSubsections(sectionsOf(source, surface.host))
    .filter(isAtCursor)
    .flatMap((one) => movablePart(source, one) ?? [])
    .filter(isAtCursor);
  const section = around.findLast(({ text }) => text.length >= LEAST_SECTION) ?? around[0];
  if (!section) return [];
  const { key } = section;
  const what = `Move "${shortened(section.title, 60)}"`;
  const toSkill: Proposal = {
    id: key,
    effect: 'drops',
    subjects: [item.id],
    title: () => `${what} to a skill`,
    edit: (now) => sectionToSkill(moveOf(item, key, surface.host, now)),
  };
  const toRule: Offer = {
    title: `${what} to a rule for certain paths…`,
    command: 'sectionToRule',
    ids: [item.id],
    part: key,
    asks: true,
  };
  const fixes = await fixesOf([toSkill], surface, project);
  return ruleFolderFor(item, project) ? [...fixes, toRule] : fixes;
}

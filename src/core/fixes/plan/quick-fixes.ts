import { oncePer } from '../../base/cache';
import type { Offer } from '../../base/problem';
import { shortened } from '../../base/text/format';
import { overlaps } from '../../base/text/source';
import type { Range } from '../../base/text/source';
import type { Item } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { sectionsOf, withSubsections } from '../../readers/markdown/sections';
import { ruleSurfaceOf } from '../instructions/destinations';
import { isForAgentsAlone, sendersOf, sourceToEdit } from '../instructions/movable';
import { sectionToSkill } from '../instructions/move';
import { fixesFor } from './plan';
import type { MeasuredFix } from './plan';
import type { Proposal, Proposer } from './proposal';
import { sectionSteps } from './section-steps';
import { trimSteps } from './trim-steps';

/** How many sections a size warning offers to move. The plan has the rest. */
const SECTIONS_OFFERED = 3;
/** In characters. The cursor in a shorter section means the one around it. */
const LEAST_SECTION = 300;

interface Kept {
  fixes: MeasuredFix[];
  /** The texts that their edits fit. */
  texts: [file: string, text: string][];
}

// An editor asks for fixes whenever the cursor moves, and each figure is a reading of the project.
const keptOn = oncePer<Surface, Map<string, Kept>>(() => new Map());

async function measuredOnce(
  question: string,
  proposer: Proposer,
  item: Item,
  surface: Surface | undefined,
  project: ProjectView,
): Promise<MeasuredFix[]> {
  if (!surface) return [];
  const key = `${question} ${item.id}`;
  const kept = keptOn(surface).get(key);
  if (kept?.texts.every(([file, text]) => project.source(file).text === text)) return kept.fixes;
  const fixes = await fixesFor(item, project, { proposers: [proposer], surface });
  const files = new Set(fixes.flatMap(({ changes }) => changes.map(({ file }) => file)));
  const texts = [...files].map((file): Kept['texts'][0] => [file, project.source(file).text]);
  keptOn(surface).set(key, { fixes, texts });
  return fixes;
}

/** A tool's rewrites that change nothing for the model, and the removal of its examples. */
export function trimFixes(tool: Item, project: ProjectView): Promise<MeasuredFix[]> {
  return measuredOnce('trims', trimSteps, tool, project.ledger.surfaces.of(tool)[0], project);
}

/** For an instruction file that is too large: its best moves, and then the whole plan. */
export async function instructionOffers(
  item: Item,
  surface: Surface,
  project: ProjectView,
): Promise<Offer[]> {
  const first: Proposer = (...args) => sectionSteps(...args).slice(0, SECTIONS_OFFERED);
  const fixes = await measuredOnce('best', first, item, surface, project);
  if (fixes.length === 0) return [];
  return [
    ...fixes.toSorted((a, b) => Number(Boolean(a.warning)) - Number(Boolean(b.warning))),
    {
      title: `Plan savings for ${surface.title}…`,
      command: 'planSavings',
      surface: surface.id,
      asks: true,
    },
  ];
}

/** The ways to move the section of an instruction file that the cursor is in. */
export async function sectionOffers(
  item: Item,
  project: ProjectView,
  range: Range,
): Promise<Offer[]> {
  const [surface] = item.entry.kind === 'instructions' ? sendersOf(item, project) : [];
  const host = surface?.host;
  if (!host || !isForAgentsAlone(item)) return [];
  const cursor = { start: range.start, end: range.start };
  const around = withSubsections(sectionsOf(sourceToEdit(item, project), host)).filter((one) =>
    overlaps(one.range, cursor),
  );
  const section = around.findLast(({ text }) => text.length >= LEAST_SECTION) ?? around[0];
  if (!section) return [];
  const { key } = section;
  const what = `Move "${shortened(section.title, 60)}"`;
  const toSkill: Proposal = {
    id: key,
    effect: 'moves',
    subjects: [item.id],
    title: () => `${what} to a skill`,
    edit: (now) => sectionToSkill({ item, key, host }, now),
  };
  const toRule: Offer = {
    title: `${what} to a rule for certain paths…`,
    command: 'sectionToRule',
    ids: [item.id],
    part: key,
    asks: true,
  };
  return [
    ...(await measuredOnce(`section ${key}`, () => [toSkill], item, surface, project)),
    ...(ruleSurfaceOf(item, project) ? [toRule] : []),
  ];
}

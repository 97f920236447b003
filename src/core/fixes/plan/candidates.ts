import { isListed } from '../../base/entries';
import { groupBy } from '../../base/maps';
import type { FileRange } from '../../base/text/source';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { isFixed } from '../../readers/markdown/movable-part';
import { sectionsOf } from '../../readers/markdown/sections';
import { movableAmong, sendsInstructions, sourceToEdit } from '../instructions/movable';
import { descriptionOf, WORTH_SHORTENING } from '../shorten';

/** A text that is sent on every turn, and that a person or a model could reword. */
export interface Candidate {
  kind: 'description' | 'instructions' | 'prompt';
  /** Of its tool, skill or section. */
  name: string;
  file: string;
  /** One-based. */
  line: number;
  /** What it weighs now. A rewording saves some of that. */
  tokens: number;
  text: string;
}

type Unpriced = Omit<Candidate, 'tokens'>;

/** Of each kind. */
const MOST_CANDIDATES = 20;

/** The largest first. */
export function candidatesOn(surface: Surface, project: ProjectView): Candidate[] {
  const pricer = project.ledger.pricerFor(surface.model.id);
  const longest = surface.rows
    .filter(({ item, load }) => load === 'always' && item.isOwn)
    .flatMap((row) => textsOf(row, surface, project).map((one) => ({ ...one, row })))
    .filter(({ text }) => text.length >= WORTH_SHORTENING)
    .sort((a, b) => b.text.length - a.text.length);
  const byKind = [...groupBy(longest, ({ kind }) => kind).values()];
  const kept = new Set(byKind.flatMap((own) => own.slice(0, MOST_CANDIDATES)));
  // A host may cut a text short.
  const sent = (text: string, row: SurfaceRow): number =>
    Math.min(row.tokens, pricer.text(text).tokens);
  return longest
    .filter((one) => kept.has(one))
    .map(({ row, ...one }) => ({ ...one, tokens: sent(one.text, row) }))
    .sort((a, b) => b.tokens - a.tokens);
}

function textsOf(row: SurfaceRow, { host }: Surface, project: ProjectView): Unpriced[] {
  const { entry } = row.item;
  const { name } = entry;
  if (entry.kind === 'prompt') return [textAt('prompt', name, entry)];
  if (!sendsInstructions(row)) {
    const found = descriptionOf(row.item, project);
    // Some hosts list a skill by its name alone.
    if (!found || (isListed(entry) && !entry.listing.includes(found.text.slice(0, 10)))) return [];
    return [textAt('description', name, found)];
  }
  const source = sourceToEdit(row.item, project);
  const { file } = source;
  const sections = movableAmong(sectionsOf(source, host ?? project.config.host), source);
  if (sections.length === 0 && !isFixed(source, { start: 0, end: source.text.length }))
    return [{ kind: 'instructions', name, file, line: 1, text: row.item.entry.text }];
  return sections.map(({ title, range, text }) =>
    textAt('instructions', title, { file, range, text }),
  );
}

function textAt(kind: Unpriced['kind'], name: string, at: FileRange & { text: string }): Unpriced {
  return { kind, name, file: at.file, line: at.range.start.line + 1, text: at.text };
}

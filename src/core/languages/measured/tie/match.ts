import { groupBy } from '../../../base/maps';
import { folded } from '../source/part';
import { likeness, Template } from './fit';
import type { Slot } from './passage';
import type { Sought, Target } from './targets';

/** A measured text, and where it is written. */
export interface Tie {
  target: Target;
  slot: Slot;
  template: Template;
  /** The source still gives the text that was measured. */
  unchanged: boolean;
}

interface Candidate {
  slot: Slot;
  template: Template;
  /** Those of its keys that the measured tool has. */
  known: string[];
  /** No other key stands between it and the last of those. */
  direct: boolean;
}

const ALIKE = 0.6;

/** Ties each measured text to a slot: by its words while they are the same, else by its place. */
export function matchTexts(sought: Sought, slots: Slot[]): Tie[] {
  const candidates = candidatesAmong(slots, sought);
  const ties = new Map<Target, Tie>();
  const taken = new Set<Candidate>();
  const pass = (choose: (target: Target) => Candidate | undefined): void => {
    for (const target of sought.targets) {
      const chosen = ties.has(target) ? undefined : choose(target);
      if (!chosen) continue;
      const { slot, template } = chosen;
      const unchanged = template.exactFit(target.text) !== undefined;
      ties.set(target, { target, slot, template, unchanged });
      taken.add(chosen);
    }
  };
  const byOwner = groupBy(candidates, ({ known }) => known.at(-1));
  const free = (among: Candidate[] = []): Candidate[] => among.filter((one) => !taken.has(one));
  const own = ({ keys }: Target): Candidate[] => closest(keys, byOwner.get(keys.at(-1)) ?? []);

  pass((target) => same(target, free(own(target))));
  pass((target) => same(target, free(byOwner.get(undefined))));
  pass((target) => byPlace(target, free(own(target)), sought));
  pass((target) => (free(own(target)).some(isDescription) ? undefined : same(target, candidates)));
  pass((target) => mostAlike(target, free(byOwner.get(undefined)).filter(isProse), ALIKE));
  return sought.targets.flatMap((target) => ties.get(target) ?? []);
}

function same({ text, path }: Target, all: Candidate[]): Candidate | undefined {
  // The type of a tool's arguments often repeats the tool's description in its doc comment.
  const among = all.filter(({ slot }) => path.length > 1 || !slot.documents || slot.depth === 0);
  return (
    among.find(({ template }) => template.text === text) ??
    among.find(
      ({ template, slot }) => (slot.place.label || template.holes === 0) && template.exactFit(text),
    )
  );
}

function candidatesAmong(slots: Slot[], sought: Sought): Candidate[] {
  const described = new Set(
    slots
      .filter((slot) => slot.place.label && !slot.documents)
      .map(({ place }) => place.keys.join()),
  );
  const all = slots.flatMap((slot): Candidate[] => {
    const { documents, place, pieces } = slot;
    // An explicit description takes the place of a doc comment.
    if (documents && described.has(place.keys.join())) return [];
    const keys = place.keys.map(folded);
    const known = keys.filter((key) => sought.keys.has(key));
    const direct = keys.at(-1) === known.at(-1);
    if (!direct && !place.label && /^(title|name)$/i.test(place.keys.at(-1) ?? '')) return [];
    return [{ slot, template: new Template(pieces), known, direct }];
  });
  const others = all.filter((candidate) => !isDescription(candidate));
  return [...ownDescriptions(all.filter(isDescription)), ...others];
}

/** Drops the descriptions of what a tool uses, such as its category. Those lie further from its code. */
function ownDescriptions(descriptions: Candidate[]): Candidate[] {
  const rivals = descriptions.flatMap(({ slot }) => (slot.place.keys.length === 0 ? slot : []));
  const least = rivals.reduce((depth, slot) => Math.min(depth, slot.depth), Infinity);
  const nearest = rivals.filter(({ depth }) => depth === least);
  const own = new Set(nearest.flatMap(({ pieces }) => pieces.map(({ part }) => part)));
  return descriptions.filter(
    ({ slot: { place, pieces } }) =>
      place.keys.length > 0 || place.assigned || pieces.some(({ part }) => own.has(part)),
  );
}

function isProse({ slot, template }: Candidate): boolean {
  return !slot.place.fragment && /\s/.test(template.text);
}

function isDescription({ slot, direct }: Candidate): boolean {
  return direct && slot.place.label !== undefined && !slot.place.fragment;
}

/** Of the slots under a parameter's name, those whose other keys agree best with its own. */
function closest(keys: string[], among: Candidate[]): Candidate[] {
  const scores = among.map(({ known }) => {
    let common = 0;
    while (common < keys.length && keys.at(-1 - common) === known.at(-1 - common)) common++;
    return common + Number(common === keys.length && common === known.length);
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return among.filter((_, at) => scores[at] === best);
}

function byPlace(target: Target, among: Candidate[], sought: Sought): Candidate | undefined {
  // The description of a whole schema is not the tool's.
  if (target.keys.length === 0 && target.path.length > 1) return undefined;
  const labelled = among.filter(isDescription);
  if (labelled.length > 0) {
    const written = labelled.filter(({ template }) => !template.isEmpty);
    return written.findLast(({ slot }) => slot.place.assigned) ?? mostAlike(target, written, 0);
  }
  const positional = among.filter(({ slot, direct, template: { text } }) => {
    const isWord =
      [sought.keys, sought.words].some((words) => words.has(folded(text))) ||
      folded(sought.name).endsWith(folded(text));
    return direct && !slot.place.fragment && !isWord && /\s|^\p{Lu}\p{Ll}|[^\0-~]/u.test(text);
  });
  return mostAlike(target, positional, ALIKE) ?? (target.text === '' ? undefined : positional[0]);
}

function mostAlike({ text }: Target, among: Candidate[], least: number): Candidate | undefined {
  const scores = among.map(({ template }) => likeness(template.text, text));
  const best = scores.reduce((most, score) => Math.max(most, score), least);
  return among[scores.indexOf(best)];
}

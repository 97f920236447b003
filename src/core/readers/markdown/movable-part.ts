import { FileCache } from '../../base/cache';
import { withLf } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import type { Span } from '../../syntax/list-edits';
import { markersOf } from './markers';
import type { Marker } from './markers';
import { proseOf } from './prose';
import { withSubsections, outlineOf } from './sections';
import type { Section } from './sections';

// Every way to move a section asks here what may leave the file.

/** A section cut down to what may move. Its `text` is as written, with its comments. */
export interface MovablePart extends Section {
  /** What leaves the file. The heading stays. */
  body: Span;
  /** The parts of the file that nothing is taken from. */
  fixed: Span[];
}

interface Layout {
  /** Kept sections and generated blocks. */
  fixed: Span[];
  /** What follows one of these is not plainly a part of the section above. */
  stops: Span[];
  /** Both move, or neither. */
  pairs: [Span, Span][];
  /** At the end of a section, these lead into the next. */
  separators: Span[];
  headings: Span[];
  blockStarts: number[];
}

const KEEP = /^footprint\s*:\s*keep\b/;
const GENERATED = /generated\b|\bdo(n['’]t| not) edit\b/;
/** These pairs only switch a linter off, or fold lines. */
const SWITCH = /ignore|disable|region/;

const layouts = new FileCache<Layout>();

/** From the heading down to the first thing that must stay. Undefined where that leaves nothing. */
export function movablePart(source: Source, section: Section): MovablePart | undefined {
  const { text } = source;
  const layout = layouts.get(source.file, text, () => layoutOf(source));
  const { fixed, stops, separators, headings, blockStarts } = layout;
  const start = headings.find((heading) => heading.end > section.start)?.end ?? section.end;
  if (fixed.some((span) => span.start < start && span.end > section.start)) return undefined;
  // A heading that stays needs the one above it.
  const families = section.subsections.map((one): [Span, Span] => [
    one,
    withSubsections([one]).at(-1) ?? one,
  ]);
  const pairs = [...layout.pairs, ...families];

  let { end } = section;
  const isInside = (span: Span): boolean => span.start >= start && span.start < end;
  for (;;) {
    const obstacles = [
      ...fixed,
      ...stops,
      ...pairs.filter(([open, close]) => isInside(open) !== isInside(close)).flat(),
      ...separators.filter((one) => isInside(one) && text.slice(one.end, end).trim() === ''),
    ].filter(isInside);
    if (obstacles.length === 0) break;
    const first = obstacles.reduce((least, one) => Math.min(least, one.start), end);
    const startsLine = source.positionAt(first).character === 0;
    end = startsLine ? first : (blockStarts.findLast((offset) => offset <= first) ?? start);
  }
  end = start + text.slice(start, end).trimEnd().length;
  if (end === start) return undefined;
  const [range, written] = [source.range(section.start, end), text.slice(section.start, end)];
  return { ...section, end, range, text: withLf(written), body: { start, end }, fixed };
}

/** Whether some of a span lies in a kept section or a generated block. */
export function isFixed(source: Source, { start, end }: Span): boolean {
  const { fixed } = layouts.get(source.file, source.text, () => layoutOf(source));
  return fixed.some((span) => span.start < end && span.end > start);
}

function layoutOf(source: Source): Layout {
  const { markdown, prose, offsetOf } = proseOf(source.text);
  const spanOfLines = (lines: Span): Span => {
    const start = offsetOf(lines.start);
    return { start, end: start + prose.slice(start, offsetOf(lines.end)).trimEnd().length };
  };
  const headings = markdown.headings().map(spanOfLines);
  const breaks = markdown.blocks('hr').map(spanOfLines);
  const markers = markersOf(prose);
  const pairs = markers.flatMap((open): [Marker, Marker][] =>
    open.partner && !open.closes ? [[open, open.partner]] : [],
  );
  const spanOfPair = ([{ start }, { end }]: [Marker, Marker]): Span => ({ start, end });
  const generated = pairs.filter(([open]) => isGenerated(open)).map(spanOfPair);
  const notes = markers.filter(({ isTag, partner }) => !isTag && !partner);
  const keeps = [
    ...markers.filter(({ text }) => KEEP.test(text)),
    ...notes.filter((note) => GENERATED.test(note.text) && !generated.some(around(note))),
  ];
  const anchors = pairs.filter(([open, close]) => open.text === 'a' && open.end === close.start);
  const leadsToHeading = ({ end }: Span): boolean =>
    prose.slice(end, headings.find(({ start }) => start >= end)?.start).trim() === '';
  const sections = withSubsections(outlineOf(source));
  return {
    fixed: [...generated, ...keeps.flatMap((keep) => keptBy(keep, sections, prose))],
    stops: [
      ...breaks.filter((one) => !leadsToHeading(one)),
      ...markers.filter(({ closes, partner }) => closes && !partner),
    ],
    pairs,
    separators: [...breaks, ...notes, ...anchors.map(spanOfPair)],
    headings,
    blockStarts: markdown.outerBlocks().map(({ start }) => offsetOf(start)),
  };
}

/** Tools mark their block by comments, or by a tag of their own name such as `<some-tool-rules>`. */
function isGenerated({ isTag, text }: Marker): boolean {
  return isTag ? text.includes('-') : !SWITCH.test(text);
}

/**
 * The section that a comment stands in, or the file where it stands above them all. Just before a
 * heading, it means the section that it touches, and in doubt both.
 */
function keptBy(comment: Marker, sections: Span[], prose: string): Span[] {
  const own = sections.findLast(around(comment));
  const next = sections.find(({ start }) => start >= comment.end);
  const below = prose.slice(comment.end, next?.start);
  const following = next && below.trim() === '' && { start: comment.start, end: next.end };
  if (!own) return [(KEEP.test(comment.text) && following) || { start: 0, end: prose.length }];
  if (!following) return [own];
  const above = prose.slice(prose.slice(0, comment.start).trimEnd().length, comment.start);
  const nearerNext = above.split('\n').length - below.split('\n').length;
  return nearerNext === 0 ? [own, following] : [nearerNext > 0 ? following : own];
}

function around({ start }: Span): (span: Span) => boolean {
  return (span) => span.start <= start && start < span.end;
}

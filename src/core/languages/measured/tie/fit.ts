import { diffArrays } from 'diff';
import { editBetween } from '../../../base/text/edits';
import { withoutIndentation } from '../source/literals';
import type { Piece } from '../source/texts';

/** How a text in the source becomes the text that was measured. */
export interface Fit {
  layout: Layout;
  /** What the running code put before it, in each place that we don't follow, and after it. */
  fills: string[];
}

const HOLE = '\0';

function dedented(text: string): string {
  const [first = '', ...rest] = text.split('\n');
  return [first, ...withoutIndentation(rest)].join('\n').trim();
}

/** What SDKs do to the white space of a text. */
const LAYOUTS = {
  written: (text: string) => text,
  trimmed: (text: string) => text.trim(),
  dedented,
  unwrapped: (text: string) => dedented(text).replace(/(?<!\n)\n(?!\n)[ \t]*/g, ' '),
  summary: (text: string) => dedented(text).split(/\n+(?:Args|Returns|Raises):\n/)[0] ?? '',
};
export type Layout = keyof typeof LAYOUTS;

export function isLayout(name: unknown): name is Layout {
  return typeof name === 'string' && Object.hasOwn(LAYOUTS, name);
}

/** A text as the source has it, with holes for what only running the code tells. */
export class Template {
  readonly text: string;
  readonly holes: number;
  readonly isEmpty: boolean;
  private readonly layouts: Layout[];

  constructor(pieces: Piece[]) {
    this.text = pieces
      .map(({ text }) => text ?? HOLE)
      .join('')
      .replace(/\0+/g, HOLE);
    this.holes = this.text.split(HOLE).length - 1;
    this.isEmpty = this.text === HOLE;
    const isDoc = pieces[0]?.part.kind === 'doc';
    if (isDoc) this.layouts = ['dedented', 'written', 'trimmed', 'unwrapped', 'summary'];
    else this.layouts = this.text.includes('\n') ? ['written', 'trimmed', 'dedented'] : ['written'];
  }

  /** Undefined where the fit is for another number of holes. */
  filled({ layout, fills }: Fit): string | undefined {
    const runs = this.runs(layout);
    if (fills.length !== runs.length + 1) return undefined;
    return fills.map((fill, at) => fill + (runs[at] ?? '')).join('');
  }

  /** The fit that gives just this text. With `around`, the code may also have added to its ends. */
  exactFit(measured: string, around = false): Fit | undefined {
    if (this.isEmpty) return undefined;
    for (const layout of this.layouts) {
      const runs = this.runs(layout);
      const fills: string[] = [];
      let done = 0;
      for (const [index, run] of runs.entries()) {
        const isEnd = index > 0 && index === runs.length - 1 && measured.endsWith(run);
        const at = isEnd ? measured.length - run.length : measured.indexOf(run, done);
        if (at < done) break;
        fills.push(measured.slice(done, at));
        done = at + run.length;
      }
      fills.push(measured.slice(done));
      const bare = fills[0] === '' && fills.at(-1) === '';
      if (fills.length === runs.length + 1 && (around || bare)) return { layout, fills };
    }
    return undefined;
  }

  /** For a text that was edited. It is not `sure` where an edit touches a hole. */
  nearestFit(measured: string): Fit & { sure: boolean } {
    const distance = (layout: Layout): number => differing(measured, LAYOUTS[layout](this.text));
    const layout = this.layouts.reduce((best, next) =>
      distance(next) < distance(best) ? next : best,
    );
    if (this.holes === 0) return { layout, fills: ['', ''], sure: true };
    const [before, after] = [tokensOf(measured), tokensOf(LAYOUTS[layout](this.text))];
    const changes = diffArrays(before, after, { maxEditLength: 1500 }) ?? [
      { value: before, removed: true, added: false },
      { value: after, removed: false, added: true },
    ];
    const fills = [''];
    let [sure, removed, added] = [true, '', ''];
    for (const change of [...changes, undefined]) {
      const text = change?.value.join('') ?? '';
      // A space or a short word in common is chance, and doesn't end a hole.
      const isCommon =
        !change ||
        (!change.added &&
          !change.removed &&
          (text.length > 8 || change === changes.at(-1) || change === changes[0]));
      if (!isCommon) {
        if (!change.added) removed += text;
        if (!change.removed) added += text;
        continue;
      }
      const [head = '', ...rest] = added.split(HOLE);
      const inner = removed.startsWith(head) && removed.endsWith(rest.at(-1) ?? '');
      const fill = inner
        ? removed.slice(head.length, removed.length - (rest.at(-1)?.length ?? 0))
        : removed;
      fills.push(...rest.map((_, at) => (at === 0 ? fill : '')));
      sure &&= rest.length === 0 || (inner && rest.length === 1);
      [removed, added] = ['', ''];
    }
    return { layout, fills: [...fills, ''], sure };
  }

  private runs(layout: Layout): string[] {
    return LAYOUTS[layout](this.text).split(HOLE);
  }
}

function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+|[^]/gu) ?? [];
}

/** How many characters of `text` lie between the start and the end that it shares with another. */
function differing(text: string, other: string): number {
  const [{ start, end } = { start: 0, end: 0 }] = editBetween(text, other);
  return end - start;
}

/** The share of their words that two texts have in common, from 0 to 1. */
export function likeness(a: string, b: string): number {
  const [some, others] = [a, b].map((text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu)));
  if (!some?.size || !others?.size) return 0;
  return (2 * [...some].filter((word) => others.has(word)).length) / (some.size + others.size);
}

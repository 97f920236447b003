import type { Json } from '../../base/entries';
import { ensure, groupBy } from '../../base/maps';
import { PLACEHOLDER } from '../../languages/measured/sent/lines';
import type { Found } from '../../languages/watched/inputs';
import type { SurfaceRow } from '../../ledger/surface';
import type { WatchedText } from './watched';

/** Sentences stay the same however their lines are wrapped, and what fills a template is no text. */
const BREAK = new RegExp(`[.:!?](?:\\s+|$)|${PLACEHOLDER.source}`, 'i');

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** The text that figures hold already, and follow as it is edited. */
export class CountedText {
  private readonly text: string;
  private readonly occurrences = new Map<string, number>();

  constructor(rows: readonly SurfaceRow[]) {
    this.text = rows.flatMap(liveTextsOf).map(squeezed).join('\n');
  }

  /** Whether it has a sentence of a text that is too long to be shared by chance. */
  hasPartOf({ text }: Found): boolean {
    const sentences = text.split(BREAK).map(squeezed);
    return sentences.some((sentence) => sentence.length > 20 && this.times(sentence) > 0);
  }

  times(sentence: string): number {
    return ensure(this.occurrences, sentence, () => this.text.split(sentence).length - 1);
  }
}

function liveTextsOf({ item: { entry }, definition }: SurfaceRow): string[] {
  if (entry.kind === 'tool' && entry.origin === 'snapshot') return [];
  if (definition)
    return [definition.name, definition.description, ...stringsIn(definition.inputSchema)];
  return 'text' in entry && !entry.file.startsWith('.footprint/') ? [entry.text] : [];
}

export function stringsIn(value: Json): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}

export interface Lead {
  found: Found[];
  /** What could not be followed, for people. */
  behind: string;
  counted: CountedText;
}

/** Adds up, by place, the text that no figure holds. Each counted sentence cancels one written copy. */
export function amountsOf(leads: Lead[]): Map<string, WatchedText> {
  const [seen, met] = [new Set<string>(), new Map<string, number>()];
  const pieces = leads.flatMap(({ found, behind, counted }) =>
    found.flatMap((one) => {
      if (seen.size === seen.add(`${one.source.file}\0${one.start}\0${one.text}`).size) return [];
      const left = one.text.split(BREAK).filter((written) => {
        const sentence = squeezed(written);
        met.set(sentence, (met.get(sentence) ?? 0) + 1);
        return sentence !== '' && (met.get(sentence) ?? 0) > counted.times(sentence);
      });
      return left.length > 0 ? { ...one, behind, text: left.join(' ') } : [];
    }),
  );
  const keyOf = ({ source, holder }: Found): string => source.file + (holder && `#${holder}`);
  const places = new Map<string, WatchedText>();
  for (const [key, own] of groupBy(pieces, keyOf)) {
    own.sort((a, b) => b.text.length - a.text.length);
    const [{ source, start, end, holder, behind }] = own;
    const firstLine = source.lineRange(source.positionAt(start).line);
    const range = source.range(start, Math.min(end, source.offsetAt(firstLine.end)));
    const text = own.map((piece) => piece.text).join(' ');
    const characters = squeezed(text).length;
    places.set(key, { file: source.file, holder, range, text, characters, behind });
  }
  return places;
}

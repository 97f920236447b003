import { ensure } from '../../../base/maps';
import { linesOf, PHRASE, phrasesOf, sizeOf, wordsAsWritten, wordsOf } from './lines';
import type { WrittenText } from './written';

// A large repository has millions of words, and a request thousands of texts. Comparing each with
// each takes minutes, so these go over the repository once.

/** Gives the search of a file's text for the phrases of what was sent. */
export function phraseSearch(sent: string[]) {
  const phrases = new Set(sent.flatMap((text) => phrasesOf(text)));
  const openings = new Set([...phrases].flatMap((phrase) => openingsOf(phrase.split(' '))));
  return (text: string): { shared: Set<string>; mayHoldOne: boolean } => {
    const words = wordsAsWritten(text);
    const found = new Set<string>();
    for (let start = 0; start < words.length; start++) {
      let phrase = words[start] ?? '';
      for (let end = start + 1; openings.has(phrase); phrase += ` ${words[end++] ?? ''}`)
        if (phrases.has(phrase)) found.add(phrase);
    }
    // A sent text of two or three words is reason to look, but no sign of a copy.
    const shared = [...found].filter((one) => sizeOf(one) === Math.min(PHRASE, words.length));
    const mayHoldOne = shared.length > 0 || [...found].some((one) => sizeOf(one) > 1);
    return { shared: new Set(shared), mayHoldOne };
  };
}

function openingsOf(words: string[]): string[] {
  return words.map((_, at) => words.slice(0, at + 1).join(' '));
}

/** Tells which of some names any of the texts spells, also inside a longer name. */
export class NameSearch {
  private readonly spelling: RegExp;
  /** Each distinct stretch of the characters that the names are made of. */
  private readonly stretches = new Set<string>();
  private all: string | undefined;

  constructor(private readonly names: string[]) {
    const characters = [...new Set(names.join(''))].join('');
    this.spelling = new RegExp(`[${characters.replace(/[\\\]^-]/g, '\\$&')}]+`, 'g');
  }

  add(text: string): void {
    for (const stretch of text.match(this.spelling) ?? []) this.stretches.add(stretch);
  }

  /** Ask once all texts are added. */
  has(name: string): boolean {
    if (!this.names.includes(name)) return false;
    return this.stretches.has(name) || (this.all ??= [...this.stretches].join('\0')).includes(name);
  }
}

export interface Candidate {
  file: string;
  written: WrittenText;
  order: number;
}

/** The written texts, by the first words of each run in them. */
export class WrittenIndex {
  private readonly byOpening = new Map<string, Candidate[]>();
  private size = 0;

  add(file: string, texts: WrittenText[]): void {
    for (const written of texts) {
      const candidate = { file, written, order: this.size++ };
      for (const { runs } of linesOf(written))
        for (const run of runs)
          ensure(this.byOpening, run.split(' ', PHRASE).join(' '), () => []).push(candidate);
    }
  }

  /** Those that may have a run of `least` words or more in a text, in the order that they came. */
  candidatesFor(text: string, least: number): Candidate[] {
    const words = wordsOf(text).split(' ');
    const openings = words.flatMap((_, at) =>
      openingsOf(words.slice(at, at + PHRASE)).slice(least - 1),
    );
    const found = [...new Set(openings)].flatMap((opening) => this.byOpening.get(opening) ?? []);
    return [...new Set(found)].sort((a, b) => a.order - b.order);
  }
}

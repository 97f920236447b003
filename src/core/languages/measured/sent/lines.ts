import { oncePer } from '../../../base/cache';
import { INTERPOLATION } from '../source/literals';
import type { WrittenText } from './written';

// Texts are compared by their words alone, since code escapes, indents and wraps them on the way.

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}]+/gu;
/** What template engines, format strings and shells fill in. */
export const PLACEHOLDER =
  /\{\{ ?[\w.#/>!-][^{}\n"]*\}\}|\{%.*?%\}|\{#.*?#\}|<%.*?%>|[$#]\{[^{}\n]*\}|\{\w[\w.[\]!:]*\}|\{\}|\$\([^()\n]*\)|\$[a-z_]\w*|%(?:\(\w+\))?[sdv]\b/gi;

export interface Line {
  text: string;
  /** Its words, with a space between them. */
  words: string;
  /** The same for each stretch between what may be filled in. */
  runs: string[];
  size: number;
}

export function wordsOf(text: string): string {
  return (text.match(WORD) ?? []).join(' ');
}

export function sizeOf(words: string): number {
  return words === '' ? 0 : words.split(' ').length;
}

/** This many words in a row are no chance. */
export const PHRASE = 4;

/** Of a text as it is sent, or as it is written with its escapes. */
export function wordsAsWritten(text: string): string[] {
  return text.replace(/\\[nrt]/g, ' ').match(WORD) ?? [];
}

export function phrasesOf(text: string, size = PHRASE): string[] {
  const words = wordsAsWritten(text);
  const count = Math.min(words.length, Math.max(1, words.length - size + 1));
  return Array.from({ length: count }, (_, at) => words.slice(at, at + size).join(' '));
}

export const linesOf = oncePer(({ text }: Pick<WrittenText, 'text'>): Line[] =>
  text.split('\n').map((line) => {
    const stretches = line.replace(PLACEHOLDER, INTERPOLATION).split(INTERPOLATION);
    const runs = stretches.flatMap((stretch) => wordsOf(stretch) || []);
    return { text: line, words: wordsOf(line), runs, size: sizeOf(runs.join(' ')) };
  }),
);

/** A text that was sent, less what has been traced to where it is written. */
export class SentText {
  private left: string;

  constructor(readonly text: string) {
    this.left = ` ${wordsOf(text)} `;
  }

  /** Whether it has these very words. */
  has(words: string): boolean {
    return this.left.includes(` ${words} `);
  }

  hasLine({ runs }: Line): boolean {
    return runs.every((run) => this.has(run));
  }

  /** The share of a text's words that lie in lines which it has. */
  shareOf(text: string): number {
    const lines = linesOf({ text });
    return totalSize(lines.filter((line) => this.hasLine(line))) / (totalSize(lines) || 1);
  }

  take(lines: Line[]): void {
    for (const { words, runs } of lines)
      for (const run of this.has(words) ? [words] : runs)
        this.left = this.left.replace(` ${run} `, ' - ');
  }
}

export function totalSize(lines: Line[]): number {
  return lines.reduce((sum, { size }) => sum + size, 0);
}

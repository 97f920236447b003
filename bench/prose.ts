import { Tiktoken } from 'js-tiktoken/lite';
import o200k from 'js-tiktoken/ranks/o200k_base';

export const plainTokenizer = new Tiktoken(o200k);

/** o200k's own lowercase words, commonest first. */
const WORDS = Array.from({ length: 120_000 }, (_, rank) => plainTokenizer.decode([rank]))
  .filter((token) => /^ [a-z]{2,}$/.test(token))
  .map((token) => token.trim());

/** Seeded text whose words follow Zipf's law, so that a cache is hit about as often as in life. */
export class Prose {
  constructor(private seed = 1) {}

  below(limit: number): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return Math.floor((this.seed / 2_147_483_647) * limit);
  }

  word(): string {
    return WORDS[Math.floor(WORDS.length ** (this.below(1e6) / 1e6)) - 1] ?? '';
  }

  sentence(): string {
    const words = times(6 + this.below(10), () =>
      this.below(25) === 0 ? `\`${this.word()}_${this.word()}\`` : this.word(),
    );
    return `${words.join(' ').replace(/^./, (first) => first.toUpperCase())}.`;
  }

  sentences(count: number): string {
    return times(count, () => this.sentence()).join(' ');
  }

  markdown(characters: number): string {
    let text = '';
    while (text.length < characters) {
      const list = times(4, () => `- **${this.word()}**: ${this.sentence()}`).join('\n');
      const code = `const ${this.word()} = await ${this.word()}(${this.below(1000)});`;
      text += `## ${this.word()}\n\n${this.sentences(3)}\n\n${list}\n\n\`\`\`js\n${code}\n\`\`\`\n\n`;
    }
    return text;
  }
}

export function times<Value>(count: number, make: (index: number) => Value): Value[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

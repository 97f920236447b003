import { readFileSync } from 'node:fs';
import { z } from 'zod';

const LINE = z.looseObject({
  text: z.string(),
  source: z.string().optional(),
  kind: z.string().default('text'),
});

export interface Sample {
  text: string;
  /** Texts of one source are never on both sides of a split. */
  source: string;
  kind: string;
  /** Every other numeric key of the line: a true count, by tokenizer. */
  counts: Map<string, number>;
}

export function readSamples(file: string): Sample[] {
  return new TextDecoder()
    .decode(readFileSync(file))
    .split('\n')
    .flatMap((line, index) => (line.trim() ? [parse(line, `${file}:${index + 1}`)] : []));
}

function parse(line: string, place: string): Sample {
  try {
    const { text, source = place, kind, ...rest } = LINE.parse(JSON.parse(line));
    const counts = Object.entries(rest).filter(
      (entry): entry is [string, number] => typeof entry[1] === 'number' && entry[1] > 0,
    );
    return { text, source, kind, counts: new Map(counts) };
  } catch (cause) {
    throw new Error(`${place} is not a JSON object with a "text" string.`, { cause });
  }
}

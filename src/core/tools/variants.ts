import { mayDiffer } from '../base/entries';
import type { Gap, ToolDefinition } from '../base/entries';

// A condition that can't be decided may give one tool several definitions. The largest counts.

const PICKS = ', which may pick another definition';

export const picksDefinition = (code: string): Gap => mayDiffer(code + PICKS);

export const isChoice = (cause: string): boolean => cause.endsWith(PICKS);

/** Without the choices, which hide no growth. */
export const unreadOf = (gaps: readonly Gap[] = []): Gap[] =>
  gaps.filter(({ cause }) => !isChoice(cause));

/** Of those of one size, the first. */
export function largestOf<Tool extends { definition: ToolDefinition }>(
  variants: Tool[],
): { largest?: Tool; differ: boolean } {
  const texts = variants.map(({ definition }) => JSON.stringify(definition));
  const sizes = texts.map(({ length }) => length);
  return { largest: variants[sizes.indexOf(Math.max(...sizes))], differ: new Set(texts).size > 1 };
}

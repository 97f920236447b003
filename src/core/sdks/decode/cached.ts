import { optionAt, optionsAt } from '../code-value';
import type { CodeValue, Site } from '../code-value';
import type { Call } from '../sdk';
import type { PromptText } from './prompts';

/** Something before the cache marker that differs from one request to the next. */
export interface Unstable {
  site: Site;
  /** The expression that gives the time or a random value. Absent for the order of the tools. */
  expression?: string;
}

const CLOCK =
  /\bDate\b(?:\(\)|\.now)|\b(?:utc)?now\(|\btime(?:_ns)?\(\)|uuid4?\(|\brandom\b\.?\w*\(/i;
/** It gives the day, which lasts longer than any cache. */
const DAY =
  /Date(?:String|Format)|\.(?:date|get(?:Full)?Year|getDate|getMonth)\(\)|\.(?:year|month|day)\b|split\(.T|\(0, ?10\)|^(?!.*%[HIMSTXcs]).*%[a-zA-Z]|…/;

export function hasCacheMarker(value: CodeValue): boolean {
  return optionAt(value, 'cache_control') !== undefined;
}

/** The pieces of a prompt that a cache would hold: all, unless the last marker comes earlier. */
export function cachedPrompts(call: Call, options: CodeValue, prompts: PromptText[]): PromptText[] {
  const itemsAt = (paths?: string[]): CodeValue[] =>
    optionsAt(options, paths).flatMap((list) => list.items());
  const blocks = itemsAt(['messages']).flatMap((one) =>
    one.get('role')?.scalar === 'system' ? [] : (one.get('content')?.items() ?? []),
  );
  const last = prompts.findLastIndex(({ isMarked }) => isMarked);
  const endsEarly = last >= 0 || itemsAt(call.tools).some(hasCacheMarker);
  return endsEarly && ![options, ...blocks].some(hasCacheMarker)
    ? prompts.slice(0, last + 1)
    : prompts;
}

export function unstableIn(
  call: Call,
  options: CodeValue,
  prompts: PromptText[],
): Unstable | undefined {
  const [tools] = optionsAt(options, call.tools);
  if (tools?.isUnordered && tools.items().length > 1) return { site: tools.site };
  const clockIn = ({ gaps }: PromptText): string | undefined =>
    gaps.find(({ cause }) => CLOCK.test(cause) && !DAY.test(cause))?.cause;
  const first = prompts.some(clockIn) && cachedPrompts(call, options, prompts).find(clockIn);
  return first ? { site: first.site, expression: clockIn(first) } : undefined;
}

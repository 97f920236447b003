import { ensure } from '../../../base/maps';
import { Dict, isPrimitive, List, Pattern, Unknown } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import type { Syntax } from '../syntax';
import { Schema } from './zod';

const MAX_PIECES = 5_000;
const MAX_DEPTH = 100;

/**
 * Text that is equal for two schemas only if they convert alike, found without building either.
 * Undefined where a schema holds a function whose result matters. It numbers in `causes` the code
 * that may become a gap, alike for equal texts.
 */
export function recipeOf(root: Schema, causes: Map<Syntax, number>): string | undefined {
  const pieces: string[] = [];
  // zod 3 refers back to a schema that it meets again, so sameness is part of the recipe.
  const seen = new Map<Schema, number>();
  const note = (...nodes: Syntax[]): string =>
    nodes.map((node) => ensure(causes, node, () => causes.size)).join();
  const write = (value: Value, depth: number): boolean => {
    if (pieces.length > MAX_PIECES || depth > MAX_DEPTH) return false;
    let parts: Value[] = [];
    if (isPrimitive(value))
      pieces.push(typeof value === 'string' ? `${value.length}"${value}` : `=${value}`);
    else if (value instanceof Pattern) parts = ['pattern', value.source, value.flags];
    else if (value instanceof List) parts = ['list', note(value.node), ...value.items];
    else if (value instanceof Dict)
      parts = ['dict', note(value.node, ...value.gaps), ...value.entries().flat()];
    else if (value instanceof Unknown)
      parts = ['unknown', note(...value.why), value.optional, value.least];
    else if (value instanceof Schema && seen.has(value)) pieces.push(`#${seen.get(value)}`);
    else if (value instanceof Schema && value.step) {
      seen.set(value, seen.size);
      const { name, signature, receiver } = value.step;
      const args = value.call.args.filter((_, index) => /[^ftc]/.test(signature[index] ?? ''));
      parts = [value.major, name, note(value.call.node), receiver, ...args];
    } else return false;
    if (parts.length > 0) pieces.push(`(${parts.length}`);
    return parts.every((part) => write(part, depth + 1));
  };
  return write(root, 0) ? pieces.join(' ') : undefined;
}

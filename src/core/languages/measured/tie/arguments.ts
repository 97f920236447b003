import { parametersOf } from '../source/scope';
import type { Located } from '../source/scope';
import { folded, isCall } from '../source/part';
import type { Part } from '../source/part';
import { underKey, underName } from './place';
import type { Place } from './place';
import type { ToolWalk } from './walk';
import type { Sought } from './targets';
import { DESCRIPTION, RENAMES, STRUCTURE, TOOL_NAME } from './vocabulary';

/** Calls that take a key, a value, a key, a value. */
const FILLS_MAP = /^(of|entry|put\w*|add|set|insert)$/i;

/** Where each argument, member or step stands, as the words beside it say. */
export function placesOf(walk: ToolWalk, holder: Located, place: Place, callee?: Part): Place[] {
  const { sought } = walk;
  const { kind, name, children } = holder.part;
  const wordOf = (inner: Part | undefined): string | undefined => {
    const word = walk.around.texts.wordOf(inner, holder.scope);
    return word !== undefined && isKey(word, sought) ? word : undefined;
  };
  if (kind === 'call' && FILLS_MAP.test(name) && children.length % 2 === 0) {
    return children.map((_, at) => {
      const key = at % 2 === 1 ? wordOf(children[at - 1]) : undefined;
      return key === undefined ? place : underKey(place, key, sought);
    });
  }
  if (kind === 'chain') {
    // `properties.putObject("id").put("description", …)`, or a builder's `.name("id")`.
    let current = place;
    return children.map((step) => {
      const before = current;
      const names =
        step.kind === 'call' && step.children.length === 1 && /^(put\w+|name)$/i.test(step.name);
      const key = names ? wordOf(step.children[0]) : undefined;
      if (key !== undefined) current = underKey(current, key, sought);
      return before;
    });
  }
  const named = children.find(
    (child) => child.kind === 'pair' && TOOL_NAME.test(folded(child.name)),
  );
  const first = isCall(holder.part) && children.length > 1 ? children[0] : undefined;
  const key = wordOf(named?.value ?? first);
  const isKnown = key !== undefined && place.keys.at(-1) !== key;
  const within = isKnown ? underName(place, key) : place;
  const parameters = callee ? parametersOf(callee) : [];
  return children.map((child, at) => {
    if (child === (named ?? first)) return place;
    const parameter = child.kind === 'pair' ? '' : folded(parameters[at]?.name ?? '');
    const says = DESCRIPTION.test(parameter) || STRUCTURE.test(parameter) || parameter === 'title';
    return says ? underKey({ ...within, inProperties: false }, parameter, sought) : within;
  });
}

/** Not the tool's own name, nor the name of a type. */
function isKey(word: string, sought: Sought): boolean {
  if (sought.keys.has(folded(word))) return true;
  if (/^(string|number|integer|boolean|array|object)$/.test(word)) return false;
  return /^[\w$-]+$/.test(word) && !folded(sought.name).endsWith(folded(word));
}

/** The name that a field's marks give it in the schema. */
export function renamed(walk: ToolWalk, { part, scope }: Located): string | undefined {
  const marks = part.marks?.flatMap((mark) => [mark, ...mark.children]) ?? [];
  const mark = marks.find(({ kind, name }) => kind !== 'literal' && RENAMES.test(folded(name)));
  return walk.around.texts.wordOf(mark?.value ?? mark?.children[0], scope);
}

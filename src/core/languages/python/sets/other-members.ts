import { BY_LIST_KEY, isToolMarker } from '../../../sdks/lookup';
import { pythonSdkOf } from '../../../sdks/python/lookup';
import type { BuiltInFact, Member } from '../../../tools/facts';
import { argument, externalName, is, shortName } from '../evaluate/values';
import type { Expression, Value } from '../evaluate/values';
import { fieldsOf, writtenAt } from '../facts/written';
import type { Handle } from '../facts/written';
import { optionsOfDict } from '../find/literal-tools';

// The items of a list of tools that no Python code defines.

export function unread(cause: string): Member<Handle> {
  return { kind: 'unread', cause };
}

/** The tools within a namespace, or under a key that holds nothing else. */
export function groupedTools(value: Value): Value | undefined {
  if (!is(value, 'dict') && !is(value, 'call')) return undefined;
  const get = (key: string): Value | undefined =>
    is(value, 'dict') ? value.entries.get(key) : argument(value.args, key);
  const keys = get('type') === 'namespace' ? ['tools'] : [...BY_LIST_KEY.keys()];
  return keys.map((key = '') => get(key)).find(Boolean);
}

export function builtIn(value: Value, { node, scope }: Expression): BuiltInFact<Handle> {
  const options = is(value, 'call') ? value.args : optionsOfDict(node, scope);
  const [from = ''] = externalName(value).split('.');
  const call = is(value, 'call') ? { name: shortName(value), from } : undefined;
  const handle = { node, scope, options };
  return {
    ...writtenAt(
      handle,
      fieldsOf(handle, () => true),
    ),
    kind: 'built-in',
    call,
  };
}

/** A provider's own tool, such as its web search. */
export function isBuiltIn(value: Value): boolean {
  if (is(value, 'dict') && isToolMarker([...value.entries.keys()])) return true;
  if (is(value, 'dict')) return value.entries.has('type') && !value.entries.has('description');
  return pythonSdkOf(externalName(value))?.hasBuiltInTools === true;
}

/** A tool in a JSON file, which has a reader of its own. */
export function loadedMember(value: Value): Member<Handle> | undefined {
  if (!is(value, 'dict') || value.file === undefined) return undefined;
  const name = value.entries.get('name');
  return typeof name === 'string' ? { kind: 'imported', file: value.file, name } : undefined;
}

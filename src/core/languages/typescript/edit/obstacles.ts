import type { JsonPath } from '../../../syntax/json-edit';
import type { NewMember } from '../../../sdks/sdk';
import { sdkOfPackage } from '../../../sdks/lookup';
import { POSITIONAL, SERVER_SDK } from '../../../sdks/servers';
import { Dict, leastOf } from '../evaluate/values';
import { partAt } from '../facts/written';
import type { Handle } from '../facts/written';
import { isJsonSchema } from '../find/schema-kinds';
import { argumentsOf, calleeName, propertyOf, unwrapped, valueIn, wrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { soleConstant, usesNames } from './constants';
import { importListOf, importOf } from './imports';
import { annotationOf, isSdkType, narrowTypeIn, variableOf } from './types';

// Why an edit would not be safe. Each reason ends with what the user can do.

const BY_HAND = 'Change it there by hand.';
const ADD_FIRST = 'Add the search tool to the request first.';

export function isInDefinition([key]: JsonPath, { occurrence }: Handle): boolean {
  return occurrence !== undefined && (key === 'description' || key === 'inputSchema');
}

/** `copies` is how many tools the same code makes. */
export function obstacleAt(
  handle: Handle,
  path: JsonPath,
  root: Syntax,
  copies = 1,
): string | undefined {
  const { node, holder } = handle;
  if (node.file !== root.file)
    return `The object that is sent is made in ${node.file.path}. ${BY_HAND}`;
  if (copies > 1)
    return `The same code makes several tools, so an edit would change them all. ${BY_HAND}`;
  if (node.broken) return `It has code that could not be parsed. ${BY_HAND}`;
  if (path.length === 0)
    return itemOf(node) ? undefined : `It is not written in its list. ${BY_HAND}`;
  if (isInDefinition(path, handle)) return definitionObstacle(handle, path, root);
  return holder ? optionObstacle(holder, path, root) : positionalObstacle(handle);
}

/** A value as an item of an array, or with its key as one of an object. */
export function itemOf(node: Syntax): Syntax | undefined {
  const outer = wrapped(node);
  const type = outer.parent?.type;
  return type === 'array' ? outer : type === 'pair' ? outer.parent : undefined;
}

function definitionObstacle(handle: Handle, path: JsonPath, root: Syntax): string | undefined {
  const [part, parent] = [partAt(handle, path), partAt(handle, path.slice(0, -1))];
  const place = part ?? parent;
  const schema = leastOf(handle.occurrence?.parts().schema);
  const isJson = schema instanceof Dict && isJsonSchema(schema) && !schema.convertedFrom;
  const inZod = place?.inZod ?? (path[0] === 'inputSchema' && !isJson);
  if (inZod && (!part || path.at(-1) !== 'description'))
    return 'The SDK writes that part from a zod schema. Change the schema by hand.';
  const literal = part ? part.node.parent : parent?.value instanceof Dict && parent.value.node;
  if (!literal || !/^(?:object|arguments|array)$/.test(literal.type))
    return `That part is worked out by other code. ${BY_HAND}`;
  if (literal.file !== root.file) return `That part is written in ${literal.file.path}. ${BY_HAND}`;
  return part && usesNames(valueIn(soleConstant(part.node, root) ?? part.node))
    ? `That part is shared, or made of other values, which an edit would cut it off from. ${BY_HAND}`
    : undefined;
}

function optionObstacle(holder: Dict, path: JsonPath, root: Syntax): string | undefined {
  let [value, literal]: [unknown, Syntax | undefined] = [holder, holder.node];
  for (const key of path.map(String)) {
    if (!(value instanceof Dict) || literal?.type !== 'object' || value.gaps.length > 0)
      return `Part of its options comes from elsewhere. ${BY_HAND}`;
    if (!value.slots.has(key)) break;
    const property = propertyOf(literal, key);
    if (!property) return `Its ${key} is set by other code than the definition. ${BY_HAND}`;
    [value, literal] = [value.own(key), unwrapped(valueIn(property))];
  }
  const type = holder.slots.has(String(path[0])) ? undefined : annotationOf(holder.node);
  return type && !isSdkType(type, root)
    ? `Its type, ${type.excerpt}, may not allow ${path[0]}. Add it to that type first.`
    : undefined;
}

function positionalObstacle({ node, occurrence }: Handle): string | undefined {
  const isPlain =
    occurrence &&
    calleeName(node) === POSITIONAL.method &&
    argumentsOf(node).every(({ type }) => type !== 'spread_element');
  if (!isPlain) return `Its options are not written out here. ${BY_HAND}`;
  const sdk = sdkOfPackage(occurrence.receiver?.origin?.package ?? '', 'typescript');
  return sdk === SERVER_SDK ? undefined : POSITIONAL.mayLackIt;
}

export function listObstacle(list: Syntax, member: NewMember, root: Syntax): string | undefined {
  const isMap = 'call' in member && member.key !== undefined;
  if (list.file !== root.file) return `Its list is written in ${list.file.path}. ${ADD_FIRST}`;
  if (list.type !== (isMap ? 'object' : 'array') || list.broken)
    return `It is not in a plain list of tools. ${ADD_FIRST}`;
  if ('call' in member && !canImport(member, root))
    return `${importedName(member)} can't be imported from ${member.from} here. ${ADD_FIRST}`;
  if (isLookedInto(list))
    return `Other code goes through its list, and doesn't expect a search tool there. ${ADD_FIRST}`;
  const type = annotationOf(list);
  if (!type) return undefined;
  // `Api.Tool` can be widened in place, but a `Tool` that is imported by name can't.
  const narrow = narrowTypeIn(type, member)?.[0];
  const isNarrow =
    !isSdkType(type, root) || (narrow && !('widening' in member && narrow.startsWith('.')));
  return isNarrow
    ? `The type of its list, ${type.excerpt}, has no room for a search tool. ${ADD_FIRST}`
    : undefined;
}

export function importedName({ call }: { call: string }): string {
  return call.split('.', 1)[0] ?? call;
}

function canImport(member: { call: string; from: string }, root: Syntax): boolean {
  const name = importedName(member);
  const from = importOf(name, root)?.from;
  if (from) return from === member.from;
  const isTaken = new RegExp(`\\b(?:const|let|var|function) ${name}\\b`).test(root.file.text);
  return !isTaken && importListOf(member.from, root) !== undefined;
}

function isLookedInto(list: Syntax): boolean {
  const variable = variableOf(list)?.replaceAll('$', '\\$');
  const member = String.raw`(?<![\w$.])${variable}(?:\??\.(?!push\b|length\b)\w+\(|\[)`;
  const loop = String.raw`(?:\bof |Object\.\w+\()${variable}\b`;
  return variable !== undefined && new RegExp(`${member}|${loop}`).test(list.file.text);
}

import type { ShortHook } from '../../../sdks/servers';
import type { Json, JsonObject } from '../../../base/entries';
import type { Site } from '../../../sdks/code-value';
import { pythonSdkWithId } from '../../../sdks/python/lookup';
import type { JsonPath } from '../../../syntax/json-edit';
import { UNREAD } from '../../../tools/facts';
import type { Written } from '../../../tools/facts';
import { partOf } from '../evaluate/origins';
import type { Run } from '../evaluate/run';
import { argument, is, plain } from '../evaluate/values';
import type { Arguments, Expression, Value } from '../evaluate/values';
import type { PythonTool } from '../find/python-tool';
import { itemNamed } from '../syntax/items';
import { lastName } from '../syntax/node';
import type { PythonNode } from '../syntax/node';

/** The way back from a fact to its code: a call, a dict, a list or a bare decorator. */
export interface Handle extends Expression {
  options?: Arguments;
  tool?: PythonTool;
  /** Of a server. */
  shortHook?: ShortHook;
  /** What gives a server its catalog. */
  transform?: Expression;
}

/** The definition itself, handlers, and what is large and tells nothing about how a tool is sent. */
const NOT_FIELDS =
  /^(name|description)(_override)?$|schema$|^(parameters|fn|func|function|coroutine)$/i;

export function siteAt({ file, start, end }: PythonNode): Site {
  return { file: file.path, start, end };
}

export function fieldsOf(
  handle: Handle,
  keeps = (key: string) => !NOT_FIELDS.test(key),
): JsonObject {
  const fields: JsonObject = {};
  for (const [keyword, compute] of handle.options?.named ?? []) {
    const value = keeps(keyword) ? compute() : null;
    if (value === null || is(value, 'function')) continue;
    const key = keyword === keywordOf(handle, '_meta') ? '_meta' : keyword;
    fields[key] = fieldOf(value, handle.scope.run);
  }
  return fields;
}

export function writtenAt(handle: Handle, fields: JsonObject): Written<Handle> {
  return {
    handle,
    site: siteAt(handle.node),
    fields,
    siteOf(path) {
      const part = optionAt(handle, path);
      return part && siteAt(part.node);
    },
    obstacleAt: (path) => optionObstacle(handle, path),
  };
}

/** A call such as `Annotations(readOnlyHint=True)` stands for the object of its keywords. */
function fieldOf(given: Value, run: Run): Json {
  const value = plain(given);
  if (typeof value !== 'object' || value === null) return value;
  const json = run.bounded((): Json => {
    if (is(value, 'list')) return value.items.map((item) => fieldOf(item, run));
    const isRecord = is(value, 'call') && /^[A-Z]/.test(lastName(value.args.written?.node));
    const keywords = isRecord ? [...value.args.named] : undefined;
    const entries = is(value, 'dict')
      ? [...value.entries]
      : keywords?.map(([key, item]) => [key, item()] as const);
    return entries
      ? Object.fromEntries(entries.map(([key, item]) => [key, fieldOf(item, run)]))
      : UNREAD;
  });
  return json ?? UNREAD;
}

/** How a tool's maker spells a key of the wire format. */
export function keywordOf({ tool, options, scope }: Handle, key: string | number): string {
  const sdk = tool?.sdk ?? pythonSdkWithId(tool?.evidence.sdk ?? '');
  const keywords = tool?.sdk ? undefined : [...(options?.named.keys() ?? [])];
  return sdk?.keywordFor?.(String(key), scope.run, keywords) ?? String(key);
}

/** Where an option, or a value inside one, is written. */
export function optionAt(handle: Handle, [key, ...rest]: JsonPath): Expression | undefined {
  if (key === undefined) return handle;
  const keyword = keywordOf(handle, key);
  const own = itemNamed(handle.node, keyword)?.child('value');
  const option = own
    ? { node: own, scope: handle.scope }
    : handle.options?.named.get(keyword)?.written;
  return descend(option ?? partOf(handle, keyword), rest);
}

export function descend(start: Expression | undefined, path: JsonPath): Expression | undefined {
  return path.reduce<Expression | undefined>((at, step) => at && partOf(at, step), start);
}

/** An option is only edited where it is the tool's own, as other tools may share any other place. */
function optionObstacle(handle: Handle, path: JsonPath): string | undefined {
  const { node, options, tool } = handle;
  const [first] = path;
  if (first === undefined) {
    return node.parent?.type === 'list'
      ? undefined
      : 'It is not written in the list. Remove it by hand.';
  }
  if (tool?.blocked) return tool.blocked;
  const key = keywordOf(handle, first);
  const item = itemNamed(node, key);
  if (!options || options.gaps.length > 0 || (options.named.has(key) && !item)) {
    return `Some of its options come from elsewhere. Set ${key} by hand.`;
  }
  if (node.type !== 'call' && node.type !== 'dictionary' && !isBareDecorator(node, options)) {
    return `Its decorator is shared with other tools. Set ${key} by hand.`;
  }
  const value = item ? argument(options, key) : null;
  const isReadable =
    path.length > 1 ? is(value, 'dict') : typeof value !== 'object' || is(value, 'dict');
  return value === null || isReadable ? undefined : `Its ${key} is computed. Set it by hand.`;
}

function isBareDecorator(node: PythonNode, { named, positional }: Arguments): boolean {
  const isPlain = named.size === 0 && positional.length === 0;
  return node.parent?.type === 'decorator' && isPlain && /tool$/.test(lastName(node));
}

import { inSourceOrder, keptWith, lastName, opensScope, rootOf } from './node';
import type { PythonNode } from './node';

/** The nodes of one part of a file, in source order. */
interface Index {
  /** The places where a plain name is read. */
  names: PythonNode[];
  calls: PythonNode[];
  /** Each `a.b`. */
  attributes: PythonNode[];
  /** Calls, dicts, classes and decorators. */
  makers: PythonNode[];
  /** What has an index of its own, so that an edit costs only that: functions, and a module's statements. */
  parts: PythonNode[];
}

const MAKERS = new Set(['call', 'dictionary', 'class_definition', 'decorator']);

function indexOf(holder: PythonNode): Index {
  const index: Index = { names: [], calls: [], attributes: [], makers: [], parts: [] };
  if (!holder.parent) return { ...index, parts: holder.children };
  const isPart = (node: PythonNode): boolean =>
    node.type === 'function_definition' && node !== holder;
  for (const node of [holder, ...holder.descendants((inner) => !isPart(inner))]) {
    if (isPart(node)) index.parts.push(node);
    if (MAKERS.has(node.type)) index.makers.push(node);
    if (node.type === 'call') index.calls.push(node);
    if (node.role === 'attribute' && node.parent) index.attributes.push(node.parent);
    const isRead = node.type === 'identifier' && node.role !== 'name' && node.role !== 'attribute';
    if (!isRead || node.parent?.type === 'dotted_name') continue;
    if (node.role !== 'left' || node.parent?.type !== 'assignment') index.names.push(node);
  }
  return index;
}

/**
 * The nodes of a kind in `holder` that pass a test, in source order. They are kept under `name`, so
 * the test must not look outside a node's own function or top-level statement.
 */
export function select(
  kind: Exclude<keyof Index, 'parts'>,
  holder: PythonNode,
  name: string,
  test: (node: PythonNode) => unknown,
): PythonNode[] {
  const key = `${kind} ${name}`;
  const search = (part: PythonNode): PythonNode[] =>
    keptWith(part, key, () => {
      const index = keptWith(part, 'index', () => indexOf(part));
      const found = index[kind].filter(test);
      for (const inner of index.parts) for (const node of search(inner)) found.push(node);
      return found.sort(inSourceOrder);
    });
  return search(holder);
}

export function usesOf(name: string, root: PythonNode): PythonNode[] {
  return select('names', root, `of ${name}`, ({ text }) => text === name);
}

export function attributesNamed(names: string[], root: PythonNode): PythonNode[] {
  const isNamed = (node: PythonNode): boolean => names.includes(lastName(node));
  return select('attributes', root, names.join(), isNamed);
}

/** The call of which an attribute is the method. */
export function callOf({ parent, role }: PythonNode): PythonNode | undefined {
  return role === 'function' ? parent : undefined;
}

/** The `@a.b` or `@a.b(...)` that an attribute stands in. */
export function decoratorOf(attribute: PythonNode): PythonNode | undefined {
  const { parent } = callOf(attribute) ?? attribute;
  return parent?.type === 'decorator' ? parent : undefined;
}

/** The statement or call that changes an attribute. */
export function changeOf({ parent, role }: PythonNode): PythonNode | undefined {
  if (role === 'left') return parent?.type.endsWith('assignment') ? parent : undefined;
  const adds =
    role === 'object' &&
    parent?.role === 'function' &&
    /^(append|extend|insert)$/.test(lastName(parent));
  return adds ? parent.parent : undefined;
}

export function callsNamed(names: (string | undefined)[], holder: PythonNode): PythonNode[] {
  const wanted = new Set(names);
  return select('calls', holder, `of ${names.join()}`, (call) => wanted.has(calleeName(call)));
}

/** As `lastName`, and `Agent` for `Agent[Context](...)`. */
export function calleeName(call: PythonNode): string {
  const callee = call.child('function');
  return lastName(callee?.type === 'subscript' ? callee.child('value') : callee);
}

/** The name that a statement such as `a = ...`, `self.a = ...` or `with ... as a` gives a value. */
export function targetOf({ parent, role }: PythonNode): PythonNode | undefined {
  if (parent?.type === 'await') return targetOf(parent);
  if (parent?.type === 'as_pattern') return parent.child('alias');
  return parent?.type === 'assignment' && role === 'right' ? parent.child('left') : undefined;
}

/** Where a value goes: its own place, or each use of the name that it is given. */
export function destinationsOf(node: PythonNode, usesIn = usesOf): PythonNode[] {
  const decorated = node.parent?.type === 'decorator' ? node.parent.parent : undefined;
  const name = decorated?.child('definition')?.child('name') ?? targetOf(node);
  if (name?.type !== 'identifier') return [node];
  const within = [...node.ancestors()].find(opensScope);
  const uses = usesIn(name.text, rootOf(node));
  return within?.type === 'function_definition' ? uses.filter((use) => within.contains(use)) : uses;
}

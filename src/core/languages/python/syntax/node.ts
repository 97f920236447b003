import { oncePer } from '../../../base/cache';
import { ensure } from '../../../base/maps';

export interface ParsedFile {
  path: string;
  text: string;
  /** The first node with a syntax error. */
  error?: PythonNode;
}

/**
 * A node of the syntax tree, copied out of WebAssembly memory so that it can be cached. An edit
 * replaces a top-level statement or an inner function, and gives each node above that a new list of
 * children. All other nodes only move.
 */
export class PythonNode {
  children: PythonNode[] = [];
  /** It holds a syntax error. */
  broken = false;

  constructor(
    readonly type: string,
    /** What it is to its parent, such as `name` or `body`. */
    readonly role: string | undefined,
    public start: number,
    public end: number,
    public parent: PythonNode | undefined,
    readonly file: ParsedFile,
  ) {}

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  /** Its text on one short line, for a hover. */
  get label(): string {
    const text = this.text.slice(0, 400).replace(/\s{2,}|[^\S ]/g, ' ');
    return text.length > 80 ? `${text.slice(0, 79).replace(/[\ud800-\udbff]$/, '')}…` : text;
  }

  child(role: string): PythonNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  all(role: string): PythonNode[] {
    return this.children.filter((child) => child.role === role);
  }

  contains(other: PythonNode): boolean {
    return this.file === other.file && this.start <= other.start && other.end <= this.end;
  }

  /** From the parent outwards. */
  *ancestors(): Generator<PythonNode> {
    for (let node = this.parent; node; node = node.parent) yield node;
  }

  /** In source order, looking inside only those nodes that `enters` allows. */
  descendants(enters: (node: PythonNode) => boolean = () => true): PythonNode[] {
    const found: PythonNode[] = [];
    const waiting = this.children.toReversed();
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      found.push(node);
      if (node.children.length === 0 || !enters(node)) continue;
      for (let at = node.children.length; at-- > 0;) waiting.push(node.children[at] as PythonNode);
    }
    return found;
  }
}

/** Puts a node before those that are inside it. */
export function inSourceOrder(a: PythonNode, b: PythonNode): number {
  return a.start - b.start || b.end - a.end;
}

export function move(statements: PythonNode[], shift: number): void {
  const waiting = shift === 0 ? [] : [...statements];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    node.start += shift;
    node.end += shift;
    for (const child of node.children) waiting.push(child);
  }
}

/** Each letter of a name that is being typed may be another key. */
const MOST_KEYS = 200;
const keptFor = oncePer<PythonNode[], Map<string, unknown>>(() => new Map());

/** Works out what `key` names once, for as long as a node's text stays the same. */
export function keptWith<Value>(node: PythonNode, key: string, compute: () => Value): Value {
  const kept = keptFor(node.children);
  if (kept.size > MOST_KEYS) kept.clear();
  return ensure(kept, key, compute) as Value;
}

export function opensScope({ type }: PythonNode): boolean {
  return type === 'function_definition' || type === 'class_definition' || type === 'lambda';
}

export function rootOf(node: PythonNode): PythonNode {
  while (node.parent) node = node.parent;
  return node;
}

/** A definition with its decorators. */
export function wholeDefinition(definition: PythonNode): PythonNode {
  return definition.parent?.type === 'decorated_definition' ? definition.parent : definition;
}

/** The expressions after each `@`, from the top down. */
export function decoratorsOf(definition: PythonNode): PythonNode[] {
  return wholeDefinition(definition)
    .children.filter(({ type }) => type === 'decorator')
    .flatMap(({ children }) => children.slice(0, 1));
}

/** `c` for `c`, `a.b.c` and `a.b.c(...)`. */
export function lastName(node: PythonNode | undefined): string {
  const callee = node?.type === 'call' ? node.child('function') : node;
  if (callee?.type === 'attribute') return callee.child('attribute')?.text ?? '';
  return callee?.type === 'identifier' ? callee.text : '';
}

export interface Parameter {
  name: string;
  node: PythonNode;
  stars: '' | '*' | '**';
  annotation?: PythonNode;
  fallback?: PythonNode;
}

export const parametersOf = oncePer((definition: PythonNode): readonly Parameter[] => {
  return (definition.child('parameters')?.children ?? []).flatMap((node) => {
    const head = node.type.endsWith('parameter') ? node.children[0] : node;
    const [, stars, name] = /^(\*{0,2})\s*([\p{L}_][\p{L}\p{N}_]*)$/u.exec(head?.text ?? '') ?? [];
    if (name === undefined || node.type === 'ERROR') return [];
    const parts = { annotation: node.child('type'), fallback: node.child('value') };
    return [{ name, node, stars: stars as Parameter['stars'], ...parts }];
  });
});

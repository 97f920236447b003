import type { Node } from '@vscode/tree-sitter-wasm';

export interface SyntaxFile {
  path: string;
  text: string;
  /** Whether it has a syntax error anywhere. */
  broken: boolean;
}

/** Where the commonest fields are among the children of a sound node, which saves asking. */
const POSITIONS = new Map<string, Record<string, number>>([
  ['call_expression', { function: 0, arguments: -1 }],
  ['member_expression', { object: 0, property: -1 }],
  ['binary_expression', { left: 0, right: -1 }],
  ['variable_declarator', { name: 0 }],
]);

/** A tree-sitter node that remembers what it was asked: each question crosses into WebAssembly. */
export class Syntax {
  readonly type: string;
  readonly start: number;
  private endOffset: number | undefined;
  private named: Syntax[] | undefined;
  private fields: Map<string, Syntax | undefined> | undefined;

  constructor(
    private readonly node: Node,
    readonly file: SyntaxFile,
    readonly parent?: Syntax,
  ) {
    this.type = node.type;
    this.start = node.startIndex;
  }

  get end(): number {
    return (this.endOffset ??= this.node.endIndex);
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  /** Whether it holds a syntax error. */
  get broken(): boolean {
    return this.file.broken && this.node.hasError;
  }

  /** Without punctuation, keywords and comments. */
  get children(): Syntax[] {
    if (this.named) return this.named;
    this.named = [];
    for (const node of this.node.namedChildren) {
      const child = node && new Syntax(node, this.file, this);
      if (child && child.type !== 'comment') this.named.push(child);
    }
    return this.named;
  }

  field(name: string): Syntax | undefined {
    const position = this.file.broken ? undefined : POSITIONS.get(this.type)?.[name];
    if (position !== undefined) return this.children.at(position);
    this.fields ??= new Map();
    if (!this.fields.has(name)) {
      const found = this.node.childForFieldName(name) ?? undefined;
      const named = found && this.children.find((child) => child.node.id === found.id);
      this.fields.set(name, named ?? (found && new Syntax(found, this.file, this)));
    }
    return this.fields.get(name);
  }

  child(type: string): Syntax | undefined {
    return this.children.find((child) => child.type === type);
  }

  /** The offsets of a keyword or punctuation mark among its direct children. */
  tokens(token: string): number[] {
    return this.node.children.flatMap((child) =>
      child && !child.isNamed && child.type === token ? child.startIndex : [],
    );
  }

  has(token: string): boolean {
    return this.tokens(token).length > 0;
  }

  /** Its first line, short enough for a hover. */
  get excerpt(): string {
    const text = this.file.text.slice(this.start, Math.min(this.end, this.start + 400));
    const line = text.replace(/\s+/g, ' ');
    return line.length > 80 ? `${line.slice(0, 79).replace(/[\ud800-\udbff]$/, '')}…` : line;
  }
}

const TRANSPARENT = new Set([
  'parenthesized_expression',
  'as_expression',
  'satisfies_expression',
  'non_null_expression',
  'await_expression',
  'instantiation_expression',
]);

/** The expression inside any parentheses, casts and `await`. */
export function unwrapped(node: Syntax): Syntax {
  let inner = node;
  for (;;) {
    const index = inner.type === 'type_assertion' ? 1 : TRANSPARENT.has(inner.type) ? 0 : -1;
    const next = index < 0 ? undefined : inner.children[index];
    if (!next) return inner;
    inner = next;
  }
}

/** The expression with the parentheses and casts around it. */
export function wrapped(node: Syntax): Syntax {
  let outer = node;
  while (outer.parent && TRANSPARENT.has(outer.parent.type)) outer = outer.parent;
  return outer;
}

export function argumentsOf(call: Syntax): Syntax[] {
  return call.field('arguments')?.children ?? [];
}

/** The last name of what a call or `new` calls: `tool` for `this.server.tool(…)`. */
export function calleeName(call: Syntax): string {
  const target = call.field('function') ?? call.field('constructor');
  let callee = target && unwrapped(target);
  // Compilers write `(0, library.tool)(…)`.
  if (callee?.type === 'sequence_expression') callee = callee.children.at(-1);
  if (callee?.type === 'member_expression') return callee.field('property')?.text ?? '';
  return callee?.type === 'identifier' ? callee.text : '';
}

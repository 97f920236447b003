// Source code of any language, reduced to what tells where a text is written and whose it is.

export type PartKind =
  /** A string. Its name is its value. */
  | 'literal'
  /** A doc comment or docstring. Its name is its text. */
  | 'doc'
  /** Texts, one after another. */
  | 'join'
  | 'name'
  /** A number, a keyword or the like. */
  | 'word'
  /** `a.b(c).d`: a part for each step. */
  | 'chain'
  /** Its children are its arguments. An attribute is a call too. */
  | 'call'
  /** `T{…}` or `new T(…)`. */
  | 'record'
  /** A key and a value, a named argument or an assignment. */
  | 'pair'
  /** A constant, variable, field or parameter. Its children are its type. */
  | 'variable'
  /** Its children are its parameters, and its value is its body. */
  | 'function'
  | 'closure'
  /** Its children are its members. */
  | 'type'
  /** Its children are statements. */
  | 'block'
  /** One of its children. */
  | 'choice'
  | 'group';

export interface Part {
  kind: PartKind;
  name: string;
  start: number;
  end: number;
  children: Part[];
  /** A pair's left side. */
  key?: Part;
  value?: Part;
  /** A declaration's attributes, tags and doc comment. */
  marks?: Part[];
}

export function partsIn({ marks = [], key, children, value }: Part): Part[] {
  return [...marks, ...(key ? [key] : []), ...children, ...(value ? [value] : [])];
}

/** A copy for text that has moved. */
export function shifted(part: Part, by: number): Part {
  if (by === 0) return part;
  const move = (inner: Part): Part => shifted(inner, by);
  return {
    kind: part.kind,
    name: part.name,
    start: part.start + by,
    end: part.end + by,
    children: part.children.map(move),
    key: part.key && move(part.key),
    value: part.value && move(part.value),
    marks: part.marks?.map(move),
  };
}

export function isCall(part: Part | undefined): boolean {
  return part?.kind === 'call' || part?.kind === 'record';
}

export function isFunction({ kind }: Part): boolean {
  return kind === 'function' || kind === 'closure';
}

export function stepsOf(part: Part): Part[] {
  return part.kind === 'chain' ? part.children : [part];
}

/** One spelling for `listIssues`, `ListIssues` and `list_issues`. */
export function folded(name: string): string {
  return name.replace(/^r#|[^a-z\d\x80-\uffff]+/gi, '').toLowerCase();
}

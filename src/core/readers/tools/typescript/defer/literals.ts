import type { TextEdit } from '../../../../base/text/edits';
import type { Source } from '../../../../base/text/source';
import { literalText } from '../evaluate/text';
import { unwrapped, wrapped } from '../syntax';
import type { Syntax } from '../syntax';

/** The property of an object literal that decides a key. */
export function propertyOf(object: Syntax, key: string): Syntax | undefined {
  return object.children.findLast((child) => {
    const name = child.type === 'pair' ? child.children[0] : child;
    return (
      name !== undefined && name.end - name.start <= key.length + 2 && literalText(name) === key
    );
  });
}

/** The object literal that a property holds, where it is written in place. */
export function objectIn(property: Syntax | undefined): Syntax | undefined {
  const value = property?.type === 'pair' ? property.children.at(-1) : undefined;
  return value && unwrapped(value).type === 'object' ? unwrapped(value) : undefined;
}

/** Collects changes to the items of object literals, arrays and import lists, in the file's own style. */
export class LiteralEdits {
  private readonly plain: TextEdit[] = [];
  private readonly lists = new Map<
    Syntax,
    { first: string[]; last: string[]; gone: Set<Syntax> }
  >();
  private readonly mark: string;

  constructor(private readonly source: Source) {
    this.mark =
      /\bfrom\s*(['"])/.exec(source.text)?.[1] ?? /[:(]\s*(['"])/.exec(source.text)?.[1] ?? "'";
  }

  quoted(text: string): string {
    return this.mark + text + this.mark;
  }

  replace(start: number, end: number, text: string): void {
    if (!this.plain.some((edit) => edit.start === start && edit.text === text))
      this.plain.push({ start, end, text });
  }

  add(list: Syntax, item: string, where: 'first' | 'last' = 'last'): void {
    const items = this.changesOf(list)[where];
    if (!items.includes(item)) items.push(item);
  }

  remove(item: Syntax): void {
    const outer = wrapped(item);
    if (outer.parent) this.changesOf(outer.parent).gone.add(outer);
  }

  /** `{ a: { b: value } }` for the keys a and b, without the outer braces. */
  property(keys: string[], value: string): string {
    const [key = '', ...rest] = keys;
    const name = /^\w+$/.test(key) ? key : this.quoted(key);
    return `${name}: ${rest.length > 0 ? `{ ${this.property(rest, value)} }` : value}`;
  }

  set(object: Syntax, keys: string[], value: string): void {
    const [key = '', ...rest] = keys;
    const property = propertyOf(object, key);
    const inner = objectIn(property);
    if (inner && rest.length > 0) this.set(inner, rest, value);
    else if (property) this.replace(property.start, property.end, this.property(keys, value));
    else this.add(object, this.property(keys, value));
  }

  /** Also takes out the objects that this leaves empty. */
  unset(object: Syntax, keys: string[]): void {
    const chain: Syntax[] = [];
    let holder: Syntax | undefined = object;
    for (const key of keys) {
      const property: Syntax | undefined = holder && propertyOf(holder, key);
      if (!property) return;
      chain.push(property);
      holder = objectIn(property);
    }
    const isAlone = (property: Syntax): boolean =>
      property.parent?.text.slice(1, -1).trim().replace(/,$/, '') === property.text;
    const outermost = chain.findLast((property, depth) => depth === 0 || !isAlone(property));
    if (outermost) this.remove(outermost);
  }

  edits(): TextEdit[] {
    return [
      ...this.plain,
      ...[...this.lists].flatMap(([list, changes]) => this.listEdits(list, changes)),
    ];
  }

  private changesOf(list: Syntax): { first: string[]; last: string[]; gone: Set<Syntax> } {
    const changes = this.lists.get(list) ?? { first: [], last: [], gone: new Set<Syntax>() };
    this.lists.set(list, changes);
    return changes;
  }

  private listEdits(
    list: Syntax,
    { first, last, gone }: ReturnType<LiteralEdits['changesOf']>,
  ): TextEdit[] {
    const { text, eol } = this.source;
    const { children } = list;
    const commas = list.tokens(',');
    const insert = (at: number, added: string): TextEdit[] =>
      added ? [{ start: at, end: at, text: added }] : [];
    const kept = children.findLast((child) => !gone.has(child));
    const indent = children[0] && this.indentOf(children[0].start);
    const gap = indent === undefined ? ' ' : eol + indent;
    const hasTrailingComma = commas.length >= children.length && children.length > 0;
    const edits = children.flatMap((child, index) =>
      gone.has(child) ? this.removal(child, commas[index]) : [],
    );
    if (!kept) {
      const pad = list.type === 'array' ? '' : ' ';
      const items = [...first, ...last].join(', ');
      return [...insert(list.start + 1, items && pad + items + pad), ...edits];
    }
    const top = insert(
      list.start + 1,
      first.map((item) => (indent === undefined ? `${item}, ` : `${gap}${item},`)).join(''),
    );
    const comma = commas[children.indexOf(kept)];
    if (last.length === 0) {
      const isStranded = comma !== undefined && !hasTrailingComma;
      return [
        ...top,
        ...edits,
        ...(isStranded ? [{ start: comma, end: comma + 1, text: '' }] : []),
      ];
    }
    // A comment at the end of the last item's line stays with that item.
    const after = comma === undefined ? kept.end : comma + 1;
    const comment =
      indent === undefined
        ? ''
        : (/^[ \t]*\/\/.*/.exec(text.slice(after, after + 1000))?.[0] ?? '');
    const added = last.map((item) => gap + item).join(',') + (hasTrailingComma ? ',' : '');
    return [
      ...top,
      ...insert(kept.end, comma === undefined ? ',' : ''),
      ...insert(after + comment.length, added),
      ...edits,
    ];
  }

  /** An item with its comma and the white space before it, or after it where a bracket comes first. */
  private removal(item: Syntax, comma: number | undefined): TextEdit[] {
    const { text } = this.source;
    let [start, end] = [item.start, item.end];
    const isJoined = comma !== undefined && text.slice(end, comma).trim() === '';
    if (isJoined) end = comma + 1;
    const indent = this.indentOf(start);
    // Joining the rest of this line to the line before could put it inside a comment.
    if (indent !== undefined && /^[ \t]*[\r\n]/.test(text.slice(end, end + 200))) {
      start -= indent.length + (text[start - indent.length - 2] === '\r' ? 2 : 1);
    } else if (indent === undefined && text[start - 1] === ' ') start--;
    else if (text[end] === ' ' && text[start - 1] === '[') end++;
    const stray =
      comma !== undefined && !isJoined ? [{ start: comma, end: comma + 1, text: '' }] : [];
    return [{ start, end, text: '' }, ...stray];
  }

  /** The indentation before an offset, where nothing else is before it on its line. */
  indentOf(offset: number): string | undefined {
    const before = this.source.text.slice(
      offset - this.source.positionAt(offset).character,
      offset,
    );
    return before.trim() === '' ? before : undefined;
  }
}

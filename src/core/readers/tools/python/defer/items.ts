import type { TextEdit } from '../../../../base/text/edits';
import type { Source } from '../../../../base/text/source';
import type { Node } from '../syntax/node';

/** Edits to the comma-separated items of calls, dicts, lists and imports, in their own layout. */
export class ItemEdits {
  private readonly plans = new Map<Node, { added: string[]; removed: Node[] }>();
  private readonly replacements: TextEdit[] = [];

  constructor(private readonly source: Source) {}

  replace({ start, end }: { start: number; end: number }, text: string): void {
    this.replacements.push({ start, end, text });
  }

  add(container: Node, text: string): void {
    this.plan(container).added.push(text);
  }

  remove(item: Node): void {
    if (item.parent) this.plan(item.parent).removed.push(item);
  }

  get edits(): TextEdit[] {
    const planned = [...this.plans].flatMap(([container, { added, removed }]) => {
      // What is added takes the place of what goes, so that no two edits touch one comma.
      const swaps = removed.slice(0, added.length);
      return [
        ...swaps.map(({ start, end }, index) => ({ start, end, text: added[index] ?? '' })),
        ...removed.slice(swaps.length).flatMap((item) => this.removal(container, item)),
        ...(added.length > swaps.length ? this.addition(container, added.slice(swaps.length)) : []),
      ];
    });
    return [...this.replacements, ...planned];
  }

  private plan(container: Node): { added: string[]; removed: Node[] } {
    const plan = this.plans.get(container) ?? { added: [], removed: [] };
    this.plans.set(container, plan);
    return plan;
  }

  private addition(container: Node, texts: string[]): TextEdit[] {
    const insert = (at: number, text: string): TextEdit => ({ start: at, end: at, text });
    const last = container.children.at(-1);
    if (!last) return [insert(container.start + 1, texts.join(', '))];
    const line = this.lineOf(last);
    if (!line || line.end >= container.end) return [insert(last.end, `, ${texts.join(', ')}`)];
    const lines = texts.map((text) => this.source.eol + line.indent + text).join(',');
    const comma = this.commaAfter(last);
    if (comma === undefined) return [insert(last.end, ','), insert(line.end, lines)];
    return [comma < line.end ? insert(line.end, `${lines},`) : insert(last.end, `,${lines}`)];
  }

  private removal(container: Node, item: Node): TextEdit[] {
    const cut = (start: number, end: number): TextEdit => ({ start, end, text: '' });
    const index = container.children.indexOf(item);
    const before = container.children[index - 1];
    const previous = before?.role === 'module_name' ? undefined : before;
    const comma = this.commaAfter(item);
    const end = comma === undefined ? item.end : comma + 1;
    const earlier = previous && comma === undefined ? this.commaAfter(previous) : undefined;
    const line = this.lineOf(item);
    if (line && !this.source.text.slice(end, line.end).trim() && end <= line.end) {
      const whole = cut(line.start - (this.source.text[line.start - 2] === '\r' ? 2 : 1), line.end);
      return earlier === undefined ? [whole] : [cut(earlier, earlier + 1), whole];
    }
    const between = previous && this.source.text.slice(previous.end, item.start);
    if (previous && between?.trim() === ',' && !line) return [cut(previous.end, item.end)];
    const spaces = this.source.text.slice(end, end + 80).search(/[^ ]|$/);
    return [cut(item.start, end + spaces)];
  }

  /** The lines of an item that starts a line and has nothing but a comma or comment after it. */
  private lineOf(item: Node): { start: number; end: number; indent: string } | undefined {
    const { source } = this;
    const start = item.start - source.positionAt(item.start).character;
    const end = source.offsetAt(source.lineRange(source.positionAt(item.end).line).end);
    const indent = source.text.slice(start, item.start);
    const alone = !indent.trim() && /^ *(, *)?(#|$)/.test(source.text.slice(item.end, end));
    return alone ? { start, end, indent } : undefined;
  }

  private commaAfter(item: Node): number | undefined {
    const trivia = /(?:\s|#[^\r\n]*)*/y;
    trivia.lastIndex = item.end;
    trivia.test(this.source.text);
    const isInside = trivia.lastIndex < (item.parent?.end ?? 0);
    return isInside && this.source.text[trivia.lastIndex] === ',' ? trivia.lastIndex : undefined;
  }
}

import type { Block, Entry, ToolEntry } from '../../base/entries';
import { applyEdits } from '../../base/text/edits';
import type { TextEdit } from '../../base/text/edits';
import { comparePositions, isInside, Source } from '../../base/text/source';
import type { Range } from '../../base/text/source';

type InBlock = ToolEntry & { block: Block };

/** Leaving out fewer tools would not pay for reading the excerpt beside the whole. */
const FEWEST_LEFT_OUT = 2;

/** A file around one tool, with the tools that can't depend on it blanked out. No position moves. */
export class Excerpt {
  /** The text before and after the tool's block, in the excerpt. */
  private readonly head: string;
  private readonly tail: string;
  /** How long those are in the whole text. */
  private readonly before: number;
  private readonly after: number;
  readonly name: string;
  readonly leftOut: ReadonlySet<string>;

  private constructor(whole: Source, { name, block }: InBlock, others: InBlock[]) {
    const [start, end] = [whole.offsetAt(block.range.start), whole.offsetAt(block.range.end)];
    const blanks = others.map((other) => blank(other.block.range, whole));
    const earlier = blanks.filter((one) => one.end <= start);
    this.head = applyEdits(whole.text.slice(0, start), earlier);
    this.tail = applyEdits(whole.text, blanks).slice(this.head.length + end - start);
    [this.before, this.after] = [start, whole.text.length - end];
    this.name = name;
    this.leftOut = new Set(others.map((other) => other.name));
  }

  /** For an edit of a text that gave these entries. Undefined where it is not inside one tool. */
  static around(edit: TextEdit, whole: Source, entries: Entry[]): Excerpt | undefined {
    const edited = whole.range(edit.start, edit.end);
    const tools = inOrder(entries);
    const tool = tools.find(({ block }) => isInside(edited, block.range));
    if (!tool) return undefined;
    const peers = peersOf(tool, tools);
    // The first has no comma before it to take along. The next shows what the edit passes on.
    const kept = [peers[0], tool, peers[peers.indexOf(tool) + 1]];
    const others = peers.filter((peer) => !kept.includes(peer));
    return others.length >= FEWEST_LEFT_OUT ? new Excerpt(whole, tool, others) : undefined;
  }

  holds({ start, end }: TextEdit, whole: Source): boolean {
    return this.before <= start && end < whole.text.length - this.after;
  }

  /** An edit that it holds, by the excerpt's offsets. */
  editIn({ start, end, text }: TextEdit): TextEdit {
    const shift = this.head.length - this.before;
    return { start: start + shift, end: end + shift, text };
  }

  /** Of the whole text after any edits that it holds. */
  of({ file, text }: Source): Source {
    const block = text.slice(this.before, text.length - this.after);
    return new Source(file, this.head + block + this.tail, `${file}\0excerpt`);
  }
}

/** The tools that have a block, without those that lie within another's. */
function inOrder(entries: Entry[]): InBlock[] {
  const tools: InBlock[] = [];
  for (const entry of entries) {
    if (entry.kind !== 'tool' || !entry.block) continue;
    const last = tools.at(-1)?.block.range.end;
    if (!last || comparePositions(last, entry.block.range.start) <= 0) tools.push(entry as InBlock);
  }
  return tools;
}

/** Code may look into a list, so of a list's member only its neighbours are known not to. */
function peersOf(tool: InBlock, tools: InBlock[]): InBlock[] {
  if (!tool.block.inList) return tools.filter(({ block }) => !block.inList);
  const adjoin = (a?: InBlock, b?: InBlock): boolean =>
    !!a && !!b && comparePositions(a.block.range.end, b.block.range.start) === 0;
  let first = tools.indexOf(tool);
  let last = first;
  while (adjoin(tools[first - 1], tools[first])) first--;
  while (adjoin(tools[last], tools[last + 1])) last++;
  return tools.slice(first, last + 1);
}

function blank({ start, end }: Range, source: Source): TextEdit {
  const lines = end.line - start.line;
  const text = '\n'.repeat(lines) + ' '.repeat(end.character - (lines > 0 ? 0 : start.character));
  return { start: source.offsetAt(start), end: source.offsetAt(end), text };
}

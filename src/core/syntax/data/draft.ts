import { applyEdits, type TextEdit } from '../../base/text/edits';
import type { DataSyntax, PathEdit } from './syntax';

/** A file's text after several rounds of edits, which stay small edits of the original. */
export class Draft {
  edits: TextEdit[] = [];

  constructor(
    public text: string,
    private readonly syntax: DataSyntax,
  ) {}

  /** Takes as many rounds as the busiest collection has changes. */
  change(changes: PathEdit[]): void {
    const rounds: PathEdit[][] = [];
    const taken = new Map<string, number>();
    for (const change of changes) {
      const collection = JSON.stringify(change.path.slice(0, -1));
      const round = taken.get(collection) ?? 0;
      taken.set(collection, round + 1);
      (rounds[round] ??= []).push(change);
    }
    for (const round of rounds) this.edit(this.syntax.edits(this.text, round));
  }

  edit(edits: TextEdit[]): void {
    const composed: TextEdit[] = [];
    let grown = 0;
    for (const group of touching(this.edits, edits)) {
      const start = group.start - grown;
      grown += group.grown;
      const inner = group.edits.map((edit) => {
        return { ...edit, start: edit.start - group.start, end: edit.end - group.start };
      });
      const text = applyEdits(this.text.slice(group.start, group.end), inner);
      composed.push({ start, end: group.end - grown, text });
    }
    this.edits = composed;
    this.text = applyEdits(this.text, edits);
  }
}

/** A stretch of the current text: how much the earlier edits grew it, and its new edits. */
interface Group {
  start: number;
  end: number;
  grown: number;
  edits: TextEdit[];
}

function touching(earlier: TextEdit[], edits: TextEdit[]): Group[] {
  let shift = 0;
  const parts = earlier.map(({ start, end, text }): Group => {
    const [from, grown] = [start + shift, text.length - (end - start)];
    shift += grown;
    return { start: from, end: from + text.length, grown, edits: [] };
  });
  for (const edit of edits)
    parts.push({ start: edit.start, end: edit.end, grown: 0, edits: [edit] });
  const groups: Group[] = [];
  for (const part of parts.sort((a, b) => a.start - b.start)) {
    const last = groups.at(-1);
    if (!last || part.start > last.end) groups.push(part);
    else {
      last.end = Math.max(last.end, part.end);
      last.grown += part.grown;
      last.edits.push(...part.edits);
    }
  }
  return groups;
}

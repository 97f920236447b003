import type { TextEdit } from '../../base/text/edits';
import { comparePositions, overlaps, Source } from '../../base/text/source';
import type { Position, Range } from '../../base/text/source';
import type { FileReading } from './read-file';

/** A part of a reading that says where it is written. Without a `file`, it is in its holder's. */
interface Located {
  file?: string;
  range: Range;
  nameRange?: Range;
  block?: Located;
  texts?: Located[];
}

/** Moves ranges along with an edit of their file. What the edit leaves in place stays the same object. */
export class Move {
  private readonly start: Position;
  private readonly end: Position;
  private readonly newEnd: Position;

  constructor(
    private readonly before: Source,
    { start, end, text }: TextEdit,
  ) {
    [this.start, this.end] = [before.positionAt(start), before.positionAt(end)];
    const { line, character } = new Source(before.file, text).positionAt(text.length);
    this.newEnd = {
      line: this.start.line + line,
      character: line === 0 ? this.start.character + character : character,
    };
  }

  /** `file` is the one that gave the reading. */
  reading(reading: FileReading, file: string): FileReading {
    const { entries, problems, sets, serverSigns, agentCalls } = reading;
    return {
      ...reading,
      entries: this.all(entries),
      problems: this.all(problems),
      sets: this.all(sets),
      serverSigns: this.all(serverSigns),
      agentCalls: this.all(agentCalls, file),
    };
  }

  touches({ file, range }: Located): boolean {
    return file === this.before.file && overlaps(range, { start: this.start, end: this.end });
  }

  part<Part extends Located>(part: Part, holder?: string): Part {
    const { file = holder } = part;
    const isHere = file === this.before.file;
    const range = isHere ? this.range(part.range) : part.range;
    const nameRange = isHere && part.nameRange ? this.range(part.nameRange) : part.nameRange;
    const block = part.block && this.part(part.block, file);
    const texts = part.texts && this.all(part.texts);
    const stays = range === part.range && nameRange === part.nameRange;
    if (stays && block === part.block && texts === part.texts) return part;
    return Object.assign(
      {},
      part,
      { range },
      nameRange && { nameRange },
      block && { block },
      texts && { texts },
    );
  }

  private all<Part extends Located>(parts: Part[], holder?: string): Part[] {
    let result = parts;
    parts.forEach((part, at) => {
      const moved = this.part(part, holder);
      if (moved === part) return;
      if (result === parts) result = [...parts];
      result[at] = moved;
    });
    return result;
  }

  private range(range: Range): Range {
    const start = this.position(range.start);
    const end = this.position(range.end);
    return start === range.start && end === range.end ? range : { start, end };
  }

  private position(position: Position): Position {
    const { start, end, newEnd } = this;
    const { line, character } = position;
    if (line < start.line) return position;
    if (line > end.line)
      return newEnd.line === end.line
        ? position
        : { line: line + newEnd.line - end.line, character };
    if (comparePositions(position, start) <= 0) return position;
    if (comparePositions(position, end) < 0) return newEnd;
    return { line: newEnd.line, character: newEnd.character + character - end.character };
  }
}

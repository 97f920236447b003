import { FAILED, stillHold } from '../../base/dependencies';
import type { Entry, ToolEntry } from '../../base/entries';
import { LIMITS } from '../../base/limits';
import { editBetween } from '../../base/text/edits';
import type { TextEdit } from '../../base/text/edits';
import { isInside, overlaps } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import { areEqual } from '../../base/text/values';
import type { ReadContext } from '../../readers/reader';
import { importRowOf } from '../imports/row';
import { RecordedFiles } from '../recorded-files';
import { Excerpt } from './excerpt';
import type { ToolChange } from './importers';
import { Move } from './moved';
import { asking, readFile } from './read-file';
import type { FileReading } from './read-file';
import { isCacheable } from './readers';
import type { Answers } from './reading-cache';

/** An open file as it last was without a syntax error. */
interface Known {
  source: Source;
  reading: FileReading;
  /** What the last reading of all of it asked of other files. */
  answers: Answers;
  excerpt?: Excerpt;
  /** That excerpt of `source` with what it gives, once this is seen to agree with `reading`. */
  partial?: Pick<Known, 'source' | 'reading'>;
  /** The last tool whose excerpt did not agree. It is not tried again on each key. */
  refused?: string;
}

/** A comment or a template that these open may well be closed in what is left out. */
const REACHES_FAR = /[`*]/;

/**
 * Lets an edit inside one tool cost that tool only. An excerpt without most of the other tools is
 * read, and it counts only if it agrees with the whole on all else, before the edit and after it.
 */
export class ToolEdits {
  private readonly known = new Map<string, Known>();

  /** All of an open file has been read. */
  note(source: Source, reading: FileReading, answers: Answers): void {
    const { file, text } = source;
    if (!isCacheable(file) || reading.broken.length > 0) return;
    // Any other text of its own stays among the answers, where it never holds.
    const ofOthers = answers.filter(([, path, answer]) => path !== file || answer !== text);
    const { refused } = this.known.get(file) ?? {};
    this.known.set(file, { source, reading, answers: ofOthers, refused });
  }

  hasTools(file: string): boolean {
    return this.known.get(file)?.reading.entries.some(({ kind }) => kind === 'tool') ?? false;
  }

  forget(file: string): void {
    this.known.delete(file);
  }

  /** Whether an edit inside a tool leaves alone what its excerpt shows to the import graph. */
  keepsImports(source: Source): boolean {
    const { known, edit } = this.editTo(source) ?? {};
    if (!known?.partial || !edit || !known.excerpt?.holds(edit, known.source)) return false;
    const texts = [known.partial.source, known.excerpt.of(source)];
    const [before, after] = texts.map((one) => importRowOf(one.file, one.text));
    return areEqual(before, after);
  }

  /** Call before a file is read. The result tells from the new reading whether one tool changed. */
  changeTo(source: Source): (fresh: FileReading) => ToolChange | undefined {
    const { known, edit } = this.editTo(source) ?? {};
    return (fresh) => {
      if (!known || !edit) return undefined;
      const edited = known.source.range(edit.start, edit.end);
      const tool = known.reading.entries.find(
        (entry): entry is ToolEntry =>
          entry.kind === 'tool' && isInside(edited, (entry.block ?? entry).range),
      );
      const old = tool && new Move(known.source, edit).part(tool);
      // Figures wait while there is a syntax error.
      const now = fresh.broken.length > 0 ? old : old && toolIn(fresh, old.name);
      return old && now && areEqual(withoutTexts(old), withoutTexts(now))
        ? { old, now }
        : undefined;
    };
  }

  /** Undefined where all of the file has to be read. */
  async read(source: Source, given: ReadContext): Promise<FileReading | undefined> {
    const { file, text } = source;
    const { known, edit } = this.editTo(source) ?? {};
    if (!known || !edit || text.length > LIMITS.fileBytes) return undefined;
    if (!known.excerpt?.holds(edit, known.source)) {
      known.excerpt = Excerpt.around(edit, known.source, known.reading.entries);
      known.partial = undefined;
    }
    const { excerpt } = known;
    if (!excerpt || excerpt.name === known.refused) return undefined;
    // These read each file from the disk once, for the check and the excerpt together.
    const files = new RecordedFiles(given.files);
    const context = { ...given, files };
    const questions = { ...files, imports: asking(given.askImports), row: () => FAILED };
    if (!stillHold(known.answers, questions)) return undefined;
    const before = (known.partial ??= await partialOf(known, excerpt, context));
    if (!before) return void (known.refused = excerpt.name);

    const excerpted = excerpt.of(source);
    const partial = await readFile(file, context, excerpted);
    const move = new Move(before.source, excerpt.editIn(edit));
    const [whole, expected] = [
      move.reading(known.reading, file),
      move.reading(before.reading, file),
    ];
    const [old, was, found] = [whole, expected, partial].map((one) => toolIn(one, excerpt.name));
    if (!old?.block || !was) return undefined;
    // In an excerpt, a block also takes in the blanks before it.
    const now = found && { ...found, block: old.block };
    if (partial.broken.length > 0) {
      const { problems, broken } = partial;
      const [error] = problems.filter((one) => one.code === 'SYNTAX_ERROR' && one.file === file);
      const isNear = !REACHES_FAR.test(edit.text + known.source.text.slice(edit.start, edit.end));
      const entries = whole.entries.flatMap((entry) => (entry === old ? (now ?? []) : entry));
      return isNear && error && overlaps(error.range, old.block.range)
        ? { ...whole, entries, problems, broken }
        : undefined;
    }
    if (!now || !areEqual(roleOf(was), roleOf(found)) || hasTwin(old, now, whole)) return undefined;
    if (!areEqual(partial, withTool(expected, was, found))) return undefined;
    const reading = withTool(whole, old, now);
    this.known.set(file, {
      ...known,
      source,
      reading,
      partial: { source: excerpted, reading: partial },
    });
    return reading;
  }

  private editTo({ file, text }: Source): { known: Known; edit?: TextEdit } | undefined {
    const known = this.known.get(file);
    return known && { known, edit: editBetween(known.source.text, text)[0] };
  }
}

/** What an excerpt gives, if that is just what the whole does but for the tools that it leaves out. */
async function partialOf(
  { source, reading }: Known,
  excerpt: Excerpt,
  context: ReadContext,
): Promise<Known['partial']> {
  const isKept = ({ name }: { name: string }): boolean => !excerpt.leftOut.has(name);
  const compared = (one: FileReading, keeps: typeof isKept): unknown => ({
    ...one,
    entries: one.entries.filter(keeps).map((entry) => ({ ...entry, block: undefined })),
    memberships: one.memberships.filter(keeps),
    // The tools that are left out have their part in these.
    sets: one.sets.map((set) => ({ ...set, gaps: undefined })),
    dependencies: undefined,
    inputs: undefined,
    listings: undefined,
  });
  const excerpted = excerpt.of(source);
  const partial = await readFile(source.file, context, excerpted);
  const [ours, theirs] = [compared(partial, () => true), compared(reading, isKept)];
  return areEqual(ours, theirs) ? { source: excerpted, reading: partial } : undefined;
}

function toolIn({ entries }: FileReading, name: string): ToolEntry | undefined {
  const [entry, namesake] = entries.filter((one) => one.name === name);
  return entry?.kind === 'tool' && !namesake ? entry : undefined;
}

function withoutTexts(tool: ToolEntry): unknown {
  return { ...tool, definition: undefined, texts: undefined, nameRange: undefined };
}

/** What bears on the other tools of its list. */
function roleOf({ format, protocol, load, block }: ToolEntry): unknown {
  return [format, protocol, load, block];
}

/** Two tools with one description may be taken for one. */
function hasTwin(old: ToolEntry, now: ToolEntry, { entries }: FileReading): boolean {
  const texts = [old, now].map(({ definition }) => definition.description);
  const isTwin = (entry: Entry): boolean =>
    entry !== old && entry.kind === 'tool' && texts.includes(entry.definition.description);
  return texts[0] !== texts[1] && entries.some(isTwin);
}

function withTool(reading: FileReading, old: ToolEntry, now: ToolEntry): FileReading {
  const { definition } = now;
  return {
    ...reading,
    entries: reading.entries.map((entry) => (entry === old ? now : entry)),
    memberships: reading.memberships.map((one) =>
      one.definition === old.definition ? { ...one, definition } : one,
    ),
  };
}

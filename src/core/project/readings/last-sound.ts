import { oncePer } from '../../base/cache';
import { groupBy } from '../../base/maps';
import type { Entry } from '../../base/entries';
import type { Files } from '../../base/files';
import { editBetween } from '../../base/text/edits';
import { overlaps, Source } from '../../base/text/source';
import { CONFIG_FILE } from '../../config/config';
import type { Settings } from '../settings';
import { Move } from './moved';
import type { FileReading } from './read-file';
import type { StoredReading } from './reading-store';
import { typedLine } from './typed-line';
import { showsUnfinishedLine } from './unfinished-line';
import type { TypedLine } from './typed-line';
import type { ProjectView } from '../view';

/** The files that a key has left sound. What changes in them later has another cause. */
const soundAfter = oncePer<TypedLine, Set<string>>(() => new Set());

/**
 * Keeps figures steady while typing. What a syntax error or a half-typed line in an open file changes
 * or hides keeps its last sound value, marked as waiting, and moves with the text around it.
 */
export class LastSound {
  /** The open files' texts when they were last read. */
  private readonly texts = new Map<string, string>();
  /** The files whose stored reading is a kept one, each with the files that it waits for. */
  private readonly kept = new Map<string, string[]>();
  private readonly typing = new Map<string, TypedLine>();
  private validSettings: Settings | undefined;
  private keepsSettings = false;

  constructor(
    private readonly disk: Files,
    private readonly project: ProjectView,
  ) {}

  /** An open file's text changes, or it is opened or closed. */
  edited(file: string, before?: string, after?: string): void {
    const [last, wasHalfTyped] = [this.typing.get(file), this.isHalfTyped(file)];
    for (const one of this.typing.keys())
      if (one === file || !this.isHalfTyped(one)) this.typing.delete(one);
    const line = before !== undefined && after !== undefined && typedLine(before, after, last);
    // A reload after another program's edit, or an undo of all that is unsaved, is no typing.
    if (line && (wasHalfTyped || after !== this.disk.read(file))) this.typing.set(file, line);
  }

  /** Whether a figure waits for a line that is being typed in this file. */
  isHalfTyped(file: string): boolean {
    return this.typing.has(file) && this.waitingFor(file).length > 0;
  }

  /** Takes these lines as they stand, and gives the files to read again. */
  finish(isFinished: (file: string, line: TypedLine) => boolean): string[] {
    const finished = [...this.typing].filter(([file, line]) => isFinished(file, line));
    for (const [file] of finished) this.typing.delete(file);
    return finished.flatMap(([file]) => this.waitingFor(file));
  }

  /** `text` is that of an open file. */
  steady(file: string, fresh: FileReading, text?: string): FileReading {
    const [stored, lastText] = [this.project.readings.files.get(file), this.texts.get(file)];
    if (text === undefined) this.texts.delete(file);
    else this.texts.set(file, text);
    const wasKept = this.kept.delete(file);
    if (!stored || (stored.broken.length > 0 && !wasKept)) return fresh;
    const broken = fresh.broken.length > 0 ? fresh.broken : this.halfTyped(file, fresh, stored);
    if (!broken.some((one) => this.project.isOpen(one))) return fresh;
    this.kept.set(file, broken);
    if (text === undefined) return withLastSound({ ...fresh, broken }, stored);
    const before = new Source(file, lastText ?? this.disk.read(file) ?? text);
    const [edit] = editBetween(before.text, text);
    return withLastSound({ ...fresh, broken }, stored, edit && new Move(before, edit));
  }

  /** The last valid settings, while footprint.json is invalid only for a line that is being typed. */
  steadySettings(fresh: Settings): Settings {
    const isValid = fresh.problems.every(({ file }) => file !== CONFIG_FILE);
    const kept = !isValid && this.typing.has(CONFIG_FILE) ? this.validSettings : undefined;
    this.validSettings = isValid ? fresh : kept;
    this.keepsSettings = kept !== undefined;
    return kept ?? fresh;
  }

  private halfTyped(file: string, fresh: FileReading, stored: StoredReading): string[] {
    const unfinished: string[] = [];
    for (const [typed, line] of this.typing) {
      const bearsOn = typed === file || stored.dependencies.includes(typed);
      if (!bearsOn || soundAfter(line).has(file)) continue;
      if (showsUnfinishedLine(fresh, stored, line.word)) unfinished.push(typed);
      else soundAfter(line).add(file);
    }
    return unfinished;
  }

  private waitingFor(typed: string): string[] {
    if (typed === CONFIG_FILE && this.keepsSettings) return [CONFIG_FILE];
    return [...this.kept].flatMap(([file, causes]) => (causes.includes(typed) ? file : []));
  }
}

function withLastSound(fresh: FileReading, earlier: StoredReading, move?: Move): FileReading {
  const errors = fresh.problems.filter(
    ({ code }) => code === 'SYNTAX_ERROR' || code === 'FRONTMATTER_INVALID',
  );
  const hasError = (entry: Entry): boolean =>
    errors.some((error) => error.file === entry.file && overlaps(error.range, entry.range));
  const candidates = groupBy(fresh.entries, keyOf);

  const entries = earlier.entries.map((before): Entry => {
    const now = candidates.get(keyOf(before))?.shift();
    const isIntact = now && !hasError(now) && (now.gaps?.length ?? 0) <= (before.gaps?.length ?? 0);
    // The edit that broke the file is not trusted, but a later one in an intact entry is.
    const isEdited = earlier.broken.length > 0 && !before.waiting && move?.touches(before);
    if (isIntact && (now === before || isEdited || sentBy(now) === sentBy(before))) return now;
    const waiting = { ...(move?.part(before) ?? before), waiting: true };
    return waiting.kind === 'tool' ? { ...waiting, texts: undefined } : waiting;
  });
  return {
    ...earlier,
    entries,
    sets: earlier.sets.map((set) => move?.part(set) ?? set),
    agentCalls: fresh.agentCalls,
    problems: fresh.problems,
    broken: fresh.broken,
    dependencies: [...new Set([...earlier.dependencies, ...fresh.dependencies])],
  };
}

function keyOf({ kind, file, name }: Entry): string {
  return `${kind}\0${file}\0${name}`;
}

function sentBy(entry: Entry): string {
  return JSON.stringify([
    entry.load,
    'definition' in entry && entry.definition,
    'text' in entry && entry.text,
  ]);
}

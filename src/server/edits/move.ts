import { statSync } from 'node:fs';
import { editBetween } from '../../core/base/text/edits';
import { removeFiles, writeChanges } from '../../node/apply-changes';
import type { EditorProject } from '../editor-project';
import { hasText, isUnsaved } from './rewrites';
import type { Rewrite } from './rewrites';

/**
 * A fix that takes text from some files and gives it to others. An editor's undo would empty or
 * delete the receivers while the givers' text is back only in a buffer. So the receivers are
 * written to the disk first, outside the editor's undo, and follow it only where that is safe.
 */
export class Move {
  private written = false;
  private readonly savedAt: (number | undefined)[];
  private readonly states: ('applied' | 'undone' | 'other')[] = [];

  constructor(
    readonly project: EditorProject,
    private readonly givers: Rewrite[],
    readonly receivers: Rewrite[],
  ) {
    this.savedAt = this.saveTimes();
  }

  write(): void {
    writeChanges(this.project.onDisk.root, this.receivers);
    this.written = true;
  }

  takeBack(): void {
    const { root } = this.project.onDisk;
    const created = this.receivers.filter(({ isNew }) => isNew).map(({ file }) => file);
    const restored = this.receivers
      .filter(({ isNew }) => !isNew)
      .map(({ file, before, after }) => ({ file, edits: editBetween(after, before) }));
    writeChanges(root, restored);
    removeFiles(root, created);
    this.written = false;
  }

  /** Call after each change to a buffer. Says what became of the receivers, if anything. */
  follow(): 'changed' | 'kept' | undefined {
    const [wasUndone, wasApplied] = [this.isUndone(), this.states.includes('applied')];
    this.givers.forEach(({ file, before, after }, at) => {
      // Closing a file is no undo: its unsaved text may come back with the next window.
      if (!this.project.isOpen(file)) return;
      const steppedBack = this.states[at] === 'applied' || this.states[at] === 'undone';
      if (hasText(this.project, file, after)) this.states[at] = 'applied';
      else
        this.states[at] = steppedBack && hasText(this.project, file, before) ? 'undone' : 'other';
    });
    // Only the redo itself writes, so that a file which the user deletes later stays deleted.
    const isRedone = !wasApplied && this.states.includes('applied');
    if (!this.written && isRedone && this.receiversHold('before')) {
      this.write();
      return 'changed';
    }
    if (!this.written || wasUndone || !this.isUndone()) return undefined;
    const neverSaved = this.saveTimes().every((time, at) => time === this.savedAt[at]);
    if (!neverSaved || !this.receiversHold('after')) return 'kept';
    this.takeBack();
    return 'changed';
  }

  private isUndone(): boolean {
    return this.givers.every((_, at) => this.states[at] === 'undone');
  }

  private receiversHold(side: 'before' | 'after'): boolean {
    const { project } = this;
    return this.receivers.every((rewrite) => {
      const saved = project.onDisk.read(rewrite.file);
      return (
        (saved ?? '') === rewrite[side] && (side === 'before' || !isUnsaved(project, rewrite.file))
      );
    });
  }

  private saveTimes(): (number | undefined)[] {
    return this.givers.map(
      ({ file }) =>
        statSync(this.project.onDisk.absolute(file), { throwIfNoEntry: false })?.mtimeMs,
    );
  }
}

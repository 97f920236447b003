import { MessageType } from 'vscode-languageserver/node';
import type { WorkDoneProgressServerReporter } from 'vscode-languageserver/node';
import { UserError } from '../../core/base/errors/user-error';
import { CONFIG_FILE } from '../../core/config/config';
import type { Item } from '../../core/ledger/item';
import { itemsIn, itemWithId } from '../../core/project/queries';
import type { FileChange } from '../../core/base/text/edits';
import { plainMessage } from '../../core/base/text/escape';
import { writeChanges } from '../../node/apply-changes';
import { refuseReadOnly } from '../../node/write';
import type { EditorProject } from '../editor-project';
import { hasText, isUnsaved, refuseStale, rewritesOf } from '../edits/rewrites';
import type { Rewrite } from '../edits/rewrites';
import { showMessage } from '../messages';
import type { Session } from '../session';

interface EditOptions {
  /** Shown first, and the user must agree. */
  warning?: string;
  /** Say what was done even where only the active file changes, as after a bulk fix. */
  announce?: boolean;
  /** Told once the edit is made. */
  notes?: string[];
}

/** One run of a command: its target, and its ways to edit and to speak. */
export class Call {
  /** It has put a question to the user, who may never answer. */
  hasAsked = false;
  private made: Rewrite[] = [];

  constructor(
    readonly session: Session,
    readonly project: EditorProject,
    readonly file: string | undefined,
    readonly ids: string[] = [],
    readonly logs: string[] = [],
  ) {}

  /** The items that were named or, from the palette, the active file's only one. */
  items(): Item[] {
    if (this.ids.length > 0) return this.ids.map((id) => itemWithId(this.project, id, this.file));
    const items =
      this.file === undefined ? [] : itemsIn(this.project, this.file, this.project.ledger);
    if (items.length !== 1) throw new UserError('nothingChosen');
    return items;
  }

  tell(message: string, type: MessageType = MessageType.Info): void {
    showMessage(this.session, message, type, { uri: this.project.uriOf(this.file ?? CONFIG_FILE) });
  }

  async choose(question: string, ...choices: string[]): Promise<number> {
    this.hasAsked = true;
    const actions = choices.map((choice) => ({ title: plainMessage(choice) }));
    const chosen = await this.session.connection.window.showInformationMessage(
      plainMessage(question),
      ...actions,
    );
    return actions.findIndex(({ title }) => title === chosen?.title);
  }

  /** One undoable edit in the editor. What happens outside the active file gets a message. */
  async edit(changes: FileChange[], label: string, options: EditOptions = {}): Promise<void> {
    const { project, session } = this;
    const rewrites = rewritesOf(project, changes);
    if (options.warning && (await this.choose(options.warning, 'Continue')) !== 0) return;
    const { written, unsaved } = await session.edits.apply(project, rewrites, label);
    this.made = rewrites;
    const { announce, notes = [] } = options;
    if (!announce && rewrites.every(({ file }) => file === this.file))
      return notes.length > 0 ? this.tell(notes.join(' ')) : undefined;
    const named = written.length > 4 ? [`${written[0]} and ${written.length - 1} more`] : written;
    const wrote = written.length > 0 ? [`Wrote ${named.join(', ')}.`] : [];
    const done = [`${label}.`, ...wrote, ...notes].join(' ');
    if (unsaved.length === 0) return this.tell(done);
    const message = `${done} Save ${unsaved.join(', ')} to keep the change.`;
    if (!session.views) return this.tell(message);
    this.choose(message, 'Save')
      .then((choice) => session.edits.save(project, choice === 0 ? unsaved : []))
      .catch(() => undefined);
  }

  /**
   * For files that belong on the disk at once. One that is open is edited there, then saved.
   * False where the user would rather not have their own unsaved text saved with it.
   */
  async write(changes: FileChange[], label: string): Promise<boolean> {
    const { project, session } = this;
    const rewrites = rewritesOf(project, changes);
    const open = rewrites.filter(({ file }) => project.isOpen(file));
    const files = open.map(({ file }) => file);
    if (!(await this.maySave(files))) return false;
    refuseStale(project, rewrites);
    for (const { file } of rewrites) refuseReadOnly(project.onDisk.absolute(file), file);
    if (open.length > 0) await session.edits.send(project, open, label);
    const closed = rewrites.filter((rewrite) => !open.includes(rewrite));
    this.written(writeChanges(project.onDisk.root, closed));
    const unsaved = await session.edits.save(project, files);
    if (unsaved.length > 0) this.tell(`Save ${unsaved.join(', ')} to keep the change.`);
    return true;
  }

  /** Asks before any of the user's own unsaved text is saved. */
  async maySave(files: string[]): Promise<boolean> {
    const unsaved = files.filter((file) => isUnsaved(this.project, file));
    if (!this.session.views || unsaved.length === 0) return true;
    const question = `You have unsaved changes in ${unsaved.join(', ')}. This would save them too.`;
    return (await this.choose(question, 'Save and Continue')) === 0;
  }

  /** Its edit is the last thing that happened to the files. */
  get isLatestEdit(): boolean {
    const { made, project } = this;
    return made.length > 0 && made.every(({ file, after }) => hasText(project, file, after));
  }

  written(files: string[]): void {
    this.session.workspace.diskChanged(files.map((file) => this.project.onDisk.absolute(file)));
  }

  async withProgress<Result>(
    title: string,
    work: (progress: WorkDoneProgressServerReporter, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const progress = await this.session.connection.window.createWorkDoneProgress();
    const cancel = new AbortController();
    progress.token.onCancellationRequested(() => cancel.abort());
    progress.begin(plainMessage(title), undefined, undefined, true);
    try {
      return await work(progress, cancel.signal);
    } finally {
      progress.done();
    }
  }
}

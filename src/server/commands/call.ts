import { MessageType } from 'vscode-languageserver/node';
import type { WorkDoneProgressServerReporter } from 'vscode-languageserver/node';
import { UserError } from '../../core/base/errors/user-error';
import { CONFIG_FILE } from '../../core/config/config';
import type { Item } from '../../core/ledger/item';
import { itemsIn, itemWithId } from '../../core/project/queries';
import type { FileChange } from '../../core/base/text/edits';
import { plainMessage } from '../../core/base/text/escape';
import { writeChanges } from '../../node/apply-changes';
import { workspaceEditOf } from '../convert';
import type { EditorProject } from '../editor-project';
import { showMessage } from '../messages';
import type { Session } from '../session';

/** One run of a command: its target, and its ways to edit and to speak. */
export class Call {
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
    const actions = choices.map((choice) => ({ title: plainMessage(choice) }));
    const chosen = await this.session.connection.window.showInformationMessage(
      plainMessage(question),
      ...actions,
    );
    return actions.findIndex(({ title }) => title === chosen?.title);
  }

  /** One undoable edit in the editor. */
  async edit(changes: FileChange[], label: string): Promise<void> {
    const edit = workspaceEditOf(this.session, this.project, changes);
    const { applied } = await this.session.connection.workspace.applyEdit({ label, edit });
    if (!applied)
      throw new UserError(
        'cannotEdit',
        'The file',
        'it changed meanwhile, or is read-only. Try again.',
      );
  }

  /** For files that belong on the disk at once. One that is open is edited there, then saved. */
  async write(changes: FileChange[], label: string): Promise<void> {
    const { project, session } = this;
    const open = changes.filter(({ file, edits }) => project.isOpen(file) && edits.length > 0);
    if (open.length > 0) await this.edit(open, label);
    this.written(
      writeChanges(
        project.onDisk.root,
        changes.filter(({ file }) => !project.isOpen(file)),
      ),
    );
    const uris = open.map(({ file }) => project.uriOf(file));
    if (session.views && uris.length > 0)
      await session.connection.sendNotification('footprint/save', { uris });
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

import { MessageType } from 'vscode-languageserver/node';
import { UserError } from '../../core/base/errors/user-error';
import { CONFIG_FILE } from '../../core/config/config';
import type { Item } from '../../core/ledger/item';
import { itemsIn, itemWithId } from '../../core/project/queries';
import type { Fix } from '../../core/base/problem';
import type { FileChange } from '../../core/base/text/edits';
import { plainLabel, plainMessage } from '../../core/base/text/escape';
import { sentences } from '../../core/views/wording';
import { formatted } from '../../node/formatters/formatted';
import { isDeletion, isNew, rewritesOf } from '../../node/writer/rewrites';
import type { Rewrite } from '../../node/writer/rewrites';
import type { EditorProject } from '../editor-project';
import { isAccepted } from '../edits/preview';
import { inputBox } from '../input-box';
import type { Check } from '../input-box';
import { showMessage } from '../messages';
import type { InputRequest, PickRequest, Target } from '../protocol';
import type { Session } from '../session';

/** A notification has room for this many buttons. */
const MOST_BUTTONS = 3;

/** One run of a command: its target, and its ways to edit and to speak. */
export class Call {
  /** It has put a question to the user, who may never answer. */
  hasAsked = false;
  private made: Rewrite[] = [];

  constructor(
    readonly session: Session,
    readonly project: EditorProject,
    readonly file: string | undefined,
    readonly target: Target = {},
  ) {}

  private get uri(): string {
    return this.project.uriOf(this.file ?? CONFIG_FILE);
  }

  /** The items that were named or, from the palette, the active file's only one. */
  items(): Item[] {
    const { project, file, target } = this;
    if (target.ids?.length) return target.ids.map((id) => itemWithId(project, id, file));
    const items = file === undefined ? [] : itemsIn(project, file, project.ledger);
    if (items.length !== 1) throw new UserError('nothingChosen');
    return items;
  }

  /** One message, of the sentences that are there. */
  tell(...parts: Parameters<typeof sentences>): void {
    showMessage(this.session, sentences(...parts).join(' '), MessageType.Info, { uri: this.uri });
  }

  tellRefusal({ message }: UserError): void {
    showMessage(this.session, message, MessageType.Error, { uri: this.uri });
  }

  async choose(question: string, ...choices: string[]): Promise<number> {
    this.hasAsked = true;
    const actions = choices.map((choice) => ({ title: plainMessage(choice) }));
    const { window } = this.session.connection;
    const chosen = await window.showInformationMessage(plainMessage(question), ...actions);
    return actions.findIndex(({ title }) => title === chosen?.title);
  }

  /** Puts a question to our own client, which has the user answer it. */
  ask<Answer>(method: `footprint/${string}`, request: object): Promise<Answer> {
    this.hasAsked = true;
    return this.session.connection.sendRequest<Answer>(method, request);
  }

  /** Null where the user cancels. */
  input(request: InputRequest, check?: Check): Promise<string | null> {
    this.hasAsked = true;
    return inputBox(this.session, request, check);
  }

  /** None where the user cancels. A client without our picker gets the first few as buttons. */
  async pick<One extends PickRequest['options'][number]>(
    title: string,
    choices: One[],
    { many = false } = {},
  ): Promise<One[]> {
    const options = choices.map(({ label, description, picked }) => ({
      label: plainLabel(label),
      description: description && plainLabel(description),
      picked,
    }));
    const chosen = this.session.views
      ? await this.ask<number[]>('footprint/pick', { title: plainMessage(title), options, many })
      : [await this.choose(title, ...choices.slice(0, MOST_BUTTONS).map(({ label }) => label))];
    return choices.filter((_, at) => chosen.includes(at));
  }

  /**
   * One undoable edit in the editor. What happens outside the active file gets a message, and with
   * `announce` so does the rest. One with a warning is previewed first.
   */
  async edit(fix: Fix, { announce = false } = {}): Promise<void> {
    const { title: label, warning } = fix;
    const { project, session } = this;
    const { changes: rewrites, notes = [] } = await formatted(fix, project.onDisk, project.textOf);
    if (warning && !(await isAccepted(this, rewrites, { title: label, warning }))) return;
    const { unsaved, change } = await this.apply(rewrites, label, false);
    session.edits.write(project, rewrites.filter(isDeletion));
    this.made = rewrites;
    if (!announce && rewrites.every((one) => one.file === this.file && !isDeletion(one)))
      return notes.length > 0 ? this.tell(...notes) : undefined;
    const written = rewrites.filter(isNew).map(({ file }) => file);
    const named = written.length > 4 ? [`${written[0]} and ${written.length - 1} more`] : written;
    const message = sentences(
      `${label}.`,
      written.length > 0 && `Wrote ${named.join(', ')}.`,
      ...notes,
      unsaved.length > 0 && `Save ${unsaved.join(', ')} to keep the change.`,
    ).join(' ');
    if (!session.views) return this.tell(message);
    const buttons = [...(unsaved.length > 0 ? ['Save'] : []), ...(change ? ['Revert'] : [])];
    this.choose(message, ...buttons)
      .then(async (choice) => {
        if (buttons[choice] === 'Save') await session.edits.save(project, unsaved);
        if (buttons[choice] === 'Revert') await session.run('revert', { uri: this.uri, change });
      })
      .catch(() => undefined);
  }

  /**
   * For files that belong on the disk at once. One that is open is edited there, then saved.
   * False where the user would rather not have their own unsaved text saved with it.
   */
  async write(changes: FileChange[], label: string, deletes: string[] = []): Promise<boolean> {
    const rewrites = rewritesOf({ changes, deletes }, this.project.textOf);
    if (!(await this.maySave(changes.map(({ file }) => file)))) return false;
    const { unsaved } = await this.apply(rewrites, label, true);
    // A saved file may still refer to one that is to go.
    if (unsaved[0] && deletes.length > 0) throw new UserError('saveToFinish', unsaved[0]);
    this.session.edits.write(this.project, rewrites.filter(isDeletion));
    if (unsaved.length > 0) this.tell(`Save ${unsaved.join(', ')} to keep the change.`);
    return true;
  }

  /** Gives the files left to be saved, and the id under which the change can be reverted. */
  private async apply(
    rewrites: Rewrite[],
    label: string,
    save: boolean,
  ): Promise<{ unsaved: string[]; change?: string }> {
    const { edits, history } = this.session;
    if (rewrites.length === 0) return { unsaved: [] };
    edits.check(this.project, rewrites);
    const change = history.add(this.project.onDisk.root, label, rewrites);
    try {
      const unsaved = await edits.apply(this.project, rewrites, label, save);
      return { unsaved, change: change?.id };
    } catch (error) {
      if (error instanceof UserError) history.remove(change);
      throw error;
    }
  }

  /** Asks before any of the user's own unsaved text is saved. */
  async maySave(files: string[]): Promise<boolean> {
    const unsaved = files.filter((file) => this.project.isUnsaved(file));
    if (!this.session.views || unsaved.length === 0) return true;
    const question = `You have unsaved changes in ${unsaved.join(', ')}. This would save them too.`;
    return (await this.choose(question, 'Save and Continue')) === 0;
  }

  /** Has the project read a file or folder that was just written on the disk. */
  async takeIn(path: string): Promise<void> {
    this.session.workspace.written(this.project, [path]);
    await this.project.settled();
  }

  /** Its edit is the last thing that happened to the files. */
  get isLatestEdit(): boolean {
    const { made, project } = this;
    return made.length > 0 && made.every(({ file, after }) => project.hasText(file, after));
  }

  async withProgress<Result>(
    title: string,
    work: (progress: { signal: AbortSignal; onProgress(message: string): void }) => Promise<Result>,
  ): Promise<Result> {
    const progress = await this.session.connection.window.createWorkDoneProgress();
    const cancel = new AbortController();
    progress.token.onCancellationRequested(() => cancel.abort());
    progress.begin(plainMessage(title), undefined, undefined, true);
    try {
      const onProgress = (message: string): void => progress.report(plainMessage(message));
      return await work({ signal: cancel.signal, onProgress });
    } finally {
      progress.done();
    }
  }
}

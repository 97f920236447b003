import { MessageType } from 'vscode-languageserver/node';
import type { CodeAction } from 'vscode-languageserver/node';
import { messageOf, UserError } from '../../core/base/errors/user-error';
import type { Fix } from '../../core/base/problem';
import { isReadOnly, refuseReadOnly } from '../../node/write';
import { commandOf, workspaceEditOf } from '../convert';
import type { EditorProject } from '../editor-project';
import { showMessage } from '../messages';
import type { Session } from '../session';
import { Move } from './move';
import { isUnsaved, receiversOf, refuseStale, rewritesOf } from './rewrites';
import type { Rewrite } from './rewrites';

const OFFERS_KEPT = 50;

/** Every edit reaches the editor through here, so that none leaves a text only in a buffer. */
export class EditorEdits {
  private readonly moves: Move[] = [];
  private readonly offers = new Map<number, { fix: Fix; rewrites: Rewrite[] }>();
  private offerCount = 0;

  constructor(private readonly session: () => Session) {}

  /** A simple fix of one file is a plain edit. Any other is a command, which ends in `apply`. */
  offer(project: EditorProject, uri: string, fix: Fix): Pick<CodeAction, 'edit' | 'command'> {
    const writable = fix.changes.every(({ file }) => !isReadOnly(project.onDisk.absolute(file)));
    if (fix.changes.length === 1 && writable && !fix.warning && !fix.notes?.length)
      return { edit: workspaceEditOf(this.session(), project, fix.changes) };
    this.offers.set(++this.offerCount, { fix, rewrites: rewritesOf(project, fix.changes) });
    this.offers.delete(this.offerCount - OFFERS_KEPT);
    return { command: commandOf(fix.title, 'applyFix', { uri, fix: this.offerCount }) };
  }

  offered(project: EditorProject, number: number | undefined): Fix {
    const offer = this.offers.get(number ?? 0);
    if (!offer) throw new UserError('nothingChosen');
    refuseStale(project, offer.rewrites);
    return offer.fix;
  }

  /** One undoable edit. Gives the files that it wrote to the disk, and those left to be saved. */
  async apply(
    project: EditorProject,
    rewrites: Rewrite[],
    label: string,
  ): Promise<{ written: string[]; unsaved: string[] }> {
    refuseStale(project, rewrites);
    for (const { file } of rewrites) refuseReadOnly(project.onDisk.absolute(file), file);
    const receivers = receiversOf(rewrites);
    const givers = rewrites.filter((rewrite) => !receivers.includes(rewrite));
    const busy = receivers.find(({ file }) => isUnsaved(project, file));
    if (busy) throw new UserError('fileUnsaved', busy.file);

    const move = new Move(project, givers, receivers);
    move.write();
    this.announce(move);
    if (receivers.length > 0 && givers.length > 0) this.moves.push(move);
    try {
      if (givers.length > 0) await this.send(project, givers, label);
    } catch (error) {
      // Only a refusal is sure to have left the givers as they were.
      if (error instanceof UserError) move.takeBack();
      this.announce(move);
      throw error;
    }
    return { written: receivers.map(({ file }) => file), unsaved: givers.map(({ file }) => file) };
  }

  async send(project: EditorProject, rewrites: Rewrite[], label: string): Promise<void> {
    const session = this.session();
    const edit = workspaceEditOf(session, project, rewrites);
    const { applied } = await session.connection.workspace.applyEdit({ label, edit });
    if (!applied) throw new UserError('fileChanged', rewrites.map(({ file }) => file).join(', '));
  }

  /** Asks the editor to save files, and gives those that it did not. LSP has no way to ask. */
  async save(project: EditorProject, files: string[]): Promise<string[]> {
    const { views, connection, workspace } = this.session();
    if (!views || files.length === 0) return files;
    const uris = files.map((file) => project.uriOf(file));
    const saved = await connection
      .sendRequest<boolean[]>('footprint/save', { uris })
      .catch((): boolean[] => []);
    workspace.diskChanged(files.map((file) => project.onDisk.absolute(file)));
    return files.filter((_, at) => !saved[at]);
  }

  /** Lets the moves follow an undo or a redo. */
  bufferChanged(uri: string): void {
    const tell = (text: string, type: MessageType): void =>
      showMessage(this.session(), text, type, { uri });
    for (const move of this.moves.toReversed()) {
      try {
        const outcome = move.follow();
        if (outcome === 'changed') this.announce(move);
        if (outcome !== 'kept') continue;
        const files = move.receivers.map(({ file }) => file).join(', ');
        tell(
          `The moved text is also still in ${files}, so that it can't be lost.`,
          MessageType.Info,
        );
      } catch (error) {
        tell(messageOf(error), MessageType.Error);
      }
    }
  }

  private announce({ project, receivers }: Move): void {
    this.session().workspace.diskChanged(
      receivers.map(({ file }) => project.onDisk.absolute(file)),
    );
  }
}

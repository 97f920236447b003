import type { CodeAction } from 'vscode-languageserver/node';
import { UserError } from '../../core/base/errors/user-error';
import type { Fix, Offer } from '../../core/base/problem';
import { hasFormatter } from '../../node/formatters/formatted';
import { refuseUnsafe } from '../../node/writer/refusals';
import { isDeletion, isNew, rewritesOf } from '../../node/writer/rewrites';
import type { Rewrite } from '../../node/writer/rewrites';
import { writeRewrites } from '../../node/writer/write-rewrites';
import { commandOf, workspaceEditOf } from '../convert';
import type { EditorProject } from '../editor-project';
import type { Session } from '../session';

const OFFERS_KEPT = 50;

const filesOf = (rewrites: Rewrite[]): string[] => rewrites.map(({ file }) => file);

/** Hands each part of a fix to the disk's writer or to the editor, in the order that loses nothing. */
export class EditorEdits {
  private readonly offers = new Map<number, { fix: Fix; rewrites: Rewrite[] }>();
  private offerCount = 0;

  constructor(private readonly session: Session) {}

  /** A simple fix of one file is a plain edit. Any other is a command, which ends in `apply`. */
  offer(project: EditorProject, uri: string, fix: Offer): Pick<CodeAction, 'edit' | 'command'> {
    if ('command' in fix) {
      const { title, command, ids, surface, part, proposal } = fix;
      return { command: commandOf(title, command, { uri, ids, surface, part, proposal }) };
    }
    const rewrites = rewritesOf(fix, project.textOf);
    if (!fix.warning && !fix.notes?.length && isPlainEdit(project, rewrites))
      return { edit: workspaceEditOf(this.session, project, rewrites) };
    this.offers.set(++this.offerCount, { fix, rewrites });
    this.offers.delete(this.offerCount - OFFERS_KEPT);
    return { command: commandOf(fix.title, 'applyFix', { uri, fix: this.offerCount }) };
  }

  offered(project: EditorProject, number: number | undefined): Fix {
    const offer = this.offers.get(number ?? 0);
    if (!offer) throw new UserError('nothingChosen');
    project.refuseStale(offer.rewrites);
    return offer.fix;
  }

  /** Throws the reason why the rewrites can't be made. */
  check(project: EditorProject, rewrites: Rewrite[]): void {
    // Only Git can say whether moved text stays as private as it was.
    if (!this.session.trusted && rewrites.some(({ from }) => from))
      throw new UserError('moveNeedsTrust');
    const busy = rewrites.find((one) => isDeletion(one) && project.isUnsaved(one.file));
    if (busy) throw new UserError('fileUnsaved', busy.file);
    project.refuseStale(rewrites);
    refuseUnsafe(project.onDisk.root, rewrites);
  }

  /**
   * New files go to the disk first. The others change as one undoable edit, or with
   * `save` reach the disk too. Gives the files that are left to be saved.
   */
  async apply(
    project: EditorProject,
    rewrites: Rewrite[],
    label: string,
    save: boolean,
  ): Promise<string[]> {
    const canEdit = this.session.capabilities.workspace?.applyEdit;
    const kept = rewrites.filter((rewrite) => !isDeletion(rewrite));
    const inEditor = kept.filter(
      (one) => canEdit && !isNew(one) && (!save || project.isOpen(one.file)),
    );
    const onDisk = kept.filter((rewrite) => !inEditor.includes(rewrite));
    this.write(project, onDisk);
    try {
      if (inEditor.length > 0) await this.send(project, inEditor, label);
    } catch (error) {
      // Only a refusal is sure to have left the editor's files as they were.
      if (error instanceof UserError) this.write(project, onDisk.map(reversed));
      throw error;
    }
    return save ? this.save(project, filesOf(inEditor)) : filesOf(inEditor);
  }

  /** Writes to the disk, past the editor. */
  write(project: EditorProject, rewrites: Rewrite[]): void {
    const busy = rewrites.find((one) => !isNew(one) && project.isUnsaved(one.file));
    if (busy) throw new UserError('fileUnsaved', busy.file);
    try {
      writeRewrites(project.onDisk, rewrites);
    } finally {
      this.session.workspace.written(project, filesOf(rewrites));
    }
  }

  /** Asks the editor to save files, and gives those that it did not. LSP has no way to ask. */
  async save(project: EditorProject, files: string[]): Promise<string[]> {
    const { views, connection, workspace } = this.session;
    if (!views || files.length === 0) return files;
    const uris = files.map((file) => project.uriOf(file));
    const saved = await connection
      .sendRequest<boolean[]>('footprint/save', { uris })
      .catch((): boolean[] => []);
    project.onDisk.forgetReads(files);
    workspace.written(project, files);
    return files.filter((_, at) => !saved[at]);
  }

  private async send(project: EditorProject, rewrites: Rewrite[], label: string): Promise<void> {
    const edit = workspaceEditOf(this.session, project, rewrites);
    const { applied } = await this.session.connection.workspace.applyEdit({ label, edit });
    if (!applied) throw new UserError('fileChanged', filesOf(rewrites).join(', '));
  }
}

/** One that would be refused is a command too, which then says why, and so is one to format. */
function isPlainEdit(project: EditorProject, rewrites: Rewrite[]): boolean {
  const [only, another] = rewrites;
  if (!only || another || isNew(only) || isDeletion(only)) return false;
  if (hasFormatter(project.onDisk.absolute(only.file))) return false;
  try {
    refuseUnsafe(project.onDisk.root, rewrites);
    return true;
  } catch {
    return false;
  }
}

function reversed({ file, before, after }: Rewrite): Rewrite {
  return { file, edits: [], before: after, after: before };
}

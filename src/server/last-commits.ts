import { existsSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { skippingFailures } from '../core/base/files';
import { countingLike } from '../core/project/changes/base-config';
import type { ProjectView } from '../core/project/view';
import type { Earlier } from '../core/views/cache-miss';
import { gitAsync } from '../node/git';
import { GitFiles } from '../node/git-files';
import type { EditorProject } from './editor-project';
import type { Session } from './session';

const HEAD_MOVED = /[\\/]\.git[\\/](HEAD|logs[\\/]HEAD|refs[\\/]heads[\\/].*)$/;
const IN_GIT_FOLDER = /[\\/]\.git([\\/]|$)/;
/** How long after a checkout the editor may still report its files. */
const CHECKOUT_MS = 5000;
/** How long after Git was started a reply may still wait for it. */
const PATIENCE_MS = 1000;

interface Snapshot {
  commit?: ProjectView;
  isRead?: boolean;
  /** Resolves once the commit is read, or that has taken too long. */
  waited: Promise<unknown>;
}

const savedText = ({ onDisk }: EditorProject, file: string): string | undefined =>
  skippingFailures(onDisk).read(file);
const isEdited = (project: EditorProject, file: string): boolean =>
  !project.hasText(file, savedText(project, file));

/** Each project as it is in its last commit. That is read once, and not on each keystroke. */
export class LastCommits {
  /** By the ledger on screen, which is a new one for another model or host. */
  private known = new WeakMap<object, Snapshot>();
  private movedAt = -Infinity;
  private readonly watched = new Set<string>();

  constructor(private readonly session: Session) {}

  /** Only the reply for an edited file waits for Git. Any other is drawn again afterwards. */
  async of(project: EditorProject, file: string): Promise<ProjectView | undefined> {
    const hasItems = project.readings.byRealFile.get(project.files.realPath(file)).size > 0;
    if (!hasItems || !this.session.trusted || project.isExcerpt) return undefined;
    const snapshot = this.known.get(project.shown) ?? this.start(project);
    if (!snapshot.isRead && project.backlog === undefined && isEdited(project, file))
      await snapshot.waited;
    return snapshot.commit;
  }

  async earlier(project: EditorProject, file: string): Promise<Earlier> {
    const commit = await this.of(project, file);
    const saved = savedText(project, file);
    return { commit, saved: project.hasText(file, saved) ? undefined : saved };
  }

  diskChanged(paths: string[]): void {
    const isOfCheckout = performance.now() - this.movedAt < CHECKOUT_MS;
    if (paths.some((path) => HEAD_MOVED.test(path))) this.headMoved();
    // What was read meanwhile took the files of the earlier commit for unchanged.
    else if (isOfCheckout && paths.some((path) => !IN_GIT_FOLDER.test(path))) this.forget();
  }

  private headMoved(): void {
    this.movedAt = performance.now();
    this.forget();
  }

  private forget(): void {
    this.known = new WeakMap();
    this.session.refresher.schedule('disk', []);
  }

  private start(project: EditorProject): Snapshot {
    // Without Git, a repository or a commit, there is nothing to compare with.
    const read = this.read(project)
      .catch(() => undefined)
      .then((commit) => {
        Object.assign(snapshot, { commit, isRead: true });
        if (commit) this.session.refresher.redraw('codeLens');
      });
    const late = setTimeout(PATIENCE_MS, undefined, { ref: false });
    const snapshot: Snapshot = { waited: Promise.race([read, late]) };
    this.known.set(project.shown, snapshot);
    return snapshot;
  }

  private async read(project: EditorProject): Promise<ProjectView | undefined> {
    await project.settled();
    const { onDisk } = project;
    if (!existsSync(join(onDisk.top, '.git'))) return undefined;
    this.follow(await gitAsync(onDisk.top, ['rev-parse', '--absolute-git-dir']));
    const head = await gitAsync(onDisk.top, ['rev-parse', '--verify', 'HEAD']);
    const files = await GitFiles.open(onDisk, head);
    await project.settled();
    const commit = await project.withDisk(files, files.changed, {
      config: (own) => countingLike(project, own),
    });
    for (const file of project.uris.keys()) commit.setText(file, undefined);
    await commit.settled();
    return files.failure ? undefined : commit;
  }

  /** An editor reports nothing from a worktree's Git folder, or from one above the open folder. */
  private follow(gitFolder: string): void {
    if (this.watched.has(gitFolder)) return;
    this.watched.add(gitFolder);
    // Git locks HEAD whenever it moves the branch that HEAD names.
    watch(gitFolder, { persistent: false }, (_, name) => {
      if (name?.startsWith('HEAD')) this.headMoved();
    }).on('error', () => this.watched.delete(gitFolder));
  }
}

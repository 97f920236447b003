import { plural } from '../core/base/text/format';
import { needsWatch } from '../core/rules/gate/watched';
import { Publisher } from './diagnostics';
import type { EditorProject } from './editor-project';
import type { Session } from './session';

/** How long changes must pause. A branch switch reaches us in bursts, so the disk gets longer. */
const QUIET_MS = { typing: 120, disk: 300 };
/** A build or a log that never pauses must not hold everything back. */
const LONGEST_WAIT_MS = 5000;
const PROGRESS_MS = 400;
/** Judging more items than this would be felt between keystrokes, so it waits for a real pause. */
const MANY_ITEMS = 500;
const PAUSE_MS = 1000;

/** Rules and trees read a few files there directly: the events log and the hosts' settings. */
const READ_BY_VIEWS = /[\\/]\.(foundry|claude)([\\/]|$)/;

/** What the diagnostics and the trees are drawn from. A file that is read again is a new object. */
function inputsOf({ settings, shown, uris, readings }: EditorProject): unknown[] {
  const telling = [...readings.files.values()].filter(
    ({ placed, problems, sets, memberships, mounts }) =>
      [placed, problems, sets, memberships, mounts].some((list) => list.length > 0),
  );
  return [settings, shown, ...uris.values(), ...telling];
}

/** Publishes diagnostics and tells the client to redraw, once for each burst that changed something. */
export class Refresher {
  private readonly publisher = new Publisher();
  private timer: NodeJS.Timeout | undefined;
  /** Set while diagnostics wait for a pause in typing. Each keystroke starts it again. */
  private pause: NodeJS.Timeout | undefined;
  private watching: NodeJS.Timeout | undefined;
  private waitingSince: number | undefined;
  private drawnFrom: unknown[] | undefined;
  private changes = 0;
  private reporting = false;

  constructor(private readonly session: Session) {}

  /** Without `paths`, the views are drawn again whatever the ledger did. */
  schedule(cause: keyof typeof QUIET_MS, paths?: string[]): void {
    this.changes++;
    clearTimeout(this.watching);
    if (cause === 'typing') this.pause?.refresh();
    if (!paths || paths.some((path) => READ_BY_VIEWS.test(path))) this.drawnFrom = undefined;
    this.waitingSince ??= performance.now();
    clearTimeout(this.timer);
    const wait = this.overdue ? 0 : QUIET_MS[cause];
    this.timer = setTimeout(() => void this.refresh(cause === 'typing'), wait);
  }

  async refresh(typing = false): Promise<void> {
    const { session, changes } = this;
    try {
      const settled = session.workspace.settled(typing);
      const showProgress = (): unknown => this.whileScanning(settled).catch(() => undefined);
      const slow = setTimeout(showProgress, PROGRESS_MS);
      await settled.finally(() => clearTimeout(slow));
      if (changes !== this.changes && !this.overdue) return;
      this.waitingSince = undefined;
      this.draw(session, typing);
      this.redraw('codeLens');
      clearTimeout(this.watching);
      this.watching = setTimeout(() => void this.watch().catch(this.log), PAUSE_MS);
    } catch (error) {
      this.log(error);
    }
  }

  redraw(feature: 'codeLens' | 'inlayHint'): void {
    const { connection, capabilities } = this.session;
    if (!capabilities.workspace?.[feature]?.refreshSupport) return;
    connection.sendRequest(`workspace/${feature}/refresh`).catch(() => undefined);
  }

  private readonly log = (error: unknown): void =>
    this.session.connection.console.error(String(error instanceof Error ? error.stack : error));

  /** In a real pause: does what waited for one, and then looks for the text behind unread parts. */
  private async watch(): Promise<void> {
    const { session, changes } = this;
    const all = session.workspace.projects.all();
    if (all.some(({ waitsForPause }) => waitsForPause)) return this.refresh();
    const projects = all.filter((project) => project.judgesBudgets && needsWatch(project));
    for (const project of projects) await project.watch();
    if (projects.length > 0 && changes === this.changes) this.publisher.publish(session);
  }

  private get overdue(): boolean {
    return performance.now() - (this.waitingSince ?? Infinity) > LONGEST_WAIT_MS;
  }

  /** Typing in a file with no items, which is most typing, draws nothing. */
  private draw(session: Session, typing: boolean): void {
    const projects = session.workspace.projects.all();
    const [before, now] = [this.drawnFrom, projects.flatMap(inputsOf)];
    if (before?.length === now.length && now.every((input, at) => input === before[at])) return;
    this.drawnFrom = now;
    const items = projects.reduce((sum, { ledger }) => sum + ledger.size, 0);
    const publish = (): void => {
      this.pause = undefined;
      this.publisher.publish(session);
    };
    clearTimeout(this.pause);
    if (typing && items > MANY_ITEMS) this.pause = setTimeout(publish, PAUSE_MS);
    else publish();
    if (session.views) void session.connection.sendNotification('footprint/changed', null);
    this.redraw('inlayHint');
  }

  /** Open files get their diagnostics now; the rest follows when the scan is done. */
  private async whileScanning(settled: Promise<void>): Promise<void> {
    const { session } = this;
    this.drawnFrom = undefined;
    this.publisher.publish(session, true);
    if (this.reporting) return;
    this.reporting = true;
    const progress = await session.connection.window.createWorkDoneProgress();
    progress.begin('Footprint Lens', undefined, 'looking for tools, skills and instructions');
    const ticker = setInterval(() => {
      const left = session.workspace.projects
        .all()
        .reduce((sum, { backlog = 0 }) => sum + backlog, 0);
      if (left > 0) progress.report(`${plural(left, 'file')} to read`);
    }, PROGRESS_MS);
    await settled.catch(() => undefined);
    clearInterval(ticker);
    progress.done();
    this.reporting = false;
  }
}

import { resolve } from 'node:path';
import { UserError } from '../core/base/errors/user-error';
import { plainLine } from '../core/base/text/escape';
import { isRunnable, LOGGING_HOST, RUNNABLE_HOSTS } from '../core/hosts/capture';
import { HOSTS } from '../core/hosts/hosts';
import { hostSurfaceOf } from '../core/views/surfaces/choose';
import { subtotalsOf } from '../core/views/surfaces/subtotals';
import { readChatLog } from '../node/hosts/chat-log';
import { LAUNCHERS, runHost, whatRuns } from '../node/hosts/run-host';
import { saveCapture } from '../node/hosts/save-capture';
import { openProject } from './open-project';
import { subtotalsBlock } from './report/surface-text';
import type { Terminal } from './terminal';

/** Of each kind of part, such as the built-in tools. `report --surface` lists them all. */
const MOST_LINES = 15;

/** `name` is a host's id or its command, so "copilot" with no log is Copilot CLI. */
export async function captureHost(
  name: string,
  { from = [], timeoutMs }: { from?: string[]; timeoutMs?: number },
  terminal: Terminal,
): Promise<void> {
  const [log] = from;
  if (log !== undefined && (name !== LOGGING_HOST || from.length > 1))
    throw new UserError('chatLogOnly');
  const runnable = RUNNABLE_HOSTS.find((id) => [id, LAUNCHERS[id].command].includes(name));
  const host = log === undefined ? runnable : LOGGING_HOST;
  if (!host) throw new UserError('hostNotRunnable', name, [...RUNNABLE_HOSTS]);
  const project = await openProject('.', terminal, { user: true, host, cache: 'live' });
  if (isRunnable(host))
    terminal.warn(
      plainLine(`To measure ${HOSTS[host].title}, ${whatRuns(host, hostSurfaceOf(project))}`),
    );
  const request = isRunnable(host)
    ? await runHost(host, { root: project.onDisk.root, env: terminal.env, timeoutMs })
    : readChatLog(resolve(terminal.cwd, log ?? ''));
  const file = await saveCapture(project, host, request);

  project.diskChanged([file]);
  await project.settled();
  const surface = hostSurfaceOf(project);
  const total = surface && subtotalsOf(surface, project).find(({ key }) => key === 'total');
  if (total) terminal.print(subtotalsBlock(total, surface, MOST_LINES).join('\n'));
  terminal.print(
    `\nSaved in ${file}. The editor and "footprint report --user --host ${host}" now use it.`,
  );
}

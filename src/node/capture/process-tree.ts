import { spawnSync } from 'node:child_process';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A child that leads its own process group, and the groups that its descendants have started. */
export function groupsOf(leader: number): number[] {
  const table =
    spawnSync('ps', ['-A', '-o', 'pid=,ppid=,pgid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = table.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  const family = new Set(rows.filter(([, , group]) => group === leader).map(([pid]) => pid));
  const groups = new Set([leader]);
  for (const member of family) {
    for (const [pid, parent, group] of rows) {
      if (parent !== member) continue;
      family.add(pid);
      if (pid && pid === group) groups.add(pid);
    }
  }
  return [...groups];
}

/** Whether any of the groups still had a process. Signal 0 only asks. */
export function signalGroups(groups: readonly number[], signal: NodeJS.Signals | 0): boolean {
  const reached = groups.filter((group) => {
    try {
      return process.kill(-group, signal);
    } catch {
      return false;
    }
  });
  return reached.length > 0;
}

export function killTree(pid: number): void {
  if (process.platform !== 'win32') signalGroups(groupsOf(pid), 'SIGKILL');
  else spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
}

/** Runs `end` if this process is about to die, until the returned function is called. */
export function beforeDeath(end: () => void): () => void {
  const release = (): void => {
    process.off('exit', end);
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    end();
    release();
    // Listening took away the signal's default effect.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  process.on('exit', end);
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  return release;
}

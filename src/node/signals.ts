// A listener runs only between tasks, and a scan is one long task. So no signal has a listener
// unless something must be finished or cleaned up, and Ctrl+C otherwise ends the process at once.

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

let holding = false;

/**
 * Runs `end` if this process is about to die, until the returned function is called. The latest
 * runs first, so that a program is ended before its folder is removed.
 */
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
  process.prependListener('exit', end);
  for (const signal of ENDING_SIGNALS) process.prependListener(signal, onSignal);
  return release;
}

/** Lets the running task finish before a signal ends the process, so that no write is cut short. */
export function holdSignals(): void {
  if (holding) return;
  holding = true;
  const release = beforeDeath(() => undefined);
  // Two turns of the event loop are sure to have delivered a signal that is waiting.
  setImmediate(() =>
    setImmediate(() => {
      holding = false;
      release();
    }),
  );
}

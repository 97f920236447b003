#!/usr/bin/env node
const [command, event] = process.argv.slice(2);
// A hook runs on every prompt, so it loads nothing else.
const hooks = command === 'hook' ? await import('../hook/run-hook') : undefined;

if (hooks?.isHookEvent(event) && !process.argv.includes('--help')) {
  hooks.runHook(event);
} else {
  // `footprint report | head` closes the pipe early, which is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  const { run } = await import('./run');
  process.exitCode = await run(process, new URL('.', import.meta.url));
}

export {};

import { lastOutput } from './servers';

export const HOST_ERRORS = {
  hostNotRunnable: (title: string, runnable: string[]) =>
    `${title} can't be started from a command line. Choose from ${runnable.join(', ')}, ` +
    'or give Copilot Chat\'s exported log with "--host copilot --from FILE".',
  hostRouted: (title: string, setting: string) =>
    `${title} was not started: ${setting} would send its request to a real model, and spend ` +
    'tokens. Measure it where that is not set.',
  hostFailed: (title: string, cause: string, output: string) =>
    `${title} was not measured: ${cause}${lastOutput(output)}`,
  hostCancelled: (title: string) => `Measuring ${title} was cancelled, and nothing was changed.`,
};

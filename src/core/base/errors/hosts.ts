import { lastOutput } from './servers';

export const HOST_ERRORS = {
  hostNotRunnable: (title: string, runnable: string[]) =>
    `${title} can't be measured. Choose from ${runnable.join(', ')}, ` +
    'or give Copilot Chat\'s exported log with "--host copilot --from FILE".',
  hostRouted: (title: string, setting: string) =>
    `${title} was not started: ${setting} would send its request to a real model, and spend ` +
    'tokens. Measure it where that is not set.',
  hostFailed: (title: string, cause: string, output: string) =>
    `${title} was not measured: ${cause}${lastOutput(output)}`,
  hostAlone: () => '--host takes no server or command: footprint capture --host ID',
  chatLogOnly: () =>
    'With --host, --from takes one log that Copilot Chat exported: --host copilot --from FILE',
  chatLogUnusable: (path: string, cause: string) =>
    `${path} ${cause}. Send a message in Copilot Chat's agent mode, run "Show Chat Debug View", ` +
    'and choose "Export All as JSON" on that message.',
  hostCancelled: (title: string) => `Measuring ${title} was cancelled, and nothing was changed.`,
};

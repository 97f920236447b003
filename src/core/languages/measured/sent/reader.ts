import { unreadable } from '../../../base/problem';
import type { Reader } from '../../../readers/reader';
import { settingsReader } from '../../../readers/settings-reader';
import { neighbour } from '../../../syntax/json-tree';

export const HOOKS_FILE = '.footprint/hooks.json';

export const agentsFile = (name: string): string => `.footprint/agents/${name}.json`;

/** A name that `--agent` takes. */
export function fileNameFor(name: string): string {
  return name.replace(/[^\w.-]+/g, '-').replace(/^\W+|-$/g, '') || 'main';
}

/** Undefined for a file that no `capture --agent` writes. */
export function agentNameOf(file: string): string | undefined {
  return /^\.footprint\/agents\/(\w[\w.-]*)\.json$/.exec(file)?.[1];
}

export const savedAgentsReader: Reader = {
  matches: (file) => agentNameOf(file) !== undefined,
  read: async (source, context) => (await import('./read-agents')).readAgents(source, context),
};

/** The reader of settings and plugins, with what their hooks were measured to print. */
export const measuredSettingsReader: Reader = {
  ...settingsReader,
  async read(source, context) {
    const reading = await settingsReader.read(source, context);
    const hasHook = reading.entries?.some(
      (entry) => entry.kind === 'instructions' && entry.digests,
    );
    const saved = hasHook && neighbour(context.files, HOOKS_FILE);
    if (!saved) return reading;
    const { withHookOutput } = await import('./read-hooks');
    return withHookOutput(reading, saved, context).catch((error) => ({
      ...reading,
      problems: [...(reading.problems ?? []), unreadable(HOOKS_FILE, error)],
    }));
  },
};

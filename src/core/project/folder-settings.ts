import picomatch from 'picomatch';
import { DEFAULT_CONFIG, isPinned } from '../config/config';
import { modelFor } from '../hosts/window';
import { resolveModel } from '../pricing/models';
import type { Settings } from './settings';

/** A project's settings as they hold in one of its folders, less what a pin wrote. */
export function folderSettings({ config, usage }: Settings, folder: string): Settings {
  const { budgets, surfaces, host, model } = DEFAULT_CONFIG;
  const isHostsModel = config.model === modelFor(config.host, resolveModel(model));
  const idFrom = (id: string): string =>
    id.startsWith(`${folder}/`) ? id.slice(folder.length + 1) : id;
  return {
    usage,
    problems: [],
    config: {
      ...config,
      ...(isPinned(config) && { host, namesHost: false, ...(isHostsModel && { model }) }),
      budgets,
      surfaceBudgets: undefined,
      surfaces,
      include: config.include.flatMap((glob) => globFrom(folder, glob)),
      exclude: config.exclude.flatMap((glob) => globFrom(folder, glob)),
      deferred: new Set([...config.deferred].map(idFrom)),
      frequency: new Map([...config.frequency].map(([id, calls]) => [idFrom(id), calls])),
    },
  };
}

/** What is left of a glob inside a folder. None where it leads elsewhere. */
function globFrom(folder: string, glob: string): string[] {
  const steps = glob.split(/[\\/]/).filter((step) => step !== '' && step !== '.');
  for (const name of folder.split('/')) {
    if (steps[0] === undefined || steps[0] === '**') break;
    if (!picomatch.isMatch(name, steps.splice(0, 1), { dot: true })) return [];
  }
  return [steps.join('/') || '**'];
}

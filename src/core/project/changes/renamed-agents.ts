import type { Config } from '../../config/config';
import type { Lock } from '../../config/lock';
import type { Surface } from '../../ledger/surface';
import type { Settings } from '../settings';
import { matchIds } from './renames';

/** An agent is named after its function or variable, so its pin has to outlive that name. */
export function withRenamedAgents(settings: Settings, all: readonly Surface[]): Settings {
  const { config, lock } = settings;
  const renames = lock && renamesSince(lock, config, all);
  if (!lock || !renames?.size) return settings;
  const ids = new Map([...renames].map(([now, old]) => [old, now]));
  const renamed = <Value>(map: Map<string, Value>): Map<string, Value> =>
    new Map([...map].map(([id, value]) => [ids.get(id) ?? id, value]));
  const surfaces = [...renamed(lock.surfaces)].map(
    ([id, one]) => [id, { ...one, unread: one.unread && renamed(one.unread) }] as const,
  );
  return {
    ...settings,
    config: { ...config, surfaceBudgets: config.surfaceBudgets && renamed(config.surfaceBudgets) },
    lock: {
      ...lock,
      surfaces: new Map(surfaces),
      unread: renamed(lock.unread),
      watched: lock.watched && renamed(lock.watched),
    },
  };
}

/** The pinned id of each agent that has a new one. A lock has no texts, so sizes and files tell. */
function renamesSince(lock: Lock, config: Config, all: readonly Surface[]): Map<string, string> {
  const agents = new Map(all.flatMap((one) => (one.kind === 'agent' ? [[one.id, one]] : [])));
  const gone = [...lock.surfaces.keys()].filter((id) => id.startsWith('agent:') && !agents.has(id));
  const isNew = (id: string): boolean => !lock.surfaces.has(id) && !config.surfaceBudgets?.has(id);
  const sizeOf = (id: string): number | undefined =>
    (agents.get(id) ?? lock.surfaces.get(id))?.tokens;
  const filesOf = (id: string): string => {
    const now = agents.get(id)?.rows.flatMap(({ item, tokens }) => (tokens > 0 ? item.id : []));
    const items = now ?? [...(lock.surfaces.get(id)?.items.keys() ?? [])];
    return [...new Set(items.map((item) => item.replace(/#.*/s, '')))].sort().join();
  };
  return matchIds(gone, [...agents.keys()].filter(isNew), [
    { key: (id) => `${sizeOf(id)} ${filesOf(id)}` },
    { key: (id) => id.replace(/@.*/, '') },
    { key: (id) => filesOf(id) || undefined },
    { key: (id) => `${sizeOf(id)}` },
  ]);
}

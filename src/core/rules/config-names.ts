import { placeInConfig } from '../config/locate';
import { UserError } from '../base/errors/user-error';
import { isTool } from '../ledger/item';
import type { Finding, ProjectRule } from './rule';

/** Each name in `deferred` and `frequency` must stand for exactly one item. */
export const configNamesRule: ProjectRule = ({ config, settings: { configSource }, ledger }) => {
  const check = (key: 'deferred' | 'frequency', name: string, index: number): Finding[] => {
    const found = ledger.find(name).filter((item) => key === 'frequency' || isTool(item));
    if (found.length === 1) return [];
    const place = placeInConfig(configSource, [key, key === 'deferred' ? index : name], 'key');
    if (found.length > 1) {
      const ids = found.map(({ id }) => id);
      const { message } = new UserError('nameAmbiguous', name, ids);
      return [{ ...place, code: 'CONFIG_INVALID', message: `In "${key}", ${message}` }];
    }
    const what = key === 'deferred' ? 'tool' : 'item';
    const message = `"${key}" lists "${name}", but no ${what} has that name or id. Fix or remove it.`;
    return [{ ...place, code: 'CONFIG_NAME_UNKNOWN', message }];
  };
  return (['deferred', 'frequency'] as const).flatMap((key) =>
    [...config[key].keys()].flatMap((name, index) => check(key, name, index)),
  );
};

import { getNodeValue } from 'jsonc-parser';
import type { Node } from 'jsonc-parser';
import { groupBy } from '../base/maps';
import type { Problem } from '../base/problem';
import type { Source } from '../base/text/source';
import { HOSTS } from '../hosts/hosts';
import { parseSettings } from '../hosts/settings';
import { rangeOf } from '../syntax/json-tree';
import { DEFAULT_CONFIG } from './config';
import type { BudgetName, Budgets, Config } from './config';
import { conflictAt } from './conflict';
import { placeInConfig } from './locate';
import { migrateConfig } from './migrate';
import { configSchema } from './schema';
import type { ConfigFile } from './schema';

const IN_CONFLICT =
  'This is a merge conflict. Run "footprint pin" to count the budgets again and keep the settings of both sides.';

/**
 * Keeps the valid keys, so that a half-typed config doesn't move the floor. `lockText` tells which
 * release pinned the budgets.
 */
export function readConfig(
  source: Source,
  lockText?: string,
): { config: Config; problems: Problem[] } {
  const { root, problem: syntax } = parseSettings(source);
  const problems: Problem[] = [];
  const refuse = (range: Problem['range'], message: string): void => {
    problems.push({ code: 'CONFIG_INVALID', file: source.file, range, message });
  };
  const conflict = conflictAt(source.text);
  if (conflict >= 0) refuse(source.range(conflict, conflict + 1), IN_CONFLICT);
  else {
    for (const key of root ? repeatedKeys(root) : [])
      refuse(rangeOf(source, key), `"${key.value}" is there twice. Keep one.`);
    if (syntax) refuse(syntax.range, syntax.message);
  }

  const value: unknown = root ? getNodeValue(root) : {};
  const badKeys = new Set<PropertyKey | undefined>();
  for (const issue of configSchema.safeParse(value).error?.issues ?? []) {
    const unknown = issue.code === 'unrecognized_keys';
    for (const path of unknown ? issue.keys.map((key) => [...issue.path, key]) : [issue.path]) {
      badKeys.add(path[0]);
      const subject = path.length > 0 ? `"${path.join('.')}"` : 'The config';
      const { range } = placeInConfig(source, path, unknown ? 'key' : undefined);
      if (!syntax) refuse(range, `${subject} ${issue.message}.`);
    }
  }
  const keys = badKeys.has(undefined) ? [] : Object.entries(value as object);
  const valid = Object.fromEntries(keys.filter(([key]) => !badKeys.has(key)));
  return { config: migrateConfig(withDefaults(valid), lockText), problems };
}

/** JSON keeps only the last of equal keys. */
function repeatedKeys({ type, children = [] }: Node): Node[] {
  const keys =
    type === 'object' ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const own = [...groupBy(keys, ({ value }) => value).values()].flatMap((equal) => equal.slice(1));
  return [...own, ...children.flatMap(repeatedKeys)];
}

function withDefaults(file: ConfigFile): Config {
  const defaults = DEFAULT_CONFIG;
  const { models } = HOSTS[file.host ?? defaults.host];
  const { surfaces, ...budgets } = file.budgets ?? {};
  const bySurface = Object.entries(surfaces ?? {}).map(([id, budget]): [string, Budgets] => [
    id,
    typeof budget === 'number' ? { floor: budget } : budget,
  ]);
  return {
    ...defaults,
    model: models?.isDefault ? models.usual : defaults.model,
    ...file,
    namesHost: file.host !== undefined,
    budgets,
    partsToPin: Object.keys(budgets) as BudgetName[],
    surfaceBudgets: surfaces && new Map(bySurface),
    surfaces: new Map(Object.entries(file.surfaces ?? {})),
    slack: { ...defaults.slack, ...file.slack },
    limits: { ...defaults.limits, ...file.limits },
    usage: { ...defaults.usage, ...file.usage },
    cold: { ...defaults.cold, ...file.cold },
    frequency: new Map(Object.entries(file.frequency ?? {})),
    deferred: new Set(file.deferred),
  };
}

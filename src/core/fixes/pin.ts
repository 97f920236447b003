import { UserError } from '../base/errors/user-error';
import { changeOf } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { plural, whole } from '../base/text/format';
import { BUDGET_NAMES, CONFIG_FILE, isPinned } from '../config/config';
import type { BudgetName, Budgets, Config } from '../config/config';
import { withoutConflict } from '../config/conflict';
import { formatLock, LOCK_FILE, parseLock } from '../config/lock';
import type { Lock } from '../config/lock';
import { withBudgets } from '../config/write-budgets';
import { HOSTS } from '../hosts/hosts';
import { settingIn } from '../hosts/settings';
import { sliceOf } from '../ledger/item';
import { measure } from '../ledger/parts';
import {
  budgetsBySurface,
  hasAmbiguousBudgets,
  needsBudget,
  withHeadroom,
} from '../ledger/ratchet';
import type { Surface } from '../ledger/surface';
import { baselineOf, emptySelections, hidingProblems, lockedSurfaces } from '../project/baseline';
import type { ProjectView } from '../project/view';
import { withJsonValue } from '../syntax/json-edit';
import { describeProblem, refuseInvalidConfig } from './edit-config';
import { recordTies } from './record-ties';
import type { RecordedTies } from './record-ties';

export interface Pin extends RecordedTies {
  /** The project as it was measured, with its model and host named. */
  project: ProjectView;
  /** Those that were given budgets, largest first. */
  surfaces: Surface[];
  /** By surface id, as they were. */
  earlier: Map<string, Budgets>;
}

/** A first pin takes the project's largest host, where nothing in it is for the default one. */
function choiceFor(project: ProjectView): Pick<Config, 'model' | 'host'> {
  const { config, ledger, files, previewedModel } = project;
  const current = { model: ledger.model.id, host: config.host };
  if (config.namesHost || isPinned(config)) return current;
  const hosts = ledger.surfaces.all().filter(({ host }) => host && !HOSTS[host].standsIn);
  const isUsed =
    hosts.some(({ host }) => host === config.host) ||
    ledger.items().some(({ entry }) => entry.plugins?.some(({ host }) => host === config.host));
  const [{ host, model } = {}] = hosts;
  if (isUsed || !host || !model) return current;
  const namesModel = previewedModel ?? settingIn(files, CONFIG_FILE, 'model');
  if (namesModel || model.id === current.model) return { ...current, host };
  // Another model would change the figures that were shown for servers, agents and libraries.
  return ledger.surfaces.all().every((one) => one.host ?? one.scope)
    ? { host, model: model.id }
    : current;
}

export interface PinOptions {
  /** The id of the one surface to pin. Every other is then judged as before. */
  only?: string;
  /** The project around this one. A package's first pin is in the model and host that it leaves. */
  around?: ProjectView;
}

/** Writes what surfaces measure as their budgets, and their items as the baseline. */
export async function pin(found: ProjectView, { only, around }: PinOptions = {}): Promise<Pin> {
  const stored = found.source(CONFIG_FILE).text;
  const before = withoutConflict(stored);
  if (before !== stored && only !== undefined) throw new UserError('pinAllFirst');
  const project =
    before === stored ? found : await found.whatIf(changeOf(CONFIG_FILE, stored, before));
  refuseInvalidConfig(project.settings.problems);
  if (project.previewedHost) throw new UserError('hostPreviewed');
  const inherits = around?.files.exists(CONFIG_FILE) && !project.files.exists(CONFIG_FILE);
  const { model, host } = around && inherits ? around.config : choiceFor(project);
  const withModel = withJsonValue(before, ['model'], (around && project.previewedModel) ?? model);
  const named = withJsonValue(withModel, ['host'], host);
  const ties = only === undefined ? await recordTies(project, 'pin') : { changes: [], trusted: [] };
  // Naming them can change what is sent, so it is measured as `check` will measure it.
  const first = [...changeOf(CONFIG_FILE, before, named), ...ties.changes];
  const measured = first.length === 0 ? project : await project.whatIf(first);
  const now = await baselineOf(measured);
  refuseUnlessMeasured(measured);

  const all = measured.ledger.surfaces.all().filter(needsBudget);
  const earlier = budgetsBySurface(all, measured.pinned.config);
  const isPinning = (id: string): boolean => only === undefined || id === only;
  const budgets = new Map([...earlier].filter(([id]) => !isPinning(id)));
  const lock = only === undefined ? now : lockFor(only, now, measured, budgets.size);
  const asked = partsToPin(all, measured.config);
  const measures = budgetsIn.bind(null, measured.config);
  for (const surface of all) {
    const { id } = surface;
    const gated = Object.keys(earlier.get(id) ?? {});
    const isDescribed = measure(surface, 'descriptions') > 0;
    const usual = ['floor', ...(isDescribed ? ['descriptions'] : [])];
    if (isPinning(id)) budgets.set(id, measures(surface, [...usual, ...gated, ...asked(surface)]));
    else if (gated.length > 0)
      budgets.set(id, { ...measures(surface, asked(surface)), ...earlier.get(id) });
  }
  const config = changeOf(CONFIG_FILE, stored, withBudgets(named, budgets));
  const changes = [...config, ...lockChange(measured, lock), ...ties.changes];
  const surfaces = all.filter(({ id }) => isPinning(id));
  return { project: measured, surfaces, earlier, trusted: ties.trusted, changes };
}

function budgetsIn(config: Config, surface: Surface, names: string[]): Budgets {
  const wanted = BUDGET_NAMES.filter((name) => names.includes(name));
  return Object.fromEntries(
    wanted.map((name) => [name, withHeadroom(measure(surface, name), config)]),
  );
}

/** A part that the config asks for is gated on the surfaces that have it, or else on all. */
function partsToPin(all: Surface[], config: Config): (surface: Surface) => BudgetName[] {
  const has = (surface: Surface, name: BudgetName): boolean =>
    name === 'descriptions'
      ? measure(surface, name) > 0
      : surface.rows.some(({ item }) => sliceOf(item.entry) === name);
  const parts = config.partsToPin.filter((name) => name !== 'floor');
  const absent = parts.filter((name) => !all.some((surface) => has(surface, name)));
  return (surface) => parts.filter((name) => absent.includes(name) || has(surface, name));
}

/** The stored lock, with one surface as it is now. The `others` that have budgets need theirs. */
function lockFor(id: string, now: Lock, project: ProjectView, others: number): Lock {
  const { config, ledger, pinned } = project;
  const stored = pinned.lock?.model === now.model ? pinned.lock : undefined;
  if (!stored && others > 0) throw new UserError('pinAllFirst');
  if (!config.surfaceBudgets && hasAmbiguousBudgets(ledger.surfaces.all(), config))
    throw new UserError('pinAllFirst');
  const surfaces = lockedSurfaces(stored, ledger);
  const items = ledger.surfaces.withId(id)?.rows.map(({ item }) => item.id) ?? [];
  const was = surfaces.get(id);
  const own = [id, ...items, ...(was?.items.keys() ?? []), ...(was?.unread?.keys() ?? [])];
  return {
    ...((config.surfaceBudgets && stored) ?? now),
    gatesScopes: stored?.gatesScopes ?? !isPinned(config),
    surfaces: renewed(surfaces, now.surfaces, [id]),
    unread: renewed(new Map(stored?.unread), now.unread, own),
    watched: renewed(new Map(stored?.watched), new Map(now.watched), [id]),
  };
}

/** Makes the entries with these keys as they are now. */
function renewed<T>(old: Map<string, T>, now: Map<string, T>, keys: string[]): Map<string, T> {
  for (const key of keys) {
    const value = now.get(key);
    if (value) old.set(key, value);
    else old.delete(key);
  }
  return old;
}

function lockChange(project: ProjectView, lock: Lock): FileChange[] {
  const { text, eol } = project.source(LOCK_FILE);
  try {
    parseLock(text);
  } catch (error) {
    if (error instanceof UserError && error.key === 'lockNewer') throw error;
  }
  return changeOf(LOCK_FILE, text, formatLock(lock).replaceAll('\n', eol));
}

function refuseUnlessMeasured(project: ProjectView): void {
  const unsure = [...hidingProblems(project), ...emptySelections(project)];
  if (unsure.length > 0) throw new UserError('floorUnsure', unsure.map(describeProblem));
  if (!project.hasNothingToGate) return;
  const gaps = project.ledger.surfaces.all().flatMap((surface) => surface.gaps);
  const causes = gaps.map(({ cause }) => cause);
  throw new UserError('nothingToPin', causes);
}

/** What a pin of one surface did to the budget of its floor. */
export function describePin({ project, surfaces: [pinned], earlier }: Pin, id: string): string {
  const title = project.ledger.surfaces.withId(id)?.title ?? id;
  const subject = `the budget of ${title === id ? id : `${title} (${id})`}`;
  const before = earlier.get(id)?.floor;
  if (!pinned)
    return earlier.has(id)
      ? `Removed ${subject}.`
      : `${title} sends nothing, so it needs no budget.`;
  const budget = withHeadroom(pinned.tokens, project.config);
  const tokens = `${plural(budget, 'token')} a turn`;
  if (before === undefined || before === budget) return `Set ${subject} to ${tokens}.`;
  return `Set ${subject} to ${tokens}, ${budget > before ? 'up' : 'down'} from ${whole(before)}.`;
}

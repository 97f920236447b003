import { UserError } from '../base/errors/user-error';
import type { FileChange } from '../base/text/edits';
import { plural } from '../base/text/format';
import { forecastOf, sendingsOf } from '../ledger/deferral';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { LedgerView } from '../ledger/ledger';
import { overheadOf } from '../ledger/parts';
import { manualSaving } from '../ledger/savings';
import type { Surface, SurfaceRow } from '../ledger/surface';
import type { ProjectView } from '../project/view';
import { CATALOG_TOOL_NAMES } from '../tools/catalog';
import { dropOn, effectOf } from './tool-edits';

const needsSearch = (item: Item): boolean =>
  isTool(item) && Boolean(item.entry.deferSwitch?.search);

/** What the changes do to the floor that they move most. */
export async function effectOfDeferring(
  project: ProjectView,
  items: Item[],
  changes: FileChange[],
  { catalog = false } = {},
): Promise<string> {
  const { ledger, config } = project;
  const [only, another] = items;
  // An editor asks for one item's fixes at every move of the cursor, too often to copy the project.
  if (only && !another && !isSentFromElsewhere(only, ledger)) {
    const holders = isTool(only) ? [] : ledger.surfaces.of(only);
    const listing = holders.find(({ host }) => host === config.host) ?? holders[0];
    // A listing that is over its host's budget fills the room that a skill leaves.
    if (listing?.notes.length === 0) return effectOf(manualSaving(only, listing));
    const forecast = forecastOf(only, ledger);
    const isForecast = catalog ? forecast?.catalog : needsSearch(only);
    if (forecast && isForecast) return effectOf(forecast.tokens, forecast.search);
  }
  const after = await project.whatIf(changes);
  refuseUnreachable(project, after);

  const [most, ...others] = ledger.surfaces
    .all()
    .filter((surface) => surface.kind !== 'declared' && dropOn(surface, after) !== 0)
    .sort((a, b) => dropOn(b, after) - dropOn(a, after));
  if (!most) return 'saves nothing';
  const edited = after.ledger.surfaces.withId(most.id);
  const search = (edited ? searchTokens(edited) : 0) - searchTokens(most);
  const effect = effectOf(dropOn(most, after), search);
  if (others.length === 0) return effect;
  return `${effect} on ${most.title}, and changes ${plural(others.length, 'other floor')}`;
}

/** What a surface sends so that its deferred tools can be found. */
function searchTokens(surface: Surface): number {
  const catalog = surface.rows.filter(({ name }) => CATALOG_TOOL_NAMES.includes(name));
  return catalog.reduce((sum, { tokens }) => sum + tokens, overheadOf(surface, 'search'));
}

/** Then the check of its own file does not see every request that an edit reaches. */
export function isSentFromElsewhere(item: Item, ledger: LedgerView): boolean {
  const isElsewhere = ({ sender }: SurfaceRow): boolean =>
    sender !== undefined && sender.set.file !== item.entry.file;
  return needsSearch(item) && sendingsOf(item, ledger).some(({ row }) => isElsewhere(row));
}

/** Refuses an edit that leaves a request with a deferred tool and no search tool. */
export function refuseUnreachable(before: ProjectView, after: ProjectView): void {
  const isUnreachable = ({ item, load, sender }: SurfaceRow): boolean =>
    load === 'deferred' &&
    needsSearch(item) &&
    !item.declaredDeferred &&
    sender?.set.searchTools?.length === 0;
  for (const { id, rows, site } of after.ledger.surfaces.all()) {
    const row = rows.find(isUnreachable);
    if (!row || before.ledger.surfaces.withId(id)?.rows.some(isUnreachable)) continue;
    const reason = `A request in ${site?.file} would have no search tool to find it. Add one there first.`;
    throw new UserError('cannotEdit', row.item.id, reason);
  }
}

import { UserError } from '../base/errors/user-error';
import type { FileChange } from '../base/text/edits';
import { forecastOf, sendingsOf } from '../ledger/deferral';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { LedgerView } from '../ledger/ledger';
import { manualSaving } from '../ledger/savings';
import type { Surface, SurfaceRow } from '../ledger/surface';
import type { ProjectView } from '../project/view';
import { dropOn, effectOf } from './tool-edits';

const needsSearch = (item: Item): boolean =>
  isTool(item) && Boolean(item.entry.deferSwitch?.search);

/** On the request that the API's switch changes. Anything else shows in the project's total. */
export async function effectOfDeferring(
  project: ProjectView,
  items: Item[],
  changes: FileChange[],
): Promise<string> {
  const { ledger } = project;
  const [only, another] = items;
  // An editor asks for one item's fixes at every move of the cursor, too often to copy the project.
  if (only && !another && !isSentFromElsewhere(only, ledger)) {
    if (!isTool(only)) return effectOf(manualSaving(only, ledger));
    const forecast = needsSearch(only) ? forecastOf(only, ledger) : undefined;
    if (forecast) return effectOf(forecast.tokens, forecast.search);
  }
  const after = await project.whatIf(changes);
  refuseUnreachable(project, after);

  const requestOf = (item: Item): Surface | undefined =>
    sendingsOf(item, ledger).find(({ surface }) => surface.kind !== 'server')?.surface;
  const [surface, ...others] = new Set(
    items.map((it) => (needsSearch(it) ? requestOf(it) : undefined)),
  );
  if (surface && others.length === 0) {
    const search = ({ overhead }: Surface): number =>
      overhead.find(({ role }) => role === 'search')?.tokens ?? 0;
    return effectOf(dropOn(surface, after), -dropOn(surface, after, search));
  }
  if (!items.some((item) => ledger.counts(item))) return 'changes no floor';
  const [was, is] = [ledger.tally, after.ledger.tally];
  return effectOf(was.floor - is.floor, is.overhead.search - was.overhead.search);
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

import { LOCK_VERSION } from '../../config/lock';
import type { LockRow } from '../../config/lock';
import type { Item } from '../../ledger/item';
import { lockRows } from '../../project/baseline';
import type { ProjectView } from '../../project/view';

const NOTE =
  'An earlier release wrote footprint.lock, and this release counts some things that it missed or ' +
  'miscounted. If nobody changed this, the release changed the count, not the author: run ' +
  '"footprint pin" once, and commit both files.';

/** An earlier lock has no record of the texts, so only a plain edit can be told from a new count. */
export function earlierReleaseNote({
  settings: { lock },
  ledger,
  config,
}: ProjectView): string | undefined {
  if (!lock || lock.version >= LOCK_VERSION) return undefined;
  const now = lockRows(ledger);
  const isBudgeted = (id: string): boolean =>
    config.budgets.servers !== undefined ||
    (now.get(id) ?? lock.items.get(id))?.slice !== 'servers';
  const changed = changedIds(lock.items, now).filter(isBudgeted);
  if (changed.length === 0) return lock.floor === ledger.tally.floor ? undefined : NOTE;
  const recounted = new Set(
    ledger.items().flatMap((item) => (mayBeRecounted(item) ? item.id : [])),
  );
  const isAuthors = (id: string): boolean =>
    !recounted.has(id) && isPlainEdit(lock.items.get(id), now.get(id));
  return changed.every(isAuthors) ? undefined : NOTE;
}

function changedIds(before: Map<string, LockRow>, now: Map<string, LockRow>): string[] {
  return [...new Set([...before.keys(), ...now.keys()])].filter(
    (id) => (before.get(id)?.resident ?? 0) !== (now.get(id)?.resident ?? 0),
  );
}

/** A rule's line in a listing, and a tool that is completed from elsewhere, were not counted so. */
function mayBeRecounted({ entry, placed }: Item): boolean {
  if (entry.gaps?.length) return true;
  if (entry.kind === 'instructions') return entry.listing !== undefined;
  return entry.kind === 'tool' && (placed.copies !== undefined || entry.external === true);
}

/** Descriptions that were read before, and instruction files, are counted as they always were. */
function isPlainEdit(before: LockRow | undefined, now: LockRow | undefined): boolean {
  if (!before || !now || before.load !== now.load) return false;
  if (now.kind === 'instructions') return true;
  return before.descriptions !== undefined && before.descriptions !== now.descriptions;
}

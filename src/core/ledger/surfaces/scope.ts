import { isListed } from '../../base/entries';
import { covers, reachName, whereText } from '../../base/reach';
import { HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { roomAfter } from '../../hosts/listing';
import { compareWays } from '../count-once';
import type { Ledger } from '../ledger';
import type { Placed } from '../placed';
import type { Surface, SurfaceRow } from '../surface';
import type { Parts } from './contents';
import { framingRow, withHeadings } from './framing';
import { fitted } from './host';
import { plainRow } from './rows';
import { loaded } from './scope-members';

export type ScopeSurface = Surface & Required<Pick<Surface, 'scope'>>;

/** What a host adds for work in a folder, or on the files that match a rule's globs. */
export function scopeSurface(key: string, ledger: Ledger): Parts | undefined {
  const members = [...ledger.scopeMembers.byScope.get(key)];
  const [first] = members;
  if (!first) return undefined;
  const { host, reach } = first;
  // A host sends a file once, so one that has loaded further up adds nothing here.
  const isSentFirst = (rival: Placed, placed: Placed): boolean => {
    const { load, reach: other, personal } = rival.entry;
    if (personal && !placed.entry.personal) return false;
    if (!other) return load === 'always';
    if (reachName(other) === reachName(reach)) return compareWays(loaded(rival), placed) < 0;
    return covers(other, reach) && !covers(reach, other);
  };
  const rows = members
    .filter(({ item: { placed } }) => {
      const ways = ledger.scopeMembers.waysTo(placed, host);
      return ![...ways].some((rival) => isSentFirst(rival, placed));
    })
    .map(({ item }) => plainRow(item));
  const shared = rows.filter(({ item }) => item.account !== 'personal');
  const personal = rows.filter(({ item }) => item.account === 'personal');
  const above = (): Surface[] =>
    ledger.surfaces.all().filter(({ host: own, scope, name }) => {
      return own === host || (scope?.host === host && name !== key && covers(scope.reach, reach));
    });
  return {
    kind: 'scope',
    name: key,
    title: `${HOSTS[host].title} ${whereText(reach)}`,
    path: reach.folder,
    scope: { host, reach, above },
    model: ledger.modelOnHost(host),
    rows: besideRootSkills(shared, host, ledger),
    overhead: [framingRow(HOSTS[host], shared, true)],
    personal: withHeadings(HOSTS[host], personal, rows),
  };
}

/** A folder's skills get the room in the host's listing that the root's leave. */
function besideRootSkills(rows: SurfaceRow[], host: HostId, ledger: Ledger): SurfaceRow[] {
  const budget = ledger.hosts.value.get(host)?.listingBudget;
  if (!budget || !rows.some(({ item }) => isListed(item.entry))) return rows;
  const root = [...ledger.members.byHost.get(host)].flatMap(({ entry, account }) =>
    account === 'personal' || entry.loose ? [] : entry,
  );
  return fitted(rows, roomAfter(root, budget));
}

export function isScope(surface: Surface): surface is ScopeSurface {
  return surface.scope !== undefined;
}

/** The folder or globs in a scope's id, which are the same for every host. Undefined for other ids. */
export function placeOfScope(id: string): string | undefined {
  return /^scope:[^@]+@(.*)/s.exec(id)?.[1];
}

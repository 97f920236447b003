import { LiveMap } from '../../base/live-map';
import { reachName } from '../../base/reach';
import type { Reach } from '../../base/reach';
import type { HostId } from '../../hosts/hosts';
import type { Item } from '../item';
import type { Changes, Placed } from '../placed';

/** An item of a scope, priced as its host sends it there. */
interface Scoped {
  host: HostId;
  reach: Reach;
  item: Item;
}

const scopeKey = ({ host, reach }: Scoped): string => `${host}@${reachName(reach)}`;

/** An entry as it is once its scope loads. A line that lists a rule is on the host's own floor. */
export function loaded(placed: Placed): Placed {
  const { entry } = placed;
  const unlisted = entry.kind === 'instructions' && { listing: undefined };
  const sent = Object.assign({}, entry, unlisted, { load: 'always' as const });
  return Object.assign({}, placed, { entry: sent });
}

/** Which items are in which scope, kept current entry by entry. */
export class ScopeMembers {
  readonly byScope = new LiveMap<Scoped>();
  private readonly ways = new LiveMap<Placed>();
  private readonly scoped = new Map<Placed, Scoped>();

  constructor(
    private readonly price: (placed: Placed, host: HostId) => Item,
    /** Those of a ledger in the same model, whose prices need not be worked out again. */
    private readonly original?: ScopeMembers,
  ) {}

  /** Every way in which a host comes to an entry's file. */
  waysTo({ identity }: Placed, host: HostId): ReadonlySet<Placed> {
    return this.ways.get(`${host} ${identity}`);
  }

  /** It gets every way to a file, since two folders that import one each send it. */
  update(host: HostId, { gone, come }: Changes<Placed>): void {
    for (const placed of gone) {
      this.ways.delete(`${host} ${placed.identity}`, placed);
      const scoped = this.scoped.get(placed);
      if (scoped) this.byScope.delete(scopeKey(scoped), scoped);
      this.scoped.delete(placed);
    }
    for (const placed of come) {
      this.ways.add(`${host} ${placed.identity}`, placed);
      const { reach } = placed.entry;
      if (!reach) continue;
      const known = this.original?.scoped.get(placed);
      const scoped = known ?? { host, reach, item: this.price(loaded(placed), host) };
      this.scoped.set(placed, scoped);
      this.byScope.add(scopeKey(scoped), scoped);
    }
  }
}

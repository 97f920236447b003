import { oncePer } from '../../base/cache';
import type { SearchTool } from '../../base/entries';
import { LiveMap } from '../../base/live-map';
import { MultiMap } from '../../base/multi-map';
import type { Declaration, Grouping, Membership, Mount, ToolSet } from '../../base/sets';
import { compareText } from '../../base/text/format';
import type { HostId } from '../../hosts/hosts';
import { isTool } from '../item';
import type { Item } from '../item';
import { changesIn } from '../placed';
import type { Changes, Placed } from '../placed';
import { isMcpTool } from './rows';

export type Direction = 'add' | 'delete';

/** What the ledger takes from a file's reading. */
export interface CountedFile extends Grouping {
  file: string;
  packageFolder: string;
  searchTools: SearchTool[];
  placed: Placed[];
  /** What each host in play takes from it. */
  byHost: Map<HostId, Placed[]>;
}

/** Of an entry, a membership or a plugin. */
export const keyOf = ({ file, name }: { file: string; name: string }): string => `${file}#${name}`;

const soughtBy = oncePer<Membership, string>(keyOf);

/** An item answers for the copies of it that don't count, too. */
function keysOf({ entry, placed }: Item): string[] {
  return [entry, ...(placed.copies ?? [])].map(keyOf);
}

/** Which items belong with which, kept current item by item. Surfaces are worked out from it. */
export class Members {
  readonly sets = new LiveMap<ToolSet>();
  readonly serversByPackage = new LiveMap<ToolSet>();
  readonly packages = new WeakMap<ToolSet, string>();
  readonly bySet = new LiveMap<Membership>();
  readonly mountsBySet = new LiveMap<Mount>();
  readonly mountsByChild = new LiveMap<Mount>();
  readonly declarations = new LiveMap<Declaration>();
  readonly byHost = new LiveMap<Item>();
  readonly byPlugin = new LiveMap<Item>();
  /** By package: the tools and loose skills that no set, host or plugin claims. */
  readonly unclaimed = new LiveMap<Item>();
  readonly byKey = new LiveMap<Item>();
  /** By the file whose lists carry them. */
  readonly searchTools = new LiveMap<SearchTool>();
  private readonly claims = new MultiMap<Membership>();

  item(item: Item, direction: Direction): void {
    for (const key of keysOf(item)) this.byKey[direction](key, item);
    for (const plugin of item.entry.plugins ?? []) this.byPlugin[direction](keyOf(plugin), item);
    if (direction === 'delete') this.unclaimed.delete(item.placed.packageFolder, item);
    // A namesake may have stood in for it, or now has to.
    for (const key of keysOf(item)) this.reassign(key);
  }

  /** Swaps what the old readings of some files said is sent together for what the new ones say. */
  regroup(files: Changes<CountedFile>): void {
    const keys = [...files.gone, ...files.come].flatMap(({ sets }) => sets.map(({ key }) => key));
    const exists = (key: string): boolean => this.sets.peek(key).size > 0;
    const existed = new Map(keys.map((key) => [key, exists(key)]));
    const memberships = changesIn(files, (file) => file.memberships);
    for (const file of files.gone) this.grouping(file, 'delete');
    for (const file of files.come) this.grouping(file, 'add');
    for (const one of memberships.gone) this.claims.delete(keyOf(one), one);
    for (const one of memberships.come) this.claims.add(keyOf(one), one);
    for (const one of [...memberships.gone, ...memberships.come]) this.reassign(keyOf(one));
    for (const [key, before] of existed)
      if (before !== exists(key)) for (const one of this.bySet.peek(key)) this.reassign(keyOf(one));
  }

  private grouping(grouping: CountedFile, direction: Direction): void {
    const { file, packageFolder } = grouping;
    for (const kind of grouping.searchTools) this.searchTools[direction](file, kind);
    for (const one of grouping.memberships) this.bySet[direction](one.set, one);
    for (const set of grouping.sets) {
      this.sets[direction](set.key, set);
      this.packages.set(set, packageFolder);
      if (set.kind === 'server' && !set.silent)
        this.serversByPackage[direction](packageFolder, set);
    }
    for (const mount of grouping.mounts) {
      this.mountsBySet[direction](mount.set, mount);
      this.mountsByChild[direction](mount.child, mount);
    }
    for (const one of grouping.declarations) this.declarations[direction](one.key, one);
  }

  /** Several files may report one set. */
  setWith(key: string): ToolSet | undefined {
    const inOwnFile = ({ file }: ToolSet): number => Number(key.startsWith(`${file}#`));
    return [...this.sets.get(key)].sort(
      (a, b) =>
        inOwnFile(b) - inOwnFile(a) ||
        compareText(a.file, b.file) ||
        a.range.start.line - b.range.start.line,
    )[0];
  }

  itemOf(membership: Membership): Item | undefined {
    return chosen(membership, this.byKey.get(soughtBy(membership)));
  }

  private reassign(key: string): void {
    for (const item of this.byKey.peek(key)) {
      if (!isForLibrary(item)) continue;
      this.unclaimed[this.isClaimed(item) ? 'delete' : 'add'](item.placed.packageFolder, item);
    }
  }

  private isClaimed(item: Item): boolean {
    return keysOf(item).some((key) =>
      [...this.claims.get(key)].some(
        (claim) =>
          !(claim.isShared && isMcpTool(item)) &&
          this.sets.peek(claim.set).size > 0 &&
          chosen(claim, this.byKey.peek(key)) === item,
      ),
    );
  }
}

function isForLibrary({ entry, isOwn, load }: Item): boolean {
  if (!isOwn || load === 'optional' || entry.plugins?.length) return false;
  return entry.kind === 'tool' || entry.loose === true;
}

/** Of the namesakes in one file, the one that is meant. */
function chosen({ definition }: Membership, items: ReadonlySet<Item>): Item | undefined {
  if (items.size < 2) return items.values().next().value;
  const namesakes = [...items].sort((a, b) => compareText(a.id, b.id));
  const text = JSON.stringify(definition);
  const meant = namesakes.find(
    (item) => isTool(item) && JSON.stringify(item.entry.definition) === text,
  );
  return meant ?? namesakes[0];
}

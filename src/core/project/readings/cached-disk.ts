import { LRUCache } from 'lru-cache';
import { skippingFailures } from '../../base/files';
import type { Files, FolderEntry } from '../../base/files';
import { ancestorsOf, childOf, isOutside, isWithinAny, nameOf, parentOf } from '../../base/paths';
import { MultiMap } from '../../base/multi-map';

/** Some disks ignore case and Unicode form, so only the disk can judge a near miss. */
const folded = (name: string): string => name.normalize().toLowerCase();

interface Listing {
  entries: FolderEntry[];
  byFoldedName: Map<string, FolderEntry>;
}

/**
 * Remembers what exists and where links lead, until `forget` says that the disk changed. Hundreds
 * of files ask after the same few manifests and settings, and most answers are in a listing.
 */
export class CachedDisk implements Files {
  private readonly existing = new Map<string, boolean>();
  private readonly real = new Map<string, string>();
  private readonly listings = new Map<string, Listing>();
  /** The import graph reads a file some time before its readers do. */
  private readonly texts = new LRUCache<string, string>({
    maxSize: 2 ** 20,
    sizeCalculation: (text) => text.length + 1,
  });
  /** Every link that was met, with its target. A watcher reports only one end of it. */
  private readonly links: Map<string, string>;
  private scanning = false;

  /** It takes over the links that an `original` has met, since a copy doesn't walk again. */
  constructor(
    private readonly disk: Files,
    original?: CachedDisk,
  ) {
    this.links = new Map(original?.links);
  }

  read(path: string): string | undefined {
    if (this.existing.get(path) === false || this.listed(path) === 'absent') return undefined;
    if (!this.scanning) return this.disk.read(path);
    const text = this.texts.get(path) ?? this.disk.read(path);
    if (text !== undefined) this.texts.set(path, text);
    return text;
  }

  list(folder: string): FolderEntry[] {
    const known = this.listings.get(folder);
    if (known) return known.entries;
    const entries = this.disk.list(folder);
    if (this.scanning && entries.length > 0) {
      const byFoldedName = new Map(entries.map((entry) => [folded(entry.name), entry]));
      this.listings.set(folder, { entries, byFoldedName });
    }
    for (const { name, link } of entries) if (link) this.realPath(childOf(folder, name));
    return entries;
  }

  exists(path: string): boolean {
    // A walk asks for a few markers in a folder just before it lists that.
    const folder = parentOf(path);
    if (!this.listings.has(folder) && this.listed(folder) === 'plain')
      skippingFailures(this).list(folder);
    const listed = this.listed(path);
    if (listed) return listed === 'plain';
    const exists = this.existing.get(path) ?? this.disk.exists(path);
    this.existing.set(path, exists);
    return exists;
  }

  realPath(path: string): string {
    if (path === '') return path;
    let real = this.real.get(path);
    if (real !== undefined) return real;
    const direct = this.direct(path);
    real = !isOutside(direct) && this.listed(path) ? direct : this.disk.realPath(path);
    if (real !== direct && !this.links.has(path)) this.links.set(path, real);
    this.real.set(path, real);
    return real;
  }

  /** Listings and texts are kept only for the length of a scan, so no edit rests on an old text. */
  setScanning(scanning: boolean): void {
    if (this.scanning && !scanning) this.forget();
    this.scanning = scanning;
  }

  forget(): void {
    for (const cache of [this.existing, this.real, this.listings, this.texts]) cache.clear();
  }

  /** The changed paths, and every other way that leads, or led, to them. */
  absorb(paths: Iterable<string>): Set<string> {
    const changed = new Set<string>();
    let linksMayHaveMoved = false;
    for (const path of paths) {
      changed.add(path).add(this.direct(path)).add(this.realPath(path));
      linksMayHaveMoved ||= !this.exists(path);
    }
    linksMayHaveMoved ||= [...this.links.keys()].some((link) => isWithinAny(changed, link));
    if (linksMayHaveMoved) for (const path of this.movedLinks()) changed.add(path);
    return this.waysTo(changed);
  }

  /** The paths, and the links that lead to them. */
  waysTo(changed: ReadonlySet<string>): Set<string> {
    const byTarget = new MultiMap<string>();
    const ways = new Set(changed);
    for (const [link, target] of this.links) {
      if (isWithinAny(changed, target)) ways.add(link);
      else byTarget.add(target, link);
    }
    for (const path of byTarget.size > 0 ? changed : []) {
      for (const target of ancestorsOf(path)) {
        const rest = target === '' ? path : path.slice(target.length + 1);
        for (const link of byTarget.get(target)) ways.add(childOf(link, rest));
      }
    }
    return ways;
  }

  /** The links that lead elsewhere now, each with its old and its new target. */
  private movedLinks(): string[] {
    return [...this.links].flatMap(([link, before]) => {
      const now = this.realPath(link);
      if (now === this.direct(link)) this.links.delete(link);
      else this.links.set(link, now);
      return now === before ? [] : [link, before, now];
    });
  }

  /** The real path, unless the last step is a link. */
  private direct(path: string): string {
    const folder = parentOf(path);
    const real = this.realPath(folder);
    return real === folder ? path : childOf(real, nameOf(path));
  }

  /** What the listings settle about a path. Undefined where only the disk can tell. */
  private listed(path: string): 'plain' | 'absent' | undefined {
    if (this.listings.size === 0 || path === '' || isOutside(path)) return undefined;
    const [folder, name] = [parentOf(path), nameOf(path)];
    if (name === '' || name === '.' || name === '..') return undefined;
    const listing = this.listings.get(folder);
    if (!listing) return this.listed(folder) === 'absent' ? 'absent' : undefined;
    const entry = listing.byFoldedName.get(folded(name));
    if (!entry) return 'absent';
    return entry.name === name && !entry.link ? 'plain' : undefined;
  }
}

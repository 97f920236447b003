import { computed } from '@preact/signals-core';
import type { ReadonlySignal } from '@preact/signals-core';
import { oncePer } from '../../base/cache';
import type { HostId } from '../../hosts/hosts';
import { compareText } from '../../base/text/format';
import type { Item } from '../item';
import type { Surface } from '../surface';
import { contentsOf } from './contents';
import type { Contents, Parts } from './contents';
import { declaredSurface } from './declared';
import { hostSurface } from './host';
import { withIds } from './ids';
import { librarySurface } from './library';
import { joinCaptures, withoutServerCopies } from './measured-servers';
import { pluginSurface } from './plugin';
import { isMounted, setSurface } from './sets';
import type { Sources } from './sources';

type Build = (key: string) => Parts | undefined;

/** A ledger's surfaces. Each is worked out when asked for, and again only when its members change. */
export class Surfaces {
  private readonly found: ReadonlySignal<Surface[]>;
  private readonly sorted: ReadonlySignal<Surface[]>;

  constructor(
    private readonly sources: Sources,
    hosts: ReadonlySignal<readonly HostId[]>,
  ) {
    const { members } = sources;
    const kinds = [
      each(
        () => hosts.value,
        (host) => hostSurface(host as HostId, sources),
      ),
      each(
        () => members.sets.keys(),
        (key) => {
          const set = members.setWith(key);
          return set && !isMounted(set, sources) ? setSurface(set, sources) : undefined;
        },
      ),
      each(
        () => members.byPlugin.keys(),
        (key) => pluginSurface(key, sources),
      ),
      each(
        () => members.unclaimed.keys(),
        (folder) => librarySurface(folder, sources),
      ),
    ];
    const isWorthShowing = ({ kind, rows, gaps }: Contents): boolean =>
      kind === 'host' || rows.length + gaps.length > 0;
    this.found = computed(() =>
      withIds(
        joinCaptures(withoutServerCopies(kinds.flatMap((kind) => kind()))).filter(isWorthShowing),
      ),
    );
    const declared = each(
      () => members.declarations.keys(),
      (key) => {
        const [declaration] = members.declarations.get(key);
        return declaration && declaredSurface(declaration, this.found.value, sources);
      },
    );
    this.sorted = computed(() =>
      [...this.found.value, ...declared().map((one) => ({ ...one, id: one.name }))].sort(
        (a, b) => b.tokens - a.tokens || compareText(a.id, b.id),
      ),
    );
  }

  /** Largest first. */
  all(): readonly Surface[] {
    return this.sorted.value;
  }

  withId(id: string): Surface | undefined {
    return this.all().find((surface) => surface.id === id);
  }

  /** Those that hold an item, or the item that counts in its place. Declared ones come last. */
  of({ id, entry }: Item): Surface[] {
    const standing = this.sources.members.byKey.peek(`${entry.file}#${entry.name}`);
    const ids = [...standing].map((item) => item.id);
    const sought = ids.length === 0 || ids.includes(id) ? [id] : ids;
    const all = this.all();
    return (sought.length === 1 ? holdersOfFile(all, fileOf(sought[0] ?? id)) : all)
      .filter((surface) => sought.some((one) => surface.rowOf(one)))
      .sort((a, b) => Number(a.kind === 'declared') - Number(b.kind === 'declared'));
  }

  createdIn(file: string): Surface[] {
    return this.all().filter(({ site }) => site?.file === file);
  }
}

/** One lazily built surface for each key, kept for as long as its key is. */
function each(keys: () => Iterable<string>, build: Build): () => Contents[] {
  let built = new Map<string, ReadonlySignal<Contents | undefined>>();
  const lazily = (key: string): ReadonlySignal<Contents | undefined> =>
    computed(() => {
      const parts = build(key);
      return parts && contentsOf(parts);
    });
  return () => {
    built = new Map([...keys()].map((key) => [key, built.get(key) ?? lazily(key)]));
    return [...built.values()].flatMap(({ value }) => value ?? []);
  };
}

const fileOf = (itemId: string): string => itemId.slice(0, itemId.indexOf('#'));
const filesOf = oncePer(
  (rows: Surface['rows']) => new Set(rows.map(({ item }) => fileOf(item.id))),
);
const knownHolders = oncePer<readonly Surface[], Map<string, Surface[]>>(() => new Map());

/** A file's lenses ask about each of its items, so the other surfaces are ruled out once for all. */
function holdersOfFile(all: readonly Surface[], file: string): Surface[] {
  const known = knownHolders(all);
  const holders = known.get(file) ?? all.filter(({ rows }) => filesOf(rows).has(file));
  known.set(file, holders);
  return holders;
}

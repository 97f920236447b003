import { computed } from '@preact/signals-core';
import type { ReadonlySignal } from '@preact/signals-core';
import { oncePer } from '../../base/cache';
import { ensure } from '../../base/maps';
import type { HostId } from '../../hosts/hosts';
import { compareText } from '../../base/text/format';
import type { Item } from '../item';
import type { Surface } from '../surface';
import { surfaceOf } from './contents';
import type { Parts } from './contents';
import { declaredSurface } from './declared';
import { hostSurface } from './host';
import { withUniqueIds } from './ids';
import { librarySurface } from './library';
import { isInSource, joinAgents } from './measured-agents';
import { joinCaptures, withoutServerCopies } from './measured-servers';
import { keyOf } from './members';
import { pluginSurface } from './plugin';
import { isScope, scopeSurface } from './scope';
import type { ScopeSurface } from './scope';
import { setSurface } from './sets';
import { withoutExplainedSilence } from './silent';
import type { Ledger } from '../ledger';

/** A ledger's surfaces. Each is worked out when asked for, and again only when its members change. */
export class Surfaces {
  private readonly found: ReadonlySignal<Surface[]> = computed(() => {
    const { hosts, members } = this.ledger;
    const all = [
      ...this.ofHosts(hosts.value.keys()),
      ...this.ofSets(members.sets.keys()),
      ...this.ofPlugins(members.byPlugin.keys()),
      ...this.ofLibraries(members.unclaimed.keys()),
    ];
    const isWorthShowing = ({ kind, rows, gaps }: Surface): boolean =>
      kind === 'host' || rows.length + gaps.length > 0;
    const joined = joinCaptures(withoutServerCopies(joinAgents(all, this.ledger)));
    return withUniqueIds(withoutExplainedSilence(joined.filter(isWorthShowing)));
  });
  private readonly sorted = computed(() =>
    [...this.found.value, ...this.declared(this.ledger.members.declarations.keys())].sort(
      largestFirst,
    ),
  );
  private readonly sortedScopes = computed(() =>
    this.ofScopes(this.ledger.scopeMembers.byScope.keys())
      .filter(isScope)
      .filter(({ rows }) => rows.length > 0)
      .sort(largestFirst),
  );
  private readonly withScopes = computed(() => [...this.sorted.value, ...this.sortedScopes.value]);
  private readonly ofScopes = each((key) => scopeSurface(key, this.ledger));
  private readonly ofHosts = each((host: HostId) => hostSurface(host, this.ledger));
  private readonly ofSets = each((key) => setSurface(key, this.ledger));
  private readonly ofPlugins = each((key) => pluginSurface(key, this.ledger));
  private readonly ofLibraries = each((folder) => librarySurface(folder, this.ledger));
  private readonly declared = each((key) => declaredSurface(key, this.found.value, this.ledger));

  constructor(private readonly ledger: Ledger) {}

  /** Largest first, and the scopes after the rest. */
  all(): readonly Surface[] {
    return this.withScopes.value;
  }

  /** Largest first. */
  scopes(): readonly ScopeSurface[] {
    return this.sortedScopes.value;
  }

  /** As their source reads, whether or not they were measured. */
  agentsInSource(): Surface[] {
    return this.ofSets(this.ledger.members.sets.keys()).filter(isInSource);
  }

  withId(id: string): Surface | undefined {
    return this.all().find((surface) => surface.id === id);
  }

  /** Those that hold an item, or the item that counts in its place. Declared ones come last, and scopes are left out. */
  of(item: Item): Surface[] {
    const { id, entry } = item;
    const all = this.sorted.value;
    const ids = this.ledger.counts(item)
      ? []
      : [...this.ledger.members.byKey.peek(keyOf(entry))].map((one) => one.id);
    const sought = ids.length === 0 || ids.includes(id) ? [id] : ids;
    return (sought.length === 1 ? holdersOfFile(all, fileOf(sought[0] ?? id)) : all)
      .filter((surface) => sought.some((one) => surface.rowOf(one)))
      .sort((a, b) => Number(a.kind === 'declared') - Number(b.kind === 'declared'));
  }

  createdIn(file: string): Surface[] {
    return this.sorted.value.filter(({ site }) => site?.file === file);
  }
}

function largestFirst(a: Surface, b: Surface): number {
  return b.tokens - a.tokens || compareText(a.id, b.id);
}

/** One lazily built surface for each key, kept for as long as its key is. */
function each<Key extends string>(build: (key: Key) => Parts | undefined) {
  let built = new Map<Key, ReadonlySignal<Surface | undefined>>();
  const lazily = (key: Key): ReadonlySignal<Surface | undefined> =>
    computed(() => {
      const parts = build(key);
      return parts && surfaceOf(parts);
    });
  return (keys: Iterable<Key>): Surface[] => {
    built = new Map([...keys].map((key) => [key, built.get(key) ?? lazily(key)]));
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
  return ensure(knownHolders(all), file, () => all.filter(({ rows }) => filesOf(rows).has(file)));
}

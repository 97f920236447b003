import { lowerBound, mayDiffer } from '../../base/entries';
import type { Entry, Gap, ToolDefinition } from '../../base/entries';
import type { Membership, ToolSet } from '../../base/sets';
import { compareText } from '../../base/text/format';
import type { Pricer } from '../../pricing/pricer';
import { SHORTENED } from '../../sdks/servers';
import { isMoved } from '../../tools/catalog';
import { isTool } from '../item';
import type { Item } from '../item';
import type { SurfaceRow } from '../surface';
import type { Ledger } from '../ledger';
import { toolOverhead } from './contents';
import type { Parts } from './contents';
import { namesakesOn } from './measured-servers';
import { isMcpTool, sentRow, withPrefix } from './rows';

/** A server or an agent, with all that is mounted in it. */
export function setSurface(key: string, ledger: Ledger): Parts | undefined {
  const set = ledger.members.setWith(key);
  if (!set || isMounted(set, ledger)) return undefined;
  const pricer = ledger.pricerFor(set.model);
  const collector = new RowCollector(set, pricer, ledger);
  collector.take(set, '', []);
  collector.adopt(adoptedBy(set, ledger));
  const rows = [...collector.rows.values()];
  const searches = (set.searchTools ?? []).map((kind) => ({ kind, file: set.file }));
  return {
    kind: set.kind,
    name: set.name,
    title: titleOf(set),
    path: set.file,
    set,
    captured: set.captured,
    silent: set.silent,
    toolsFrom: collector.toolsFrom.size === 1 ? [...collector.toolsFrom][0] : undefined,
    site: { file: set.file, range: set.range },
    model: pricer.model,
    rows,
    overhead: toolOverhead(rows, pricer, set.chatCompletions ?? false, searches),
    ownGaps: [...collector.gaps, ...(set.kind === 'server' ? namesakeGaps(rows) : [])],
    notes: set.notes,
  };
}

/** A server lists each name once, so it can't send all of them. */
function namesakeGaps(rows: SurfaceRow[]): Gap[] {
  return namesakesOn({ rows }).flatMap(([, another]) =>
    another
      ? { ...mayDiffer(`which of its tools named ${another.name} it lists`), hidesTools: true }
      : [],
  );
}

function titleOf({ kind, name }: ToolSet): string {
  if (kind === 'agent' && / agent$/i.test(name)) return name;
  return `${{ server: 'Server', agent: 'Agent', extension: 'Extension' }[kind]} ${name}`;
}

/** Mounted in a server, it is sent only as a part of that. An agent is still run by itself. */
function isMounted(set: ToolSet, { members }: Ledger): boolean {
  if (set.kind !== 'server') return false;
  const parentsOf = (key: string): string[] =>
    [...members.mountsByChild.get(key)]
      .map((mount) => mount.set)
      .filter((parent) => members.setWith(parent)?.kind === 'server');
  const above = new Set(parentsOf(set.key));
  for (const key of above) for (const parent of parentsOf(key)) above.add(parent);
  // Servers that only mount each other would otherwise be on no surface.
  return above.size > 0 && !above.has(set.key);
}

/** The servers that a package's unclaimed MCP tools go to: its only one, under however many setups. */
export function adopters(packageFolder: string, ledger: Ledger): ToolSet[] {
  const servers = [...ledger.members.serversByPackage.get(packageFolder)].filter(
    (set) => !set.captured && !isMounted(set, ledger),
  );
  return servers.every(({ name }) => name === servers[0]?.name) ? servers : [];
}

function adoptedBy(set: ToolSet, ledger: Ledger): Item[] {
  if (set.kind !== 'server') return [];
  const packageFolder = ledger.members.packages.get(set) ?? '';
  if (!adopters(packageFolder, ledger).includes(set)) return [];
  return [...ledger.members.unclaimed.get(packageFolder)].filter(isMcpTool);
}

/** The copy of an item that a set holds, where that is not the one which counts. */
function copyMeantBy({ file, definition }: Membership, item: Item): Entry | undefined {
  if (file === item.entry.file) return undefined;
  const copies = item.placed.copies?.filter((one) => one.file === file) ?? [];
  const isMeant = (one: Entry): boolean =>
    one.kind === 'tool' && JSON.stringify(one.definition) === JSON.stringify(definition);
  return copies.length > 1 ? (copies.find(isMeant) ?? copies[0]) : copies[0];
}

class RowCollector {
  readonly rows = new Map<string, SurfaceRow>();
  gaps: Gap[] = [];
  readonly toolsFrom = new Set<Parts['toolsFrom']>();
  private readonly taken = new Set<string>();

  constructor(
    private readonly root: ToolSet,
    private readonly pricer: Pricer,
    private readonly ledger: Ledger,
  ) {}

  take(set: ToolSet, prefix: string, way: string[]): void {
    const { members } = this.ledger;
    const visit = `${prefix}\0${set.key}`;
    if (way.includes(set.key) || this.taken.has(visit)) return;
    this.taken.add(visit);
    this.gaps.push(...(set.gaps ?? []));
    for (const membership of members.bySet.get(set.key)) {
      const item = members.itemOf(membership) ?? this.standIn(membership, set);
      // Only the outermost server's instructions reach a client.
      if (item && (set === this.root || isTool(item))) this.add(item, prefix, set, membership);
    }
    const mounts = [...members.mountsBySet.get(set.key)];
    for (const mount of mounts.sort((a, b) => compareText(a.child, b.child))) {
      const child = members.setWith(mount.child);
      if (child) this.take(child, prefix + (mount.prefix ?? ''), [...way, set.key]);
      else this.gaps.push(lowerBound(`the tools of ${mount.child}, which was not read`));
    }
  }

  /** Takes the tools that no code was seen to register. A server lists each name once. */
  adopt(items: Item[]): void {
    const listed = new Set([...this.rows.values()].map(({ name }) => name));
    const others = items.filter(({ entry }) => !listed.has(entry.name));
    for (const item of others) this.add(item, '', this.root);
    // The code that was not followed may register only some of them.
    if (others.length > 0)
      this.gaps = this.gaps.map((gap) =>
        gap.effect === 'may-differ' ? gap : { ...mayDiffer(gap.cause), hidesTools: true },
      );
  }

  add(item: Item, prefix: string, holder: ToolSet, membership?: Membership): void {
    const copy = membership && copyMeantBy(membership, item);
    const sent: Membership['sent'] = {
      definition: this.ownDefinition(item, copy),
      ...membership?.sent,
    };
    const written = copy ?? item.entry;
    if (written.kind === 'tool')
      this.toolsFrom.add(written.origin === 'list' ? 'list' : copy && 'copies');
    // A request that holds two copies of one tool sends both.
    const variant = this.root.kind === 'agent' && copy ? JSON.stringify(sent.definition) : '';
    const isMountedTool = holder !== this.root && written.kind === 'tool';
    const ownName = isMountedTool ? written.unmountedName : undefined;
    if (isTool(item)) {
      const named = withPrefix(sent.definition ?? item.entry.definition, prefix, ownName);
      const shortens = this.root.shortens ?? holder.shortens;
      sent.definition = shortens ? SHORTENED[shortens](named) : named;
    }
    const row = sentRow(item, this.pricer, this.withLoad(item, holder, sent));
    row.sender = { set: this.root, keepLoaded: membership?.keepLoaded };
    const isPlain = row.name === item.entry.name && !variant;
    const key = isPlain ? item.id : `${item.id}\0${row.name}\0${variant}`;
    // Two files may both say that it is sent. Keeps the larger cost, whichever came first.
    if (row.tokens >= (this.rows.get(key)?.tokens ?? 0)) this.rows.set(key, row);
  }

  /** Says how a tool loads on this surface, where its server decides that. */
  private withLoad(item: Item, holder: ToolSet, sent: Membership['sent']): Membership['sent'] {
    if (!isTool(item) || !sent?.definition) return sent;
    const { definition } = sent;
    if (isMoved(definition.name, this.root.catalog) || isMoved(item.entry.name, holder.catalog))
      return { definition, load: 'deferred', keeps: 'nothing' };
    // A client that loads all of a server's tools ignores the switch that one host reads.
    return holder.kind === 'server' ? { definition, load: 'always', keeps: sent.keeps } : sent;
  }

  /** Code and requests send the copy that they hold. A saved list follows its source. */
  private ownDefinition({ entry }: Item, copy: Entry | undefined): ToolDefinition | undefined {
    if (entry.kind !== 'tool' || copy?.kind !== 'tool') return undefined;
    if (copy.gaps?.length || entry.supersedes || entry.measuredIn) return undefined;
    return copy.origin === 'source' || this.root.kind === 'agent' ? copy.definition : undefined;
  }

  /** A tool whose own file doesn't count is sent all the same. */
  private standIn({ file, name, definition }: Membership, set: ToolSet): Item | undefined {
    if (!definition)
      return void this.gaps.push(lowerBound(`${name} in ${file}, which is not counted`));
    const { file: owner, range } = set;
    const where = { file: owner, range, nameRange: range };
    const tool = { kind: 'tool', load: 'always', format: '', origin: 'source' } as const;
    const entry = { ...tool, ...where, name, definition };
    const id = `${file}#${name}`;
    return this.ledger.price({
      entry,
      id,
      identity: id,
      owner,
      realFile: owner,
      packageFolder: '',
    });
  }
}

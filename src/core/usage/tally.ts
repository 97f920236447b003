import { LRUCache } from 'lru-cache';
import { ensure, increase } from '../base/maps';
import type { Family, Roster } from './roster';
import type { ImportedLog } from './stored-log';

/** How many conversations of one log are followed at once. Past it, the quietest is closed. */
export const OPEN_CONVERSATIONS = 10_000;

/** A call's lines lie close together, so few ids need remembering. */
const CALLS_REMEMBERED = 10_000;

/** Whether a turn's id is new, was met earlier in this log, or is counted under another log. */
export type Sighting = 'new' | 'repeated' | 'replayed';

type Counts = Pick<ImportedLog, 'turns' | 'conversations' | 'groups' | 'members'>;

export class Conversation {
  turns = 0;
  readonly groups = new Set<number>();
  /** For each member used, its calls and the number of turns before its first. */
  readonly uses = new Map<number, { calls: number; before: number; unsure: boolean }>();
  /** The families that the host offers, though the log has not said which of their members. */
  private unlisted: Family[] | undefined;

  constructor(private readonly roster: Roster) {}

  /** `calls` is 0 for a call that another log has counted. It is loaded all the same. False for an unknown name. */
  use(family: Family, name: string, calls = 1): boolean {
    const { members, groups } = this.roster.match(family, name);
    const before = calls === 0 ? this.turns : Math.max(this.turns - 1, 0);
    for (const group of groups) this.groups.add(group);
    for (const member of members) {
      const use = ensure(this.uses, member, () => ({ calls: 0, before, unsure: false }));
      use.calls += calls;
      use.unsure ||= members.length > 1;
    }
    return members.length > 0;
  }

  list(family: Family, names: readonly string[]): void {
    this.unlisted = this.unlisted?.filter((other) => other !== family);
    for (const name of names) {
      for (const group of this.roster.match(family, name).groups) this.groups.add(group);
    }
  }

  connect(server: string): void {
    const group = this.roster.serverGroup(server);
    if (group !== undefined) this.groups.add(group);
  }

  /** Takes these families as offered in full, unless the log goes on to list them. */
  offer(...families: Family[]): void {
    this.unlisted ??= families;
  }

  connected(): Set<number> {
    const offered = (this.unlisted ?? []).flatMap((family) => this.roster.groupsOf(family));
    return new Set([...this.groups, ...offered]);
  }
}

/** Adds up one log's conversations, in bounded memory. */
export class Tally {
  private turns = 0;
  private conversations = 0;
  private readonly groups = new Map<number, number>();
  private readonly members = new Map<number, Counts['members'][number]>();
  private readonly open = new LRUCache<string, Conversation>({
    max: OPEN_CONVERSATIONS,
    memoMethod: () => new Conversation(this.roster),
    dispose: (conversation) => this.add(conversation),
  });
  private readonly calls = new LRUCache<string, true>({ max: CALLS_REMEMBERED });

  constructor(
    private readonly roster: Roster,
    readonly sight: (turnId: string) => Sighting,
  ) {}

  /** True the first time that this log names a call. */
  isNewCall(id: string): boolean {
    const isNew = !this.calls.has(id);
    this.calls.set(id, true);
    return isNew;
  }

  conversation(id: string): Conversation {
    return this.open.memo(id);
  }

  finish(): Counts {
    this.open.clear();
    return {
      turns: this.turns,
      conversations: this.conversations,
      groups: [...this.groups].sort(([a], [b]) => a - b),
      members: [...this.members.values()].sort(([a], [b]) => a - b),
    };
  }

  private add(conversation: Conversation): void {
    const { turns, uses } = conversation;
    if (turns === 0) return;
    this.turns += turns;
    this.conversations++;
    const connected = conversation.connected();
    for (const group of connected) increase(this.groups, group, turns);
    for (const [member, { calls, before, unsure }] of uses) {
      if (!connected.has(this.roster.members[member]?.group ?? -1)) continue;
      const row = ensure(this.members, member, (): Counts['members'][number] => [member, 0, 0, 0]);
      if (unsure) row[3] += turns;
      else [row[1], row[2]] = [row[1] + calls, row[2] + turns - before];
    }
  }
}

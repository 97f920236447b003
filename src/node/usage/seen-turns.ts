import { LRUCache } from 'lru-cache';
import type { Sighting } from '../../core/usage/formats/format';
import { ensure } from '../../core/usage/maps';
import { shortHash } from './identity';
import type { ImportedLog } from './store';

/** How many turns' ids are remembered, in an import and from one to the next. */
export const TURNS_REMEMBERED = 100_000;
const HASH_LENGTH = 8;

/** Which log each recent turn is counted under, so that one that replays it doesn't count it. */
export class SeenTurns {
  private readonly owners = new LRUCache<string, ImportedLog>({ max: TURNS_REMEMBERED });
  private last = { id: '', hash: shortHash('', HASH_LENGTH) };

  constructor(logs: readonly ImportedLog[]) {
    for (const log of logs) {
      const { seen = '' } = log;
      for (let at = 0; at < seen.length; at += HASH_LENGTH) {
        this.owners.set(seen.slice(at, at + HASH_LENGTH), log);
      }
    }
  }

  /** `earlier` are the logs that this one replaces, whose turns it counts again. */
  sight(id: string, log: ImportedLog, earlier: readonly ImportedLog[]): Sighting {
    if (id !== this.last.id) this.last = { id, hash: shortHash(id, HASH_LENGTH) };
    const owner = this.owners.peek(this.last.hash);
    if (owner === log) return 'repeated';
    if (owner && !earlier.includes(owner)) return 'replayed';
    this.owners.set(this.last.hash, log);
    return 'new';
  }

  /** Writes what is remembered into the logs that have ids. */
  storeIn(logs: readonly ImportedLog[]): void {
    const hashes = new Map<ImportedLog, string[]>();
    this.owners.rforEach((log, hash) => ensure(hashes, log, () => []).push(hash));
    for (const log of logs) {
      if (log.seen !== undefined) log.seen = hashes.get(log)?.join('') ?? '';
    }
  }
}

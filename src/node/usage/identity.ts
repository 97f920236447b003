import { createHash } from 'node:crypto';
import { batchesOf } from './log-lines';

/** Knows a log by its text, whatever its path, encoding or line ends. */
export interface Identity {
  /** Of its first line. */
  head: string;
  /** Of its first OPENING characters. Absent in a shorter log. */
  opening?: string;
  /** In characters, without line ends. */
  length: number;
  digest: string;
}

const OPENING = 4096;

function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 16);
}

/** Hashes a log line by line, noting the digest as it passes each of some lengths. */
export class Hasher {
  readonly digests = new Map<number, string>();
  private readonly hash = createHash('sha256');
  private readonly stops: number[];
  private head: string | undefined;
  private length = 0;

  constructor(lengths: readonly number[] = []) {
    this.stops = [...new Set([OPENING, ...lengths])].sort((a, b) => b - a);
  }

  add(lines: (string | undefined)[]): void {
    if (lines.length === 0) return;
    this.head ??= shortHash(lines[0] ?? '');
    let text = lines.join('');
    for (let stop; (stop = this.stops.at(-1)) && stop <= this.length + text.length;) {
      const cut = stop - this.length;
      this.take(text.slice(0, cut));
      text = text.slice(cut);
      this.digests.set(stop, this.digest());
      this.stops.pop();
    }
    this.take(text);
  }

  identity(): Identity {
    const { head = '', length } = this;
    return { head, opening: this.digests.get(OPENING), length, digest: this.digest() };
  }

  private take(text: string): void {
    // As UTF-16, so that where a cut falls inside a character makes no difference.
    this.hash.update(text, 'utf16le');
    this.length += text.length;
  }

  private digest(): string {
    return this.hash.copy().digest('base64url').slice(0, 16);
  }
}

export interface Kinship<Log> {
  /** The imported logs that this one equals or has grown from. */
  earlier: Log[];
  same?: Log;
  /** An imported log that starts as this one does, and is longer. */
  longer?: Log;
}

export async function kinshipOf<Log extends Identity>(
  path: string,
  imported: (head: string) => Log[],
  signal?: AbortSignal,
): Promise<Kinship<Log>> {
  let hasher: Hasher | undefined;
  let candidates: Log[] = [];
  for await (const { lines } of batchesOf(path, signal)) {
    if (lines.length === 0) continue;
    if (!hasher) {
      candidates = imported(shortHash(lines[0] ?? ''));
      if (candidates.length === 0) break;
      hasher = new Hasher(candidates.map(({ length }) => length));
    }
    hasher.add(lines);
  }
  if (!hasher) return { earlier: [] };
  const { digests } = hasher;
  const { opening, length } = hasher.identity();
  const earlier = candidates.filter((log) => digests.get(log.length) === log.digest);
  return {
    earlier,
    same: earlier.find((log) => log.length === length),
    longer: candidates.find((log) => opening && log.opening === opening && log.length > length),
  };
}

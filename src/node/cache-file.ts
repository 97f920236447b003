import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { ReadAsset } from '../core/base/files';
import type { CacheEntries, CacheStorage } from '../core/project/readings/reading-cache';
import type { DiskFiles } from './disk-files';
import { writeAtomically } from './write';

const FOLDER_BYTES = 200 * 2 ** 20;
const CHECKSUM_BYTES = 32;
/** Some disks keep times in steps of two seconds, so a younger file can change and keep its stamp. */
const SETTLING_MS = 3000;

/** As in Git's index, an unchanged stamp spares reading a file to learn its digest. */
type Digest = [stamp: string | undefined, digest: string];
type Digests = Map<string, Digest>;

/** One project's cache on the disk. Whatever goes wrong with it, the project is only read again. */
export class CacheFile implements CacheStorage {
  private readonly path: string;
  private stored: Digests = new Map();
  private readonly seen: Digests = new Map();
  /** Those that an entry rests on, which are all that is saved. */
  private readonly needed: Digests = new Map();
  /** A file changed during the scan, so it is unknown which of its texts an entry rests on. */
  private isTorn = false;

  /** `variant` tells apart the ways to scan one project. */
  constructor(
    folder: string,
    private readonly disk: DiskFiles,
    readAsset: ReadAsset,
    variant: object = {},
  ) {
    // The entry point names every chunk by its content, and so stands for the whole build.
    const build = [hash('sha256', readAsset('cli.js')), process.version];
    this.path = join(folder, hash('sha256', JSON.stringify([build, disk.root, disk.top, variant])));
  }

  load(): CacheEntries {
    this.disk.onRead = (file, stats, text) => this.noteRead(file, stats, text);
    try {
      const bytes = readFileSync(this.path);
      const content = bytes.subarray(CHECKSUM_BYTES);
      if (!checksumOf(content).equals(bytes.subarray(0, CHECKSUM_BYTES))) return new Map();
      const [digests, entries] = deserialize(content) as [Digests, CacheEntries];
      this.stored = digests;
      return entries;
    } catch {
      return new Map();
    }
  }

  digestOfFile(file: string): string | undefined {
    if (!this.seen.has(file)) {
      const stats = this.disk.stat(file);
      const known = stats && this.knownAs(file, stats);
      if (known) this.seen.set(file, known);
      else if (stats) this.disk.read(file);
    }
    const seen = this.seen.get(file);
    if (seen) this.needed.set(file, seen);
    return seen?.[1];
  }

  digestOf(text: string): string {
    return hash('sha256', text, 'base64');
  }

  diskChanged(): void {
    this.seen.clear();
  }

  close(entries: CacheEntries, hasNew: boolean): void {
    this.disk.onRead = undefined;
    this.seen.clear();
    const hasNewStamps = [...this.needed].some(
      ([file, [stamp]]) => stamp !== this.stored.get(file)?.[0],
    );
    if (this.isTorn || !(hasNew || hasNewStamps)) return;
    try {
      const content = serialize([this.needed, entries]);
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      writeAtomically(this.path, Buffer.concat([checksumOf(content), content]), 0o600);
      evictOldest(dirname(this.path));
    } catch {
      // The next run reads the project again.
    }
  }

  private knownAs(file: string, stats: Stats): Digest | undefined {
    const known = this.seen.get(file) ?? this.stored.get(file);
    return known?.[0] === stampOf(stats) ? known : undefined;
  }

  private noteRead(file: string, stats: Stats, text: string): void {
    const age = Date.now() - Math.max(stats.mtimeMs, stats.ctimeMs);
    const stamp = age > SETTLING_MS ? stampOf(stats) : undefined;
    const now = this.knownAs(file, stats) ?? [stamp, this.digestOf(text)];
    this.isTorn ||= (this.seen.get(file) ?? now)[1] !== now[1];
    this.seen.set(file, now);
  }
}

/** No program can set a file's change time, so a write always shows. */
function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

function checksumOf(content: Buffer): Buffer {
  return hash('sha256', content, 'buffer');
}

function evictOldest(folder: string): void {
  const files = readdirSync(folder).map((name) => {
    const path = join(folder, name);
    return { path, stats: statSync(path) };
  });
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    bytes += stats.size;
    if (bytes > FOLDER_BYTES) rmSync(path, { recursive: true, force: true });
  }
}

import { fstatSync, readSync, writeFileSync } from 'node:fs';
import { LIMITS } from '../core/base/limits';

// Plain descriptors: setting up process.stdin and process.stdout takes longer than a hook's work.

const CHUNK_BYTES = 65_536;
const RETRY_MS = 5;

export function readInput(): string {
  if (fstatSync(0).isCharacterDevice()) return '';
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let size = 0, count = readSome(buffer); count > 0; count = readSome(buffer)) {
    if ((size += count) > LIMITS.fileBytes) {
      throw new Error(`The input is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB.`);
    }
    chunks.push(Buffer.from(buffer.subarray(0, count)));
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function readSome(buffer: Buffer): number {
  for (;;) {
    try {
      return readSync(0, buffer);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** False where nobody is listening any more. */
export function writeLine(descriptor: 1 | 2, text: string): boolean {
  try {
    writeFileSync(descriptor, `${text}\n`);
    return true;
  } catch {
    return false;
  }
}

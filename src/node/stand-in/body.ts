import type { IncomingMessage } from 'node:http';
import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { LIMITS } from '../../core/base/limits';

const LIMIT = { maxOutputLength: LIMITS.fileBytes };

const DECOMPRESSORS: Record<string, (bytes: Buffer) => Buffer> = {
  identity: (bytes) => bytes,
  gzip: (bytes) => unzipSync(bytes, LIMIT),
  deflate: (bytes) => unzipSync(bytes, LIMIT),
  br: (bytes) => brotliDecompressSync(bytes, LIMIT),
  zstd(bytes) {
    const chunks = new Chunks();
    new Decompress((chunk) => chunks.add(chunk)).push(bytes, true);
    return chunks.joined();
  },
};

/** A request's JSON. It throws a RangeError past the size limit, as sent or decompressed. */
export async function readBody(request: IncomingMessage): Promise<unknown> {
  const chunks = new Chunks();
  for await (const chunk of request.iterator({ destroyOnReturn: false })) chunks.add(chunk);
  const encoding = request.headers['content-encoding']?.toLowerCase() ?? 'identity';
  const decompress = DECOMPRESSORS[encoding];
  if (!decompress) throw new Error(`its encoding, ${encoding}, is unknown`);
  return JSON.parse(decompress(chunks.joined()).toString());
}

class Chunks {
  private readonly chunks: Uint8Array[] = [];
  private size = 0;

  add(chunk: Uint8Array): void {
    this.size += chunk.length;
    if (this.size > LIMITS.fileBytes) throw new RangeError();
    this.chunks.push(Buffer.from(chunk));
  }

  joined(): Buffer {
    return Buffer.concat(this.chunks);
  }
}

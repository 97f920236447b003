import { LRUCache } from 'lru-cache';
import { declarationsReader } from '../../readers/declarations';
import { dependencyReader } from '../../readers/dependency-reader';
import { instructionsReader } from '../../readers/markdown/instructions-reader';
import { listedReader } from '../../readers/markdown/listed-reader';
import { foundryReader } from '../../readers/memory/foundry-reader';
import { memoryMdReader } from '../../readers/memory/memory-md-reader';
import type { Reader } from '../../readers/reader';
import { serverConfigReader } from '../../readers/servers/config-reader';
import { snapshotReader } from '../../readers/servers/snapshot-reader';
import { linkReader } from '../../readers/link-reader';
import { measuredSettingsReader, savedAgentsReader } from '../../languages/measured/sent/reader';
import { pythonReader } from '../../languages/python/reader';
import { typescriptReader } from '../../languages/typescript/reader';
import { serverSignReader } from '../../readers/server-sign-reader';
import { jsonByContentReader, toolListReader } from '../../languages/data/reader';

const LANGUAGE_READERS: Reader[] = [
  toolListReader,
  jsonByContentReader,
  typescriptReader,
  pythonReader,
  serverSignReader,
  dependencyReader,
];

const READERS: Reader[] = [
  ...LANGUAGE_READERS,
  listedReader,
  instructionsReader,
  foundryReader,
  memoryMdReader,
  serverConfigReader,
  snapshotReader,
  savedAgentsReader,
  measuredSettingsReader,
  linkReader,
  declarationsReader(readersOf),
];

/** A scan asks about each file several times. */
const byFile = new LRUCache<string, Reader[]>({
  max: 20_000,
  memoMethod: (file) => READERS.filter((reader) => reader.matches(file)),
});

export function readersOf(file: string): Reader[] {
  return byFile.memo(file);
}

/** The other readers are quick, and see the host, the date and the secrets of servers and hooks. */
export function isCacheable(file: string): boolean {
  return readersOf(file).every((reader) => LANGUAGE_READERS.includes(reader));
}

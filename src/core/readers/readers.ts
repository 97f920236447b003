import { declarationsReader } from './declarations';
import { instructionsReader } from './markdown/instructions-reader';
import { listedReader } from './markdown/listed-reader';
import { foundryReader } from './memory/foundry-reader';
import { memoryMdReader } from './memory/memory-md-reader';
import type { Reader } from './reader';
import { serverConfigReader } from './servers/config-reader';
import { snapshotReader } from './servers/snapshot-reader';
import { linkReader } from './link-reader';
import { settingsReader } from './settings-reader';
import { pythonReader } from './tools/python/reader';
import { typescriptReader } from './tools/typescript/reader';
import { serverSignReader } from './tools/measured/reader';
import { jsonByContentReader, toolListReader } from './tools/data/reader';

const READERS: Reader[] = [
  toolListReader,
  jsonByContentReader,
  typescriptReader,
  pythonReader,
  serverSignReader,
  listedReader,
  instructionsReader,
  foundryReader,
  memoryMdReader,
  serverConfigReader,
  snapshotReader,
  settingsReader,
  linkReader,
  declarationsReader(readersOf),
];

export function readersOf(file: string): Reader[] {
  return READERS.filter((reader) => reader.matches(file));
}

import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { DiskFiles } from '../../src/node/disk-files';
import { tempFolder } from '../support/folder';

it('a text that was read before is never out of date, even with the same size and time', async () => {
  const root = tempFolder();
  const [disk, path] = [new DiskFiles(root), join(root, 'uv.lock')];
  // Only the texts of files that were not just written are kept.
  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => void vi.useRealTimers());
  const property = fc.asyncProperty(
    fc.constantFrom('one', 'two', 'three', undefined),
    async (text) => {
      await pause(20);
      if (text === undefined) rmSync(path, { force: true });
      else {
        writeFileSync(path, text);
        utimesSync(path, 1, 1);
      }
      expect([1, 2, 3].map(() => disk.read('uv.lock'))).toEqual([text, text, text]);
    },
  );
  await fc.assert(property, { numRuns: 20 });
});

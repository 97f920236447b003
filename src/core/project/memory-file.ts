import { skippingFailures } from '../base/files';
import { INDEX_NAME, MEMORY_FOLDERS } from '../readers/memory/memory-md-reader';
import type { ProjectView } from './view';

const USUAL_PLACES = ['', '.claude/', 'docs/'].flatMap((base) => [
  base + INDEX_NAME,
  ...MEMORY_FOLDERS.map((folder) => `${base}${folder}/${INDEX_NAME}`),
]);

/**
 * A MEMORY.md of the project, or else the user's own for it. Many people have Git ignore theirs,
 * which keeps it from being counted, so the usual places are looked at too.
 */
export function memoryFileOf({ shown, files }: ProjectView): string | undefined {
  const read = shown
    .items()
    .filter(({ entry }) => entry.kind === 'memory-index' && entry.name === INDEX_NAME);
  const shared = read.find(({ account }) => account !== 'personal');
  const disk = skippingFailures(files);
  return (
    shared?.entry.file ?? USUAL_PLACES.find((file) => disk.exists(file)) ?? read[0]?.entry.file
  );
}

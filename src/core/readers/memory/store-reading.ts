import type { MemoryEntry } from '../../base/entries';
import { messageOf, UserError } from '../../base/errors/user-error';
import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { FILE_START } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import type { Problem } from '../../base/problem';

/** Where an entry that is a whole file lies. */
export function placeOf(
  source: Source,
  nameLine = 0,
): Pick<MemoryEntry, 'file' | 'range' | 'nameRange'> {
  return {
    file: source.file,
    range: source.range(0, source.text.length),
    nameRange: source.lineRange(nameLine),
  };
}

/**
 * The files of a store, each read once. One that can't be read becomes a warning: none of them is
 * on the floor, and some are local to one machine, so they must not decide the gate.
 */
export function storeFiles(files: Files, problems: Problem[]): Files {
  const tolerant = skippingFailures(files, (file, error) => {
    const tooLarge = error instanceof UserError && error.key === 'fileTooLarge';
    const code = tooLarge ? 'LIMIT_EXCEEDED' : 'FILE_UNREADABLE';
    const message = messageOf(error);
    problems.push({ code, file, range: FILE_START, message, severity: 'warning' });
  });
  const texts = new Map<string, string | undefined>();
  const read = (path: string): string | undefined => {
    if (!texts.has(path)) texts.set(path, tolerant.read(path));
    return texts.get(path);
  };
  return { ...tolerant, read };
}

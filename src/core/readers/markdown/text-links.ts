import { join } from 'pathe';
import type { Files } from '../../base/files';
import { isWithin, parentOf } from '../../base/paths';
import type { Source } from '../../base/text/source';

// Git without symlinks, the default on Windows, writes a link as a file that holds its target.

const LONGEST_PATH = 260;

/** Where such a file leads. Undefined for any other. */
export function textLinkTarget({ file, text }: Source, files: Files): string | undefined {
  if (text.length > LONGEST_PATH || !/^[\w.][^\r\n\0:*?<>|]*$/.test(text)) return undefined;
  const target = join(parentOf(file), text).replace(/\/$/, '');
  return target !== '.' && !isWithin(target, file) && files.exists(target) ? target : undefined;
}

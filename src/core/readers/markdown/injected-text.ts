import { lowerBound } from '../../base/entries';
import type { InstructionsEntry } from '../../base/entries';
import type { Files } from '../../base/files';
import { Source, withLf } from '../../base/text/source';
import type { Injection, Loading } from '../../hosts/host';
import { isUsersOwn } from '../../hosts/locations';
import { rangeIn, settingsFile } from '../../hosts/settings';
import { findBlock } from './frontmatter-lines';
import { entryOf } from './instructions-imports';

/** Text that a setting puts in every session: on the file that holds it, or else on the setting. */
export function injectedEntry(
  {
    name,
    path,
    text,
    file,
    startHook,
    unknown,
    digests,
    runs,
    dropsFrontmatter,
    missingPlugin,
  }: Injection,
  settings: string,
  loading: Loading,
  files: Files,
): InstructionsEntry {
  const personal = isUsersOwn(settings);
  const written = file === undefined ? undefined : files.read(file);
  if (file !== undefined && written !== undefined) {
    const start = dropsFrontmatter ? (findBlock(written)?.bodyStart ?? 0) : 0;
    return entryOf(new Source(file, written), withLf(written.slice(start)), loading, personal);
  }
  const range = rangeIn(settingsFile(files, settings), path);
  return {
    ...entryOf(new Source(settings, ''), withLf(text ?? ''), loading, personal),
    name,
    range,
    nameRange: range,
    embedded: true,
    ...(missingPlugin !== undefined && { missingPlugin }),
    ...(text === undefined && {
      gaps: [lowerBound(unknown ?? `what ${name} in ${settings} adds`)],
      digests,
      startHook,
      runs,
    }),
  };
}

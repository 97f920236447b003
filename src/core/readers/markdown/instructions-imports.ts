import { lowerBound, placeOf } from '../../base/entries';
import type { InstructionsEntry } from '../../base/entries';
import { UserError } from '../../base/errors/user-error';
import type { Files } from '../../base/files';
import { nameOf, parentOf } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { unreadable } from '../../base/problem';
import { Source } from '../../base/text/source';
import type { Host, Loading } from '../../hosts/host';
import { isUsersOwn } from '../../hosts/locations';
import { loadFields, pathFrom } from '../../hosts/parts';
import { contentOf } from './instructions-text';
import { strayImport } from './never-loaded';
import { isTextFile } from './text-files';

export interface InstructionsReading {
  entries: InstructionsEntry[];
  problems: Problem[];
}

/** A file's importer, then those that import that one. */
type Importers = [InstructionsEntry, ...InstructionsEntry[]];
type Import = [file: string, ...Importers];

export function entryOf(
  source: Source,
  text: string,
  loading: Loading,
  personal: boolean,
): InstructionsEntry {
  return {
    kind: 'instructions',
    name: nameOf(source.file),
    ...placeOf(source),
    ...loadFields(loading),
    ...(personal && { personal }),
    text,
    imports: [],
  };
}

/** Breadth first, so that each file is reached by its shortest way, and only once. */
export async function withImports(
  root: InstructionsEntry,
  mentions: string[],
  { instructions }: Host,
  files: Files,
): Promise<InstructionsReading> {
  const reading: InstructionsReading = { entries: [root], problems: [] };
  const { importDepth = 0, stripsComments, importsNothingIn, repeatsImports, names } = instructions;
  if (mentions.length === 0 || importsNothingIn?.includes(root.name)) return reading;
  const seen = new Set([files.realPath(root.file)]);
  // Personal files are followed last, so that a project file which they import too stays shared.
  const [shared, personal]: [Import[], Import[]] = [[], []];
  const follow = (paths: string[], [importer, ...above]: Importers): void => {
    // A linked file's imports start from where it really lies.
    const folder = parentOf(files.realPath(importer.file));
    for (const file of [...new Set(paths)].flatMap((path) => pathFrom(folder, path) ?? [])) {
      const queue = importer.personal || isUsersOwn(file) ? personal : shared;
      if (isTextFile(file)) queue.push([file, importer, ...above]);
    }
    if (root.load !== 'optional')
      for (const path of new Set(paths))
        reading.problems.push(...strayImport(path, importer.file, files));
  };
  follow(mentions, [root]);
  for (let next; (next = shared.shift() ?? personal.shift());) {
    const [file, ...importers] = next;
    const [importer] = importers;
    const written = readImport(next, files, reading.problems);
    if (written === undefined || written.includes('\0') || seen.has(files.realPath(file))) continue;
    seen.add(files.realPath(file));
    const source = new Source(file, written);
    const treatment = { stripsComments, importDepth: importDepth - importers.length };
    const content = await contentOf(source, treatment);
    if (repeatsImports && names.includes(file)) {
      // The file's own entry counts it once, with its imports.
      root.text += `\n${content.text}`;
      root.notes?.push(`It imports ${file}, which is then sent twice.`);
      continue;
    }
    const { load, reach, loose } = root;
    const loading = { load, reach, loose, note: `${importer.file} imports it.` };
    const entry = entryOf(source, content.text, loading, importer.personal || isUsersOwn(file));
    for (const one of importers) if (one.personal || !entry.personal) one.imports.push(file);
    reading.entries.push(entry);
    follow(content.mentions, [entry, ...importers]);
  }
  return reading;
}

/** An import that can't be read leaves its importer partial. */
function readImport(
  [file, importer]: Import,
  files: Files,
  problems: Problem[],
): string | undefined {
  try {
    return files.read(file);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (!importer.personal && isUsersOwn(file)) return undefined;
    problems.push({ ...unreadable(importer.file, error), range: importer.nameRange });
    (importer.gaps ??= []).push(lowerBound(`@${file}`));
    return undefined;
  }
}

import type { Entry } from '../base/entries';
import type { Files } from '../base/files';
import { ensure } from '../base/maps';

/** An entry with its place in the project. */
export interface Placed<Of extends Entry = Entry> {
  entry: Of;
  id: string;
  /** The file whose reading gave it: the importer, for an imported file. */
  owner: string;
  realFile: string;
  /** Equal for one thing reached in two ways. */
  identity: string;
  /** The folder of the nearest package or plugin; '' for the project's own. */
  packageFolder: string;
  /** The same tool where it stands again, such as in a generated list. Those don't count. */
  copies?: Entry[];
}

export interface Changes<Value> {
  gone: Value[];
  come: Value[];
}

/** What went and came with some files. What is the same object before and after did neither. */
export function changesIn<File, Part>(
  files: Changes<File>,
  partsOf: (file: File) => Part[],
): Changes<Part> {
  const gone = new Set<Part>();
  const come: Part[] = [];
  for (const file of files.gone) for (const part of partsOf(file)) gone.add(part);
  for (const file of files.come)
    for (const part of partsOf(file)) if (!gone.delete(part)) come.push(part);
  return { gone: [...gone], come };
}

/** The part of a project that says where a file really is, and in which package. */
export interface Paths {
  files: Pick<Files, 'realPath'>;
  packageOf(file: string): string;
}

/** An entry that is as it was among the `earlier` ones keeps its object, and so its price. */
export function place(
  owner: string,
  entries: Entry[],
  paths: Paths,
  earlier: Placed[] = [],
): Placed[] {
  const namesakes = new Map<string, Map<string, number>>();
  const firsts = new Map<string, Entry>();

  /** A second tool of one name in one file is numbered, unless it is the same tool again. */
  const suffixOf = (id: string, entry: Entry): string => {
    const first = firsts.get(id);
    if (!first) firsts.set(id, entry);
    if (first?.kind !== 'tool' || entry.kind !== 'tool') return '';
    const seen = namesakes.get(id) ?? new Map([[JSON.stringify(first.definition), 1]]);
    const text = JSON.stringify(entry.definition);
    const number = seen.get(text) ?? seen.size + 1;
    namesakes.set(id, seen.set(text, number));
    return number > 1 ? `#${number}` : '';
  };

  const places = new Map<string, [realFile: string, packageFolder: string]>();
  const known = new Map(earlier.map((placed) => [placed.entry, placed]));
  return entries.map((entry) => {
    const { file } = entry;
    const [realFile, folder] = ensure(places, file, () => [
      paths.files.realPath(file),
      paths.packageOf(file),
    ]);
    // A marketplace can make a plugin of a folder that has no manifest.
    const packageFolder = entry.plugin || folder;
    const same = known.get(entry);
    // A text that was a key before is faster to look up than an equal new one.
    const isBare = same?.id.length === file.length + 1 + entry.name.length;
    const bare = isBare ? same.id : `${file}#${entry.name}`;
    const suffix = suffixOf(bare, entry);
    const [id, name] = [bare + suffix, entry.name + suffix];
    if (same?.id === id && same.realFile === realFile && same.packageFolder === packageFolder)
      return same;
    // A fix goes to the owner's reader, and must never edit a generated list.
    const isTied = entry.kind === 'tool' && entry.measuredIn !== undefined;
    return {
      entry,
      id,
      owner: isTied ? file : owner,
      identity: `${realFile}\0${roleOf(entry, name)}`,
      realFile,
      packageFolder,
    };
  });
}

function roleOf(entry: Entry, name: string): string {
  const { kind } = entry;
  if (entry.kind === 'instructions' && entry.embedded) return `${kind}\0${name}`;
  if (kind === 'tool' || kind === 'server' || kind === 'prompt') return `${kind}\0${name}`;
  // A MEMORY.md that CLAUDE.md imports is sent once.
  return kind === 'memory-index' ? 'instructions' : kind;
}

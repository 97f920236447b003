import { isListed } from '../base/entries';
import type { Entry } from '../base/entries';
import type { Item } from '../ledger/item';
import { OpenFiles } from '../project/readings/open-files';
import { readFile } from '../project/readings/read-file';
import type { ProjectView } from '../project/view';
import { committedItems } from './lenses/changes';

/** What an open file can be compared with. */
export interface Earlier {
  commit?: ProjectView;
  /** Its text on the disk, where the editor has another. */
  saved?: string;
}

const CACHE_MISS =
  "This edit costs one cache miss: the next turn can't use the prompt cache. Later turns can again.";

/** What an entry puts in the prompt's prefix. A skill's body or a tool's handler is no part of it. */
function sent(entry: Entry | undefined): string {
  if (entry?.load === 'deferred') return entry.name;
  if (!entry || (entry.load !== 'always' && !entry.reach) || entry.kind === 'server') return '';
  if (entry.kind === 'tool') return JSON.stringify(entry.definition);
  return isListed(entry) ? entry.listing : entry.text;
}

/** Says so where an item sends something else than it did in the last commit, or when last saved. */
export async function cacheMissText(
  item: Item,
  file: string,
  project: ProjectView,
  { commit, saved }: Earlier,
): Promise<string | undefined> {
  if (!item.isOwn || !project.shown.counts(item)) return undefined;
  const { entry, placed } = item;
  const committed = commit && committedItems(file, project, commit);
  if (committed && sent(committed.get(item)?.entry) !== sent(entry)) return CACHE_MISS;
  // A measured tool is no part of its file's reading.
  if (saved === undefined || (entry.kind === 'tool' && entry.measuredIn)) return undefined;
  const files = new OpenFiles(project.files);
  files.set(file, saved);
  const { entries } = await readFile(placed.owner, { ...project.context, files });
  const isSame = (old: Entry): boolean => old.file === entry.file && sent(old) === sent(entry);
  return sent(entry) === '' || entries.some(isSame) ? undefined : CACHE_MISS;
}

import type { Entry } from '../base/entries';
import type { Item } from '../ledger/item';
import { place } from '../ledger/placed';
import { OpenFiles } from '../project/open-files';
import type { Project } from '../project/project';
import { readFile } from '../project/read-file';
import type { Fix } from '../base/problem';
import { serverFixes } from '../hosts/server-switches';
import { applyEdits } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { effectOf } from './defer';

/** The host's switches for a configured server or one of its tools, each with its saving. */
export async function serverSwitchFixes(
  { entry, account }: Item,
  project: Project,
): Promise<Fix[]> {
  if (account !== 'servers' || (entry.kind !== 'server' && entry.kind !== 'tool')) return [];
  const measured = entry.kind === 'tool' || entry.state !== 'unmeasured';
  const fixes: Fix[] = [];
  for (const { title, changes } of serverFixes(entry, project.context)) {
    const effect = measured ? ` (${effectOf(await residentDrop(changes, project))})` : '';
    fixes.push({ title: title + effect, changes });
  }
  return fixes;
}

/** Tries the changes on a copy, since only the readers know what a host makes of a config. */
async function residentDrop(changes: FileChange[], project: Project): Promise<number> {
  const { catalog, ledger } = project;
  const files = new OpenFiles(project.files);
  for (const { file, edits } of changes)
    files.set(file, applyEdits(project.source(file).text, edits));
  const geography = { realPath: (file: string) => files.realPath(file), packageOf: () => '' };
  const resident = (owner: string, entries: Entry[]): number =>
    place(owner, entries, geography)
      // A captured tool that is counted in the project's own source saves nothing here.
      .filter((placed) => ledger.standingFor(placed))
      .reduce((sum, placed) => sum + ledger.price(placed).resident.tokens, 0);

  let drop = 0;
  for (const owner of new Set(
    changes.flatMap(({ file }) => [file, ...catalog.dependents.get(file)]),
  )) {
    const before = catalog.files.get(owner)?.placed.map(({ entry }) => entry) ?? [];
    const { entries } = await readFile(owner, { ...project.context, files });
    drop += resident(owner, before) - resident(owner, entries);
  }
  return drop;
}

import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';
import type { Fix } from '../base/problem';
import { serverFixes } from '../hosts/server-switches';
import type { FileChange } from '../base/text/edits';
import { effectOf } from './defer';

/** The host's switches for a configured server or one of its tools, each with its saving. */
export async function serverSwitchFixes(
  { entry, account }: Item,
  project: ProjectView,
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

async function residentDrop(changes: FileChange[], project: ProjectView): Promise<number> {
  const after = await project.whatIf(changes);
  return project.ledger.tally.measure('servers') - after.ledger.tally.measure('servers');
}

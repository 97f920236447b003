import { oncePer } from '../base/cache';
import { sourceToEdit } from '../fixes/instructions/movable';
import { withoutDeadLines } from '../fixes/plan/dead-steps';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';
import { deadPathsIn } from '../readers/markdown/dead-paths';
import type { Finding, ItemRule } from './rule';

/** By the state of the disk, then by entry, so that a keystroke looks at no other file's paths. */
const known = oncePer(() => new WeakMap<object, Finding[]>());

export const deadTextRule: ItemRule = (item, project) => {
  const { entry } = item;
  if (entry.kind !== 'instructions' || entry.embedded || item.account !== 'instructions') return [];
  // A plugin's text, or a template, speaks of the project that it is used in.
  if (entry.plugins?.length || entry.load === 'optional' || project.isExcerpt) return [];
  const kept = known(project.diskState);
  const findings = kept.get(entry) ?? findingsIn(item, project);
  kept.set(entry, findings);
  return findings;
};

function findingsIn(item: Item, project: ProjectView): Finding[] {
  const source = sourceToEdit(item, project);
  return deadPathsIn(source, project.context).map((dead) => ({
    code: 'INSTRUCTIONS_FILE_GONE',
    file: source.file,
    range: source.range(dead.start, dead.end),
    message: `There is no ${dead.path} in this project, so this line misleads the model. Correct the path, or delete the line.`,
    offers: () =>
      withoutDeadLines(source, [dead]).map((change) => ({
        title: 'Delete what is said of this file',
        changes: [change],
      })),
  }));
}

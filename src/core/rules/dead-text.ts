import { sourceToEdit } from '../fixes/instructions/movable';
import { withoutDeadLines } from '../fixes/plan/dead-steps';
import { deadPathsIn } from '../readers/markdown/dead-paths';
import type { Finding, ItemRule } from './rule';

export const deadTextRule: ItemRule = (item, project) => {
  const { entry } = item;
  if (entry.kind !== 'instructions' || entry.embedded || item.account !== 'instructions') return [];
  // A plugin's text, or a template, speaks of the project that it is used in.
  if (entry.plugins?.length || entry.load === 'optional' || project.isExcerpt) return [];
  const source = sourceToEdit(item, project);
  return deadPathsIn(source, project.context).map((dead): Finding => ({
    code: 'INSTRUCTIONS_FILE_GONE',
    file: source.file,
    range: source.range(dead.start, dead.end),
    message: `There is no ${dead.path} in this project, so this line misleads the model. Correct the path, or delete the line.`,
    offers: () =>
      withoutDeadLines(source, [dead]).map((change) => ({
        title: 'Delete this line',
        changes: [change],
      })),
  }));
};

import { CONFIG_FILE } from '../config/config';
import { UserError } from '../base/errors/user-error';
import type { ProjectView } from '../project/view';
import type { Problem } from '../base/problem';
import { editBetween } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';

export function describeProblem({ file, range, message }: Problem): string {
  return `${file}:${range.start.line + 1}: ${message}`;
}

export function refuseInvalidConfig(problems: Problem[]): void {
  const invalid = problems.filter(
    ({ code, file }) => code === 'CONFIG_INVALID' && file === CONFIG_FILE,
  );
  if (invalid.length > 0) throw new UserError('configInvalid', invalid.map(describeProblem));
}

/** Changes footprint.json, or creates it. One that could not be parsed is never written. */
export function editConfig(project: ProjectView, change: (text: string) => string): FileChange[] {
  refuseInvalidConfig(project.settings.problems);
  const { text } = project.source(CONFIG_FILE);
  return [{ file: CONFIG_FILE, edits: editBetween(text, change(text)) }];
}

import { overlaps } from '../../base/text/source';
import { isPinned } from '../../config/config';
import { locator } from '../../config/locate';
import { emptySelections, hidingProblems } from '../../project/baseline';
import type { Finding, ProjectRule } from '../rule';
import { earlierReleaseNote } from './earlier-release';
import { surfaceFindings } from './surface-budgets';
import { totalFindings } from './total-budgets';
import { absentFilesNote, newlyUnread, newProjects } from './unseen';

/** The ratchet: growth is refused, so is a saving that is not pinned, and so is what went unseen. */
export const gateRule: ProjectRule = (project) => {
  const invalid = emptySelections(project);
  if (!isPinned(project.config)) return invalid;
  const hiding = hidingProblems(project);
  // Such an error says by itself why its item was not read.
  const unread = newlyUnread(project).map((finding) => ({
    ...finding,
    repeats: hiding.some(
      ({ file, range }) => file === finding.file && overlaps(range, finding.range),
    ),
  }));
  const judging = {
    project,
    locate: locator(project.settings.configSource),
    mayLower: invalid.length + unread.length + hiding.length === 0,
  };
  const onSurfaces = surfaceFindings(judging);
  const overruns = [...onSurfaces.findings, ...totalFindings(judging, onSurfaces)];
  const note =
    overruns.length > 0 ? (absentFilesNote(project) ?? earlierReleaseNote(project)) : undefined;
  const noted = (finding: Finding): Finding => ({
    ...finding,
    message: `${finding.message} ${note}`,
  });
  return [
    ...invalid,
    ...unread,
    ...newProjects(project),
    ...(note ? overruns.map(noted) : overruns),
  ];
};

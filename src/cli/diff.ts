import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { applyEdits } from '../core/base/text/edits';
import type { FileChange } from '../core/base/text/edits';
import { CONFIG_FILES } from '../core/hosts/locations';
import type { ProjectView } from '../core/project/view';

/** A host's config gets no lines of context, since they may hold a secret. */
export function diffOf(project: ProjectView, changes: FileChange[]): string {
  const patches = changes.map(({ file, edits }) => {
    const { text } = project.source(file);
    const options = {
      context: CONFIG_FILES.includes(file) ? 0 : 2,
      headerOptions: FILE_HEADERS_ONLY,
    };
    return createTwoFilesPatch(
      file,
      file,
      text,
      applyEdits(text, edits),
      undefined,
      undefined,
      options,
    );
  });
  return patches.join('').replaceAll('\t', '  ');
}

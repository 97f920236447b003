import { CONFIG_FILE } from '../../core/config/config';
import { diagnose } from '../../core/rules/diagnose';
import type { Diagnostic } from '../../core/rules/diagnose';
import { diagnoseBranch } from '../../core/rules/diagnose-branch';
import type { Base } from '../../core/rules/gate/since-base';
import { plural } from '../../core/base/text/format';
import { wayFrom } from '../../node/disk-files';
import type { DiskProject } from '../open-project';

/** What `check` found, whichever format tells it. */
export interface Outcome {
  project: DiskProject;
  diagnostics: Diagnostic[];
  /** Under `--base`: the commit that it is compared with, and the comparison. */
  commit?: string;
  base?: Base;
  refused: boolean;
  /** One sentence. */
  verdict: string;
  /** Each one's own, where nested projects are checked together. */
  projects?: (Outcome & { folder: string })[];
}

export function outcomeOf(
  project: DiskProject,
  base?: Base,
  diagnostics = base ? diagnoseBranch(project, base) : diagnose(project),
): Outcome {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const refused = errors > 0 || (project.hasNothingToGate && !base);
  const verdict = !refused
    ? 'Passed.'
    : `Refused: ${errors > 0 ? plural(errors, 'error') : 'no items'}.`;
  return { project, base, diagnostics, refused, verdict };
}

/** A forge knows files by their way from the repository's root, and can't show a link. */
export function inRepository({ onDisk, files }: DiskProject, file: string): string {
  return wayFrom(onDisk.top, onDisk.absolute(files.realPath(file)));
}

/** All but the hints. The budgets come first, since a forge shows only the first few. */
export function forgeDiagnostics({ project, diagnostics }: Outcome): Diagnostic[] {
  return diagnostics
    .filter(({ severity }) => severity !== 'hint')
    .sort((a, b) => Number(b.file === CONFIG_FILE) - Number(a.file === CONFIG_FILE))
    .map((diagnostic) => ({ ...diagnostic, file: inRepository(project, diagnostic.file) }));
}

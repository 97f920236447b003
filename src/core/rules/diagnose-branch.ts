import { groupBy } from '../base/maps';
import { nameOf } from '../base/paths';
import { onChangedLines } from '../project/changes/changed-lines';
import type { ProjectView } from '../project/view';
import { diagnose } from './diagnose';
import type { Diagnostic } from './diagnose';
import type { Base } from './gate/since-base';

/**
 * What a branch brought about, on the lines that it changed. An error that the base has too is only
 * a warning, and anything less that the base has too is left out.
 */
export function diagnoseBranch(project: ProjectView, base: Base): Diagnostic[] {
  const found = diagnose(project, undefined, base).filter(({ severity }) => severity !== 'hint');
  // Judged against itself, it has no budget refused: the gate compares those by their figures.
  const earlier =
    found.length > 0 ? diagnose(base.project, undefined, { ...base, comparisons: [] }) : [];
  const inherited = sharedWith(earlier, found);
  const origins = new Map(
    base.comparisons
      .flatMap(({ items }) => items)
      .flatMap(({ id, was }) => (was ? [[id, was.slice(0, was.lastIndexOf('#'))]] : [])),
  );
  return found.flatMap((one): Diagnostic | [] => {
    if (!inherited.has(one))
      return { ...one, ...onChangedLines(one, project, base.project, origins) };
    const message = `${one.message} The base branch has this error too.`;
    return one.severity === 'error' ? { ...one, severity: 'warning', message } : [];
  });
}

/** Figures and lines may have changed, and a file may have moved. */
function sharedWith(earlier: Diagnostic[], found: Diagnostic[]): Set<Diagnostic> {
  const wording = ({ code, file, message }: Diagnostic): string =>
    code +
    message
      .replaceAll(file, '')
      .replaceAll(nameOf(file), '')
      .replace(/[\d,]+/g, '');
  const left = new Set(earlier);
  const shared = new Set<Diagnostic>();
  for (const keyOf of [(one: Diagnostic) => one.file + wording(one), wording]) {
    const olds = groupBy(left, keyOf);
    for (const one of found) {
      const old = shared.has(one) ? undefined : olds.get(keyOf(one))?.pop();
      if (old && left.delete(old)) shared.add(one);
    }
  }
  return shared;
}

import { skippingFailures } from '../base/files';
import { withLf } from '../base/text/source';
import { sendsInstructions } from '../fixes/instructions/movable';
import { costFigure, percent } from '../ledger/figures';
import type { Surface } from '../ledger/surface';
import type { Cost } from '../pricing/pricer';
import type { ProjectView } from '../project/view';
import { requiredFiles } from '../readers/markdown/required-reading';
import type { RequiredFile } from '../readers/markdown/required-reading';
import { sectionsOf } from '../readers/markdown/sections';
import type { Subtotal } from './surfaces/subtotals';

/** The sections of a smaller file are listed only where that file was asked for. */
const WORTH_BREAKING_DOWN = 1000;

/** What a file has the agent read for every task, where the surface doesn't send that already. */
export function requiredCosts(
  file: string,
  surface: Surface,
  project: ProjectView,
): (RequiredFile & { cost: Cost })[] {
  const files = skippingFailures(project.files);
  const pricer = project.shown.pricerFor(surface.model.id);
  const isSent = (path: string): boolean =>
    surface.rows.some(
      ({ item: { entry, placed }, load }) =>
        load === 'always' && entry.kind === 'instructions' && placed.realFile === path,
    );
  return requiredFiles(project.source(file), files).flatMap((required) => {
    const text = isSent(files.realPath(required.file)) ? undefined : files.read(required.file);
    return text ? { ...required, cost: pricer.text(withLf(text)) } : [];
  });
}

export function requiredSubtotals(surface: Surface, project: ProjectView): Subtotal[] {
  const byFile = new Map<string, Subtotal>();
  for (const { item } of surface.host ? surface.rows.filter(sendsInstructions) : []) {
    for (const { file, line, cost } of requiredCosts(item.entry.file, surface, project)) {
      const note = `asked for in ${item.entry.file}:${line + 1}`;
      byFile.set(file, { label: file, figure: costFigure(cost), note });
    }
  }
  return [...byFile.values()];
}

export function bySection(surface: Surface, project: ProjectView): (() => Subtotal[]) | undefined {
  const { host, model, rows } = surface;
  if (!host) return undefined;
  const sections = rows
    .filter(sendsInstructions)
    .filter(({ tokens }) => tokens >= WORTH_BREAKING_DOWN || project.isExcerpt)
    .flatMap(({ item: { entry }, tokens }) =>
      sectionsOf(project.source(entry.file), host)
        // A section past the host's cap is not sent.
        .filter(({ text }) => entry.text.includes(text.slice(0, 200).trimEnd()))
        .map((section) => ({ ...section, file: entry.file, whole: tokens })),
    );
  if (sections.length < 2) return undefined;
  return () =>
    sections
      .map((section) => ({
        ...section,
        cost: project.shown.pricerFor(model.id).text(section.text),
      }))
      .sort((a, b) => b.cost.tokens - a.cost.tokens)
      .map(({ title, range, file, whole, cost }) => ({
        label: `${title} (${file}:${range.start.line + 1})`,
        figure: costFigure(cost),
        note: `${percent(Math.min(cost.tokens, whole), whole)} of the file`,
      }));
}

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
import type { Subtotal, Subtotals } from './surfaces/subtotals';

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

export function instructionSubtotals(surface: Surface, project: ProjectView): Subtotals[] {
  const { host, model } = surface;
  if (!host) return [];
  const pricer = project.shown.pricerFor(model.id);
  const rows = surface.rows.filter(sendsInstructions);
  const sections = rows
    .filter(({ tokens }) => tokens >= WORTH_BREAKING_DOWN || project.isExcerpt)
    .flatMap(({ item: { entry }, tokens }) =>
      sectionsOf(project.source(entry.file), host)
        // A section past the host's cap is not sent.
        .filter(({ text }) => entry.text.includes(text.slice(0, 200).trimEnd()))
        .map((section) => ({ section, file: entry.file, whole: tokens })),
    );
  const sectionLines = (): Subtotal[] =>
    sections
      .map((one) => ({ ...one, cost: pricer.text(one.section.text) }))
      .sort((a, b) => b.cost.tokens - a.cost.tokens)
      .map(({ section: { title, range }, file, whole, cost }) => ({
        label: `${title} (${file}:${range.start.line + 1})`,
        figure: costFigure(cost),
        note: `${percent(Math.min(cost.tokens, whole), whole)} of the file`,
      }));
  const required = new Map(
    rows.flatMap(({ item: { entry } }) =>
      requiredCosts(entry.file, surface, project).map(
        ({ file, line, cost }): [string, Subtotal] => [
          file,
          { label: file, figure: costFigure(cost), note: `says ${entry.file}:${line + 1}` },
        ],
      ),
    ),
  );
  const bySection: Subtotals = {
    key: 'sections',
    title: 'Sections',
    lead: 'What each part of the instruction files weighs.',
    lines: sectionLines,
  };
  const toRead: Subtotals = {
    key: 'required',
    title: 'Always read',
    lead: 'The instructions tell the agent to read these. They come on top of the floor.',
    lines: () => [...required.values()],
  };
  return [...(sections.length > 1 ? [bySection] : []), ...(required.size > 0 ? [toRead] : [])];
}

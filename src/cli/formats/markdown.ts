import { plainLine } from '../../core/base/text/escape';
import { plural, whole } from '../../core/base/text/format';
import { LOCK_FILE } from '../../core/config/lock';
import type { Lock } from '../../core/config/lock';
import { surfaceFigure } from '../../core/ledger/figures';
import type { Surface } from '../../core/ledger/surface';
import { standingsOf, standingText } from '../../core/views/surfaces/budgets';
import type { Standing } from '../../core/views/surfaces/budgets';
import { surfacesOf } from '../../core/views/surfaces/choose';
import { abbreviated, sentences } from '../../core/views/wording';
import { diagnosticRows } from '../report/budget-text';
import type { Baseline } from './baseline';
import { comparisonsWith } from './comparison';
import type { Comparison, ItemChange } from './comparison';
import { forgeDiagnostics, inRepository } from './outcome';
import type { Outcome } from './outcome';

// Together these keep the text inside the 65,536 characters of a GitHub comment.
const MOST = { surfaces: 12, tables: 5, rows: 30, errors: 15, nameLength: 120, errorLength: 500 };

/** A pull-request comment or job summary: each surface's floor, and what changed against a lock. */
export function checkMarkdown(outcome: Outcome, baseline?: Baseline): string {
  const { project, verdict } = outcome;
  const { model } = project.ledger;
  const { lock } = baseline ?? project.settings;
  const against = baseline ? 'the baseline' : LOCK_FILE;
  const comparisons = lock ? comparisonsWith(lock, project) : [];
  const growths = new Map(comparisons.map(({ id, growth = 0 }) => [id, growth]));
  const surfaces = surfacesOf(project).toSorted(
    (a, b) => Math.abs(growths.get(b.id) ?? 0) - Math.abs(growths.get(a.id) ?? 0),
  );
  const folder = inRepository(project, '');
  return [
    `### ${headline(surfaces[0], growths)}${folder && `, in ${code(folder)}`}`,
    `**${verdict}** ${model.estimated ? 'Estimated' : 'Counted'} for ${code(model.id)}.`,
    floorsTable(surfaces, standingsOf(project), growths),
    ...(lock
      ? changes(outcome, lock, comparisons, against)
      : [`There is nothing to compare with: ${against} is missing, empty or unreadable.`]),
    ...errorBlock(outcome),
  ].join('\n\n');
}

type Growths = Map<string | undefined, number>;

function headline(surface: Surface | undefined, growths: Growths): string {
  if (!surface) return 'Floor: nothing was found';
  const growth = growths.get(surface.id);
  const figure = `${surfaceFigure(surface)} tokens a turn${growth ? ` (${signed(growth)})` : ''}`;
  return `Floor of ${code(surface.title)}: ${figure}`;
}

/** Refusals first, then what changed most, then the largest. The project's totals come last. */
function floorsTable(surfaces: Surface[], standings: Standing[], growths: Growths): string {
  const byId = new Map(standings.map((standing) => [standing.surface, standing]));
  const row = (
    title: string,
    figure: string,
    standing?: Standing,
    growth?: number,
  ): { isRefused: boolean; cells: string[] } => {
    const isRefused = standing !== undefined && standing.verdict !== 'pass';
    const text = standing ? standingText(standing) : '';
    return {
      isRefused,
      cells: [title, figure, growth ? signed(growth) : '', isRefused ? `**${text}**` : text],
    };
  };
  const present = new Set(surfaces.map(({ id }) => id));
  const rows = [
    ...surfaces.map((one) =>
      row(code(one.title), surfaceFigure(one), byId.get(one.id), growths.get(one.id)),
    ),
    ...standings
      .filter(({ surface }) => surface !== undefined && !present.has(surface))
      .map((one) => row(code(one.title), one.figure, one, growths.get(one.surface))),
  ].sort((a, b) => Number(b.isRefused) - Number(a.isRefused));
  const totals = standings
    .filter(
      ({ surface, verdict }) => surface === undefined && (verdict !== 'pass' || byId.size === 1),
    )
    .map((one) => row(one.title, one.figure, one));
  const more = rows.length - MOST.surfaces;
  return table(['Surface', 'Tokens a turn', 'Change', 'Budget'], ':--|--:|--:|:--', [
    ...rows.slice(0, MOST.surfaces).map(({ cells }) => cells),
    ...(more > 0 ? [[plural(more, 'more surface'), '', '', '']] : []),
    ...totals.map(({ cells }) => cells),
  ]);
}

function changes(
  { project }: Outcome,
  lock: Lock,
  comparisons: Comparison[],
  against: string,
): string[] {
  const { ledger, config } = project;
  const comparable = lock.model === ledger.model.id;
  const notes = sentences(
    !comparable &&
      `The model was ${code(lock.model)} in ${against}. Counts in two models don't compare, so only what came and went is listed.`,
    lock.host !== config.host &&
      `The host was ${code(lock.host)} in ${against}, and is ${code(config.host)} now.`,
  );
  if (comparisons.length === 0)
    return [...notes, `No item ${comparable ? 'differs' : 'came or went'} against ${against}.`];
  const shown = comparisons.slice(0, MOST.tables);
  const more = comparisons.length - shown.length;
  return [
    ...notes,
    ...shown.flatMap((comparison) => [
      `${comparison.id === undefined ? 'The project' : code(comparison.title)} against ${against}:`,
      changesTable(comparison, Math.floor(MOST.rows / shown.length)),
    ]),
    ...(more > 0 ? [`And ${plural(more, 'more surface')} changed.`] : []),
  ];
}

function changesTable({ items, overhead }: Comparison, most: number): string {
  const rows = items.slice(0, most).map(changeRow);
  const rest = items.slice(most);
  const growth = rest.reduce((sum, change) => sum + change.growth, 0);
  if (rest.length > 0) rows.push([plural(rest.length, 'more item'), '', '', '', signed(growth)]);
  if (overhead && overhead.before !== overhead.after) {
    const { before, after } = overhead;
    const what = after > before ? 'grew' : 'shrank';
    rows.push(['Overhead', what, whole(before), whole(after), signed(after - before)]);
  }
  return table(['Item', 'Change', 'Before', 'After', 'Tokens a turn'], ':--|:--|--:|--:|--:', rows);
}

function changeRow({ id, before, after, growth }: ItemChange): string[] {
  const what = sentences(
    !before ? 'came' : !after ? 'went' : growth > 0 ? 'grew' : growth < 0 && 'shrank',
    after && after.load !== (before?.load ?? 'always') && `${before ? 'now ' : ''}${after.load}`,
  );
  const counts = [before, after].map((sent) => (sent ? whole(sent.tokens) : ''));
  return [code(id), what.join(', '), ...counts, signed(growth)];
}

function errorBlock(outcome: Outcome): string[] {
  const errors = forgeDiagnostics(outcome).filter(
    ({ severity, repeats }) => severity === 'error' && !repeats,
  );
  if (errors.length === 0) return [];
  // An indented block has no fence that a line could close.
  const lines = diagnosticRows(errors.slice(0, MOST.errors)).map(
    (line) => `    ${abbreviated(line, MOST.errorLength)}`,
  );
  const heading = errors.length > MOST.errors ? `The first ${MOST.errors} errors:` : 'Errors:';
  return [heading, lines.join('\n')];
}

function table(header: string[], alignment: string, rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [line(header), `|${alignment}|`, ...rows.map(line)].join('\n');
}

function signed(tokens: number): string {
  return `${tokens > 0 ? '+' : tokens < 0 ? '−' : ''}${whole(Math.abs(tokens))}`;
}

/** As code, since GitHub makes mentions and links even of text with backslash escapes. */
function code(name: string): string {
  const text = abbreviated(plainLine(name), MOST.nameLength);
  if (/^[^`|]+$/.test(text)) return `\`${text}\``;
  return `<code>${text.replace(/[!-/:-@[-`{-~]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</code>`;
}

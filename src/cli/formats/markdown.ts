import { plainLine, plainMarkdown } from '../../core/base/text/escape';
import { firstFew, plural, signed, whole } from '../../core/base/text/format';
import { LOCK_FILE } from '../../core/config/lock';
import type { Lock } from '../../core/config/lock';
import { codeOf } from '../../core/ledger/ratchet';
import { lockedSurfaces } from '../../core/project/baseline';
import { compareWith } from '../../core/project/changes/comparison';
import type { Comparison } from '../../core/project/changes/comparison';
import type { ProjectView } from '../../core/project/view';
import { capped } from '../../core/views/lists';
import { markdownTable } from '../../core/views/markdown';
import { standingsOf } from '../../core/views/surfaces/budgets';
import { abbreviated, sentences } from '../../core/views/wording';
import { diagnosticRows } from '../report/budget-text';
import type { Baseline } from './baseline';
import { excludedNote, hasNews, itemChanges, surfaceChanges } from './changes';
import type { SurfaceChange } from './changes';
import { forgeDiagnostics, inRepository } from './outcome';
import type { Outcome } from './outcome';
import { PROJECTS_ALIGN, projectsTable } from './projects';

const MOST = { surfaces: 12, titles: 5, rows: 30, errors: 15, nameLength: 120, errorLength: 500 };
/** GitHub takes 65,536 characters in a comment, and the Action adds a line. */
const LONGEST = 65_000;

/** A pull-request comment or job summary: what changed against the base, or else against a lock. */
export function checkMarkdown(outcome: Outcome, baseline?: Baseline): string {
  const { project, projects, verdict, commit } = outcome;
  const folder = projects ? '' : inRepository(project, '');
  const heading = `### Footprint${folder && ` of ${code(folder)}`}: ${projects ? plainMarkdown(verdict) : verdict}`;
  if (!projects) return joined([heading, ...sections(outcome, baseline)]);
  if (commit) {
    const parts = projects
      .filter(hasNews)
      .flatMap((one) => [`#### ${code(one.folder)}`, ...sections(one)]);
    return joined([heading, ...(parts.length > 0 ? parts : ['Nothing changed.'])]);
  }
  const rows = projectsTable(projects).map((cells) => cells.map(plainMarkdown));
  return joined([heading, markdownTable(rows, PROJECTS_ALIGN), ...errorBlock(outcome, [])]);
}

function joined(blocks: string[]): string {
  let length = 0;
  const fitting = blocks.filter((block) => (length += block.length + 2) <= LONGEST);
  return capped(blocks, fitting.length, () => 'The rest is too long to show.').join('\n\n');
}

function sections(outcome: Outcome, baseline?: Baseline): string[] {
  const { project, base } = outcome;
  const { model } = project.ledger;
  const { lock: stored } = baseline ?? project.pinned;
  const lock = lockedSurfaces(stored, project.ledger).size > 0 ? stored : undefined;
  const against = base ? 'the base' : baseline ? 'the baseline' : LOCK_FILE;
  const compared = base?.comparisons ?? (lock && compareWith(lock, project));
  const all = surfaceChanges(outcome, compared ?? []);
  const rows = base ? all.filter(({ isChanged, isRefused }) => isChanged || isRefused) : all;
  const notes = sentences(
    !compared &&
      `There is nothing to compare with: ${against} is missing or unreadable, or lists no floor.`,
    compared &&
      (all.some((row) => row.isChanged)
        ? `Compared with ${against}.`
        : `Nothing changed against ${against}.`),
    excludedNote(outcome, code),
    ...(lock && !base ? lockNotes(lock, project, against) : []),
    `${model.estimated ? 'Estimated' : 'Counted'} for ${code(model.id)}.`,
  );
  // The table has told these.
  const told = standingsOf(project).flatMap((gate) => (gate.tone ? codeOf(gate) : []));
  const remedy = sentences(
    base?.comparisons.some(({ isOver }) => isOver) && 'raise `maxGrowth` in `footprint.json`',
    'run `footprint pin` to set the budget',
  );
  return sentences(
    rows.length > 0 && surfacesTable(rows),
    itemsTable(compared ?? [], project),
    ...errorBlock(outcome, [...told, 'GROWTH_EXCEEDED']),
    outcome.refused && rows[0]?.isRefused && `To accept this, ${remedy.join(', or ')}.`,
    notes.join(' '),
  );
}

function lockNotes(lock: Lock, { ledger, config }: ProjectView, against: string): string[] {
  return sentences(
    lock.model !== ledger.model.id &&
      `The model was ${code(lock.model)} in ${against}. Counts in two models don't compare, so only what came and went is listed.`,
    lock.host !== config.host &&
      `The coding agent was ${code(lock.host)} in ${against}, and is ${code(config.host)} now.`,
  );
}

function surfacesTable(changes: SurfaceChange[]): string {
  const all = changes.map(({ titles, figure, change, limit, isRefused }) => [
    firstFew(titles.map(code), MOST.titles),
    figure,
    change,
    isRefused ? `**${limit}**` : limit,
  ]);
  const rows = capped(all, MOST.surfaces, (rest) => [`${whole(rest.length)} more`, '', '', '']);
  return markdownTable([['Sent by', 'Tokens a turn', 'Change', 'Limit'], ...rows], 'lrrl');
}

function itemsTable(compared: Comparison[], project: ProjectView): string | undefined {
  const all = itemChanges(compared, project).map(({ id, was, tokens, change }) => [
    code(id) + (was ? `, was ${code(was)}` : ''),
    tokens,
    change,
  ]);
  const rows = capped(all, MOST.rows, (rest) => [plural(rest.length, 'more item'), '', '']);
  const [only, another] = compared.filter(({ growth }) => growth);
  const { after, growth } = only?.overhead ?? {};
  if (growth && !another) rows.push(['Overhead', whole(after?.tokens ?? 0), signed(growth)]);
  if (rows.length === 0) return undefined;
  return markdownTable([['What changed', 'Tokens', 'Change'], ...rows], 'lrr');
}

function errorBlock(outcome: Outcome, told: string[]): string[] {
  const errors = forgeDiagnostics(outcome).filter(
    (one) => one.severity === 'error' && !told.includes(one.code),
  );
  if (errors.length === 0) return [];
  // An indented block has no fence that a line could close.
  const lines = diagnosticRows(errors.slice(0, MOST.errors)).map(
    (line) => `    ${abbreviated(line, MOST.errorLength)}`,
  );
  const heading = errors.length > MOST.errors ? `The first ${MOST.errors} errors:` : 'Errors:';
  return [heading, lines.join('\n')];
}

/** As code, since GitHub makes mentions and links even of text with backslash escapes. */
function code(name: string): string {
  const text = abbreviated(plainLine(name), MOST.nameLength);
  if (/^[^`|]+$/.test(text)) return `\`${text}\``;
  return `<code>${text.replace(/[!-/:-@[-`{-~]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</code>`;
}

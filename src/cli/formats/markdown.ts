import { LOCK_FILE } from '../../core/config/lock';
import type { Lock, LockRow } from '../../core/config/lock';
import { lockRows } from '../../core/project/baseline';
import { plainLine } from '../../core/base/text/escape';
import { plural, whole } from '../../core/base/text/format';
import { floorFigure } from '../../core/ledger/figures';
import { verdictText } from '../../core/views/wording';
import { diagnosticRows } from '../report-text';
import { changesBetween } from './baseline';
import type { Baseline, Change } from './baseline';
import { forgeDiagnostics, inRepository } from './outcome';
import type { Outcome } from './outcome';

// Together these keep the text inside the 65,536 characters of a GitHub comment.
const MOST = { rows: 40, errors: 20, nameLength: 200, errorLength: 500 };

/** A pull-request comment or job summary: the budgets, and what changed against a lock. */
export function checkMarkdown(outcome: Outcome, baseline?: Baseline): string {
  const { project, gates, verdict } = outcome;
  const { tally, model } = project.ledger;
  const folder = inRepository(project, '');
  const { lock } = baseline ?? project.settings;
  const against = baseline ? 'the baseline' : LOCK_FILE;
  const budgets = gates.map((gate) => [
    gate.name,
    whole(gate.measured),
    whole(gate.budget),
    gate.verdict === 'pass' ? verdictText(gate) : `**${verdictText(gate)}**`,
  ]);
  const change = lock?.model === model.id ? tally.floor - lock.floor : 0;
  const headline = `${floorFigure(tally)} tokens a turn${change === 0 ? '' : ` (${signed(change)})`}`;
  return [
    `### Floor${folder && ` of ${code(folder)}`}: ${headline}`,
    `**${verdict}** ${model.estimated ? 'Estimated' : 'Counted'} for ${code(model.id)}.`,
    table(['Budget', 'Measured', 'Pinned', 'Verdict'], ':--|--:|--:|:--', budgets),
    ...(lock
      ? comparison(outcome, lock, against)
      : [`There is nothing to compare with: ${against} is missing, empty or unreadable.`]),
    ...errorBlock(outcome),
  ].join('\n\n');
}

function comparison(
  { project: { ledger, config } }: Outcome,
  lock: Lock,
  against: string,
): string[] {
  const all = changesBetween(lock.items, lockRows(ledger));
  const comparable = lock.model === ledger.model.id;
  const changes = comparable ? all : all.filter(({ before, after }) => !before || !after);
  const notes = [
    !comparable &&
      `The model was ${code(lock.model)} in ${against}. Counts in two models don't compare, so only what came and went is listed.`,
    lock.host !== config.host &&
      `The host was ${code(lock.host)} in ${against}, and is ${code(config.host)} now.`,
  ].filter((note) => note !== false);

  const rows = changes.slice(0, MOST.rows).map(changeRow);
  const rest = changes.slice(MOST.rows);
  if (rest.length > 0) rows.push([plural(rest.length, 'more item'), '', '', '', signed(sum(rest))]);
  const overhead = { before: overheadOf(lock), after: ledger.tally.overhead.tokens };
  if (comparable && overhead.before !== overhead.after) {
    const { before, after } = overhead;
    const what = after > before ? 'grew' : 'shrank';
    rows.push(['Overhead', what, whole(before), whole(after), signed(after - before)]);
  }
  if (rows.length === 0)
    return [...notes, `No item ${comparable ? 'differs' : 'came or went'} against ${against}.`];
  const header = ['Item', 'Change', 'Before', 'After', 'Tokens a turn'];
  return [...notes, `Against ${against}:`, table(header, ':--|:--|--:|--:|--:', rows)];
}

const isOnFloor = (row: LockRow | undefined): boolean => row?.slice !== 'servers';
const sum = (changes: Change[]): number => changes.reduce((total, c) => total + c.growth, 0);

function overheadOf({ floor, items }: Lock): number {
  return [...items.values()].filter(isOnFloor).reduce((left, row) => left - row.resident, floor);
}

function changeRow({ id, before, after, growth }: Change): string[] {
  const what = [
    !before ? 'came' : !after ? 'went' : growth > 0 ? 'grew' : growth < 0 && 'shrank',
    after && after.load !== (before?.load ?? 'always') && `${before ? 'now ' : ''}${after.load}`,
    !isOnFloor(after ?? before) && 'beside the floor',
  ];
  const counts = [before, after].map((row) => (row ? whole(row.resident) : ''));
  return [code(id), what.filter(Boolean).join(', '), ...counts, signed(growth)];
}

function errorBlock(outcome: Outcome): string[] {
  const errors = forgeDiagnostics(outcome).filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return [];
  // An indented block has no fence that a line could close.
  const lines = diagnosticRows(errors.slice(0, MOST.errors)).map(
    (line) => `    ${shortened(line, MOST.errorLength)}`,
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

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length / 2)}…${text.slice(-length / 2)}` : text;
}

/** As code, since GitHub makes mentions and links even of text with backslash escapes. */
function code(name: string): string {
  const text = shortened(plainLine(String(name)), MOST.nameLength);
  if (/^[^`|]+$/.test(text)) return `\`${text}\``;
  return `<code>${text.replace(/[!-/:-@[-`{-~]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</code>`;
}

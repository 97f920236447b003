import type { Diagnostic } from '../../core/rules/diagnose';
import { budgetRows } from '../report/budget-text';
import { forgeDiagnostics } from './outcome';
import type { Outcome } from './outcome';
import { changeRows } from './text';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/**
 * GitHub Actions workflow commands. The runner obeys `##[command]` anywhere in a plain line, so
 * that is broken up where a surface's name has it.
 */
export function checkGithub(outcome: Outcome): string {
  const { project, verdict } = outcome;
  const [title = '', ...budgets] = outcome.commit ? changeRows(outcome) : budgetRows(project);
  return [
    ...forgeDiagnostics(outcome).map(annotation),
    `::group::${escapeData(title)}`,
    ...budgets.map((line) => line.replaceAll('##[', '## [')),
    '::endgroup::',
    verdict,
  ].join('\n');
}

function annotation({ severity, code, file, range: { start, end }, message }: Diagnostic): string {
  // GitHub takes columns only within one line, and its end is inclusive.
  const columns = start.line === end.line && {
    col: start.character + 1,
    endColumn: Math.max(end.character, start.character + 1),
  };
  const properties = { title: code, file, line: start.line + 1, endLine: end.line + 1, ...columns };
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${escapeProperty(String(value))}`,
  );
  return `::${COMMANDS[severity]} ${pairs.join(',')}::${escapeData(message)}`;
}

import type { Diagnostic } from '../../core/rules/diagnose';
import { gateRows } from '../report-text';
import { forgeDiagnostics } from './outcome';
import type { Outcome } from './outcome';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/**
 * GitHub Actions workflow commands. Users' text appears only inside one, since the runner obeys
 * `##[command]` anywhere in a plain line.
 */
export function checkGithub(outcome: Outcome): string {
  const { project, gates, verdict } = outcome;
  const [title = '', ...budgets] = gateRows(gates, project.config.model);
  return [
    ...forgeDiagnostics(outcome).map(annotation),
    `::group::${escapeData(title)}`,
    ...budgets,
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

import { diagnosticRows, gateRows } from '../report-text';
import type { Outcome } from './outcome';

export function checkText({ project, diagnostics, gates, verdict }: Outcome): string {
  const budgets = gateRows(gates, project.config.model);
  return [...diagnosticRows(diagnostics), ...budgets, verdict].join('\n');
}

import { standingsOf } from '../../core/views/surfaces/budgets';
import { budgetRows, diagnosticRows } from '../report/budget-text';
import type { Outcome } from './outcome';

export function checkText({ project, diagnostics, verdict }: Outcome): string {
  const budgets = budgetRows(standingsOf(project), project);
  return [...diagnosticRows(diagnostics), ...budgets, verdict].join('\n');
}

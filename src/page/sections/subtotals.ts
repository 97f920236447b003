import type { Subtotals } from '../../core/views/page/types';
import { card, el } from '../dom';
import type { Child } from '../dom';

export function drawSubtotals(tables: Subtotals[]): Child {
  if (tables.length === 0) return undefined;
  const cards = tables.map(({ title, lead, lines }) => {
    const rows = lines.map(({ label, note, figure }) =>
      el(
        'tr',
        '',
        el('td', '', label, ' ', el('span', 'muted where', note)),
        el('td', 'number', figure),
      ),
    );
    return card(title, lead, el('div', 'scrolling', el('table', '', el('tbody', '', ...rows))));
  });
  return el('div', 'columns', ...cards);
}

import type { Saving } from '../../core/views/page/types';
import { card, control, el, placed } from '../dom';
import type { Child } from '../dom';

export function drawSavings(savings: Saving[] | undefined): Child {
  if (!savings) return undefined;
  const [best] = savings;
  const title = 'What would save most';
  if (!best) return card(title, 'No single deferral or move would lower the floor.');
  const rows = savings.map(({ id, title, net, figure, share, note, link }) =>
    el(
      'li',
      '',
      el('div', '', control(id, link, '', title), el('p', 'muted', note)),
      el(
        'div',
        'amount',
        el('p', '', el('strong', '', figure), el('span', 'muted', ` ${share}`)),
        el('div', 'meter', placed(el('span', 'saved'), { width: net / best.net })),
      ),
    ),
  );
  return card(
    title,
    'Net tokens off every turn, for each change on its own.',
    el('ol', 'savings', ...rows),
  );
}

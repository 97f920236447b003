import type { SurfaceLine } from '../../core/views/page/types';
import { card, el, placed, SIGNS } from '../dom';
import type { Child } from '../dom';

const MOST_ROWS = 8;

interface Choice {
  surfaces: SurfaceLine[];
  chosen: string | undefined;
}

/** The largest surfaces side by side, and a picker for the rest. */
export function drawSurfaces({ surfaces, chosen }: Choice, choose: (id: string) => void): Child {
  if (surfaces.length < 2) return undefined;
  const longest = Math.max(1, surfaces[0]?.tokens ?? 0);
  const shown = surfaces.filter(
    ({ id, budget }, at) => at < MOST_ROWS || id === chosen || budget?.verdict === 'exceeded',
  );
  const rows = shown.map(({ id, title, tokens, figure, holds, budget }) => {
    const button = el('button', 'go', title);
    button.dataset.key = id;
    button.ariaPressed = String(id === chosen);
    button.addEventListener('click', () => choose(id));
    return el(
      'tr',
      id === chosen ? 'chosen' : '',
      el('td', '', button, ' ', el('span', 'muted where', holds)),
      el(
        'td',
        `wide ${budget?.verdict ?? ''}`,
        budget && `${SIGNS[budget.verdict]} ${budget.text}`,
      ),
      el(
        'td',
        'wide',
        el('div', 'meter', placed(el('span', 'tools'), { width: tokens / longest })),
      ),
      el('td', 'number', figure),
    );
  });
  return card(
    'Floors',
    'Each is sent by itself, on every turn. Choose one to see what is in it.',
    el('table', 'surfaces', el('tbody', '', ...rows)),
    shown.length < surfaces.length && picker({ surfaces, chosen }, choose),
  );
}

function picker({ surfaces, chosen }: Choice, choose: (id: string) => void): HTMLElement {
  const options = surfaces.map(
    ({ id, title, figure }) => new Option(`${title}: ${figure}`, id, false, id === chosen),
  );
  const select = el('select', '', ...options);
  select.dataset.key = 'picker';
  select.addEventListener('change', () => choose(select.value));
  return el('label', 'muted', `All ${surfaces.length.toLocaleString('en-US')}: `, select);
}

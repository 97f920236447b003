import { h } from 'preact';
import type { PageData } from '../../core/views/page/types';
import { card, el, meter, nameCell } from '../dom';
import type { Child } from '../dom';

const MOST_ROWS = 8;

const FLOORS = {
  title: 'Floors',
  lead: 'A floor is the tokens that one agent, server or plugin sends on every turn. Choose one to see what is in it.',
};

export function drawSurfaces(
  { surfaces, scopes }: PageData,
  chosen: string | undefined,
  choose: (id: string) => void,
): Child {
  if (surfaces.length + scopes.lines.length < 2) return undefined;
  return [{ ...FLOORS, lines: surfaces }, scopes].map((list) => drawList(list, chosen, choose));
}

/** The largest side by side, and a picker for the rest. */
function drawList(
  { title: heading, lead, lines: surfaces }: PageData['scopes'],
  chosen: string | undefined,
  choose: (id: string) => void,
): Child {
  if (surfaces.length === 0) return undefined;
  const longest = Math.max(1, surfaces[0]?.tokens ?? 0);
  const shown = surfaces.filter(
    ({ id, budget }, at) => at < MOST_ROWS || id === chosen || budget?.verdict === 'exceeded',
  );
  const rows = shown.map(({ id, title, tokens, figure, holds, budget }) => {
    const pressed = { 'data-key': id, 'aria-pressed': id === chosen };
    const button = h('button', { ...pressed, class: 'go', onClick: () => choose(id) }, title);
    return h(
      'tr',
      { key: id, class: id === chosen ? 'chosen' : '' },
      nameCell(button, holds),
      el('td', `wide ${budget?.verdict ?? ''}`, budget?.text),
      el('td', 'wide', meter({ group: 'tools', fraction: tokens / longest })),
      el('td', 'number', figure),
    );
  });
  const options = surfaces.map(({ id, title, figure }) =>
    h('option', { value: id }, `${title}: ${figure}`),
  );
  const onChange = ({ target }: Event): void => choose((target as HTMLSelectElement).value);
  const select = h('select', { value: chosen, onChange }, options);
  const picker = el('label', 'muted', `All ${surfaces.length.toLocaleString('en-US')}: `, select);
  return card(
    heading,
    lead,
    el('table', 'surfaces', el('tbody', '', ...rows)),
    shown.length < surfaces.length && picker,
  );
}

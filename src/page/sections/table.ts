import { h } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Row } from '../../core/views/page/types';
import { card, control, el, groupLabel, nameCell } from '../dom';
import type { Child } from '../dom';

const ROWS = { first: 15, more: 100 };
/** Each with its class. */
const COLUMNS = { Item: '', Kind: 'wide', Usage: 'wide', Tokens: 'number', Share: 'number' };
const FILTER = 'Filter by name, file or kind';

/** Every item on the floor, a few at first. */
export function ItemTable({ rows }: { rows: Row[] }): Child {
  const [{ filter, limit }, setView] = useState({ filter: '', limit: ROWS.first });
  // "Show more" hands the focus to the first row that it adds.
  useLayoutEffect(() => {
    document.querySelectorAll<HTMLElement>('.items [data-key]')[limit - ROWS.more]?.focus();
  }, [limit]);
  if (rows.length === 0) return undefined;
  const wanted = filter.trim().toLowerCase();
  const found = rows.filter(({ name, where, group, kind }) =>
    `${name} ${where} ${group} ${kind}`.toLowerCase().includes(wanted),
  );
  const shown = found.slice(0, limit);
  const count = [shown, found].map(({ length }) => length.toLocaleString('en-US')).join(' of ');
  const onInput = ({ target }: Event): void =>
    setView({ filter: (target as HTMLInputElement).value, limit: ROWS.first });
  const onClick = (): void => setView({ filter, limit: limit + ROWS.more });
  const more = shown.length < found.length && h('button', { class: 'more', onClick }, 'Show more');
  return card(
    'Items',
    'Largest first.',
    h('input', {
      type: 'search',
      placeholder: FILTER,
      'aria-label': FILTER,
      value: filter,
      onInput,
    }),
    drawRows(shown),
    el('div', 'gate', h('p', { class: 'muted', role: 'status' }, count), more),
  );
}

function drawRows(rows: Row[]): Child {
  const head = Object.entries(COLUMNS).map(([title, className]) => el('th', className, title));
  const lines = rows.map(({ id, name, group, kind, figure, share, frequency, where, link }) =>
    h(
      'tr',
      { key: id },
      nameCell(control(id, link, { children: name }), where),
      el('td', 'wide', ...groupLabel({ group, kind })),
      el('td', 'wide muted', frequency),
      el('td', 'number', figure),
      el('td', 'number muted', share),
    ),
  );
  return el(
    'table',
    'items',
    el('thead', '', el('tr', 'muted', ...head)),
    el('tbody', '', ...lines),
  );
}

import type { PageData, Summary } from '../../core/views/page/types';
import { control, el, placed } from '../dom';
import type { Child } from '../dom';

const SIGNS = { pass: '✓', exceeded: '▲', stale: '▼' };

type Head = Pick<PageData, 'project' | 'subtitle' | 'alerts' | 'summary'>;

export function drawHead({ project, subtitle, alerts, summary }: Head): HTMLElement {
  const alertRows = alerts.map(({ text, link }) => el('li', '', control(text, link, '', text)));
  return el(
    'header',
    '',
    el('p', 'eyebrow', 'Footprint Lens'),
    el('div', 'title', el('h1', '', project), el('p', 'muted', subtitle)),
    alerts.length > 0 && el('ul', 'alerts', ...alertRows),
    summary ? stats(summary) : nothingFound(),
  );
}

function nothingFound(): HTMLElement {
  return el(
    'section',
    'card empty',
    el('h2', '', 'Nothing is sent on every turn'),
    el('p', 'muted', 'No tools, skills, agents, instruction files or memory were found.'),
    el(
      'p',
      'muted',
      'To count ignored files, tests or examples, list them under "include" in footprint.json.',
    ),
  );
}

function stat(title: string, ...children: Child[]): HTMLElement {
  return el('section', 'card stat', el('h2', 'eyebrow', title), ...children);
}

function stats({ floor, onHost, window, money, budgets, budgetNote }: Summary): HTMLElement {
  const big = (text: string): HTMLElement => el('p', 'big', text);
  const small = (text: string): HTMLElement => el('p', 'muted', text);
  const segments = window?.parts.map(({ group, fraction }) =>
    placed(el('span', group), { width: fraction }),
  );
  const gates = budgets.map(({ name, figures, verdict, text }) =>
    el(
      'p',
      'gate',
      el('span', '', `${name} `, el('span', 'muted', figures)),
      el('span', verdict, `${SIGNS[verdict]} ${text}`),
    ),
  );
  return el(
    'div',
    'stats',
    stat('Floor', big(floor), small('tokens on every turn'), onHost && small(onHost)),
    window &&
      stat(
        'Context window',
        big(window.share),
        el('div', 'meter', ...(segments ?? [])),
        small(`of ${window.size} tokens`),
      ),
    money &&
      stat(
        '1,000 turns',
        big(money.uncached),
        small('estimated, uncached'),
        money.cached && small(`${money.cached} cached`),
      ),
    stat('Budgets', ...gates, budgetNote && small(budgetNote)),
  );
}

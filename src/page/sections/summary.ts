import type { PageData, SurfacePage } from '../../core/views/page/types';
import { control, el, placed, SIGNS } from '../dom';
import type { Child } from '../dom';

type Head = Pick<PageData, 'project' | 'alerts'> & { isEmpty: boolean };
type Overview = Pick<SurfacePage, 'title' | 'subtitle' | 'summary'>;

export function drawHead({ project, alerts, isEmpty }: Head): HTMLElement {
  const alertRows = alerts.map(({ text, link }) => el('li', '', control(text, link, '', text)));
  return el(
    'header',
    '',
    el('p', 'eyebrow', 'Footprint Lens'),
    el('div', 'title', el('h1', '', project)),
    alerts.length > 0 && el('ul', 'alerts', ...alertRows),
    isEmpty && nothingFound(),
  );
}

export function drawOverview(overview: Overview | undefined): Child {
  if (!overview) return undefined;
  const { title, subtitle, summary } = overview;
  const heading = el('div', 'title surface', el('h2', '', title), el('p', 'muted', subtitle));
  return el('header', '', heading, stats(summary));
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

function stats({ floor, window, money, budget, budgetNote }: Overview['summary']): HTMLElement {
  const big = (text: string): HTMLElement => el('p', 'big', text);
  const small = (text: string): HTMLElement => el('p', 'muted', text);
  const segments = window?.parts.map(({ group, fraction }) =>
    placed(el('span', group), { width: fraction }),
  );
  const verdict = budget && el('p', budget.verdict, `${SIGNS[budget.verdict]} ${budget.text}`);
  return el(
    'div',
    'stats',
    stat('Floor', big(floor), small('tokens on every turn')),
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
        small('estimated, without the prompt cache'),
        money.cached && small(`${money.cached} with it`),
      ),
    stat('Budget', verdict, budgetNote && small(budgetNote)),
  );
}

import type { PageData, SurfacePage } from '../../core/views/page/types';
import { control, el, meter } from '../dom';
import type { Child } from '../dom';

const big = (text: string): Child => el('p', 'big', text);
const small = (text: string): Child => el('p', 'muted', text);

export function drawHead({ project, alerts, pages }: PageData): Child {
  const alertRows = alerts.map(({ text, link }) =>
    el('li', '', control(text, link, { children: text })),
  );
  return el(
    'header',
    '',
    el('p', 'eyebrow muted', 'Footprint Lens'),
    el('div', 'title', el('h1', '', project)),
    alerts.length > 0 && el('ul', 'alerts', ...alertRows),
    pages.length === 0 && nothingFound(),
  );
}

function nothingFound(): Child {
  return el(
    'section',
    'card empty',
    el('h2', '', 'Nothing is sent on every turn'),
    small('No tools, skills, agents, instruction files or memory were found.'),
    small(
      'To count ignored files, tests or examples, list them under "include" in footprint.json.',
    ),
  );
}

export function drawOverview({ title, subtitle, summary, parts }: SurfacePage): Child {
  const { floor, total, window, uncached, cached, budget } = summary;
  const stats = [
    stat('Floor', big(floor), small(`tokens on every turn${total ? ', from this project' : ''}`)),
    total &&
      stat(
        'Before you type',
        big(total),
        small("with the coding agent's own prompt and tools, and your own files"),
      ),
    window &&
      stat(
        'Context window',
        big(window.share),
        meter(...parts.map(({ group, tokens }) => ({ group, fraction: tokens / window.size }))),
        small(`of ${window.figure} tokens`),
      ),
    uncached &&
      stat(
        'Cost of 1,000 turns',
        big(uncached),
        small('estimated, without the prompt cache'),
        cached && small(`${cached} with it`),
      ),
    stat('Budget', el('p', budget.verdict, budget.text)),
  ];
  const heading = el('div', 'title surface', el('h2', '', title), small(subtitle));
  return el('header', '', heading, el('div', 'stats', ...stats));
}

function stat(title: string, ...children: Child[]): Child {
  return el('section', 'card stat', el('h2', 'eyebrow muted', title), ...children);
}

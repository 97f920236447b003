import { h, render } from 'preact';
import type { PageData, SurfacePage } from '../core/views/page/types';
import { el } from './dom';
import type { Child } from './dom';
import { editor } from './editor';
import { keepingFocus } from './focus';
import { drawMemory } from './sections/memory';
import { drawSavings } from './sections/savings';
import { drawScatter } from './sections/scatter';
import { drawSubtotals } from './sections/subtotals';
import { drawHead, drawOverview } from './sections/summary';
import { drawSurfaces } from './sections/surfaces';
import { ItemTable } from './sections/table';
import { drawTreemaps } from './sections/treemap';
import './styles/theme.css';
import './styles/layout.css';
import './styles/charts.css';

/** The card's padding and border, which the treemap does not get of the page's width. */
const INSET = 66;

const main = document.createElement('main');
let data = JSON.parse(document.getElementById('data')?.textContent ?? 'null') as PageData | null;
let chosen: string | undefined;

function drawPage(data: PageData): Child {
  const page = data.pages.find(({ id }) => id === chosen) ?? data.pages[0];
  return [
    drawHead(data),
    drawSurfaces(data, page?.id, choose),
    page && drawSurface(page),
    drawMemory(data),
    page && el('footer', 'muted', ...page.notes.map((note) => el('p', '', note))),
  ];
}

function drawSurface(page: SurfacePage): Child {
  return [
    drawOverview(page),
    drawTreemaps(page, Math.max(100, main.clientWidth - INSET)),
    drawSubtotals(page),
    el('div', 'columns', drawSavings(page), drawScatter(page)),
    h(ItemTable, { rows: page.rows }),
  ];
}

function choose(surface: string): void {
  chosen = surface;
  if (editor) editor.postMessage({ type: 'choose', surface });
  else show();
}

function show(): void {
  if (data) document.title = `${data.project} · Footprint report`;
  keepingFocus(() => render(data ? drawPage(data) : el('p', 'muted', 'Counting…'), main));
}

document.body.append(main);
show();
// Drawing inside the observer's own callback would resize what it observes.
new ResizeObserver(() => requestAnimationFrame(show)).observe(main);

if (editor) {
  window.addEventListener('message', (event: MessageEvent<PageData>) => {
    data = event.data;
    show();
  });
  editor.postMessage({ type: 'ready' });
}

import type { PageData, SurfacePage } from '../core/views/page/types';
import { el } from './dom';
import { editor } from './editor';
import { drawMemory } from './sections/memory';
import { drawSavings } from './sections/savings';
import { drawScatter } from './sections/scatter';
import { drawSubtotals } from './sections/subtotals';
import { drawHead, drawOverview } from './sections/summary';
import { drawSurfaces } from './sections/surfaces';
import { ItemTable } from './sections/table';
import { drawTreemap } from './sections/treemap';
import { Slot } from './slot';
import './styles/theme.css';
import './styles/layout.css';
import './styles/charts.css';

const head = new Slot(drawHead);
const surfaces = new Slot((choice: Parameters<typeof drawSurfaces>[0]) =>
  drawSurfaces(choice, choose),
);
const overview = new Slot(drawOverview);
const treemap = new Slot(drawTreemap);
const subtotals = new Slot(drawSubtotals);
const savings = new Slot(drawSavings);
const scatter = new Slot(drawScatter);
const memory = new Slot(drawMemory);
const table = new ItemTable();
const notes = new Slot((lines: string[]) =>
  el('footer', 'muted', ...lines.map((line) => el('p', '', line))),
);
const waiting = el('p', 'muted', 'Counting…');
const main = el('main', '', waiting);

/** The card's padding and border, which the treemap does not get of the page's width. */
const INSET = 66;
let data = JSON.parse(document.getElementById('data')?.textContent ?? 'null') as PageData | null;
let chosen: string | undefined;

function chosenPage(): SurfacePage | undefined {
  return data?.pages.find(({ id }) => id === chosen) ?? data?.pages[0];
}

function choose(surface: string): void {
  chosen = surface;
  if (editor) editor.postMessage({ type: 'choose', surface });
  else show();
}

function showTreemap(): void {
  const parts = chosenPage()?.parts ?? [];
  treemap.show({ parts, width: Math.max(100, main.clientWidth - INSET) });
}

function show(): void {
  if (!data) return;
  if (waiting.isConnected) {
    const columns = { element: el('div', 'columns', savings.element, scatter.element) };
    const sections = [head, surfaces, overview, treemap, subtotals, columns, table, memory, notes];
    main.replaceChildren(...sections.map(({ element }) => element));
  }
  const { project, alerts } = data;
  const page = chosenPage();
  document.title = `${project} · Footprint report`;
  head.show({ project, alerts, isEmpty: !page });
  surfaces.show({ surfaces: data.surfaces, chosen: page?.id });
  overview.show(page && { title: page.title, subtitle: page.subtitle, summary: page.summary });
  showTreemap();
  subtotals.show(page?.subtotals ?? []);
  savings.show(page?.rows.length ? { surface: page.id, savings: page.savings } : undefined);
  scatter.show(page?.scatter);
  table.show(page?.rows ?? []);
  memory.show(data.memory);
  notes.show(page?.notes ?? []);
}

document.body.append(main);
show();
// Drawing inside the observer's own callback would resize what it observes.
new ResizeObserver(() => requestAnimationFrame(showTreemap)).observe(main);

if (editor) {
  window.addEventListener('message', (event: MessageEvent<PageData>) => {
    data = event.data;
    show();
  });
  editor.postMessage({ type: 'ready' });
}

import type { PageData } from '../core/views/page/types';
import { el } from './dom';
import { editor } from './editor';
import { drawMemory } from './sections/memory';
import { drawSavings } from './sections/savings';
import { drawScatter } from './sections/scatter';
import { drawHead } from './sections/summary';
import { ItemTable } from './sections/table';
import { drawTreemap } from './sections/treemap';
import { Slot } from './slot';
import './styles/theme.css';
import './styles/layout.css';
import './styles/charts.css';

const head = new Slot(drawHead);
const treemap = new Slot(drawTreemap);
const savings = new Slot(drawSavings);
const scatter = new Slot(drawScatter);
const memory = new Slot(drawMemory);
const table = new ItemTable();
const notes = new Slot((lines: string[]) => el('footer', 'muted', lines.join(' ')));
const waiting = el('p', 'muted', 'Counting…');
const main = el('main', '', waiting);

/** The card's padding and border, which the treemap does not get of the page's width. */
const INSET = 66;
let data = JSON.parse(document.getElementById('data')?.textContent ?? 'null') as PageData | null;

function showTreemap(): void {
  if (data) treemap.show({ parts: data.parts, width: Math.max(100, main.clientWidth - INSET) });
}

function show(): void {
  if (!data) return;
  if (waiting.isConnected) {
    const columns = el('div', 'columns', savings.element, scatter.element);
    main.replaceChildren(
      head.element,
      treemap.element,
      columns,
      memory.element,
      table.element,
      notes.element,
    );
  }
  const { project, subtitle, alerts, summary } = data;
  document.title = `${project} · Footprint report`;
  head.show({ project, subtitle, alerts, summary });
  showTreemap();
  savings.show(data.rows.length > 0 ? data.savings : undefined);
  scatter.show(data.scatter);
  memory.show(data.memory);
  table.show(data.rows);
  notes.show(data.notes);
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

import { setTimeout as pause } from 'node:timers/promises';
import { editing, Editor } from './editor';
import { median, ratio, rounded } from './figures';
import type { Row } from './figures';
import { markdownItems, plainCode, workspaceOf, write } from './inputs';

const ITEMS = 10_000;
const EDITS = 10_000;
const SWITCHED = 4000;
const EVENTS_IN_A_BURST = 500;
const BURST_GAP_MS = 75;

export const memory: Row = async ({ tools }) => {
  const empty = await Editor.start(workspaceOf(plainCode(2000)));
  await empty.untilRefresh();
  if (await empty.status()) throw new Error('The workspace with no items has a floor.');
  const idle = empty.residentMb();
  await empty.stop();

  const root = workspaceOf({ 'tools.json': tools, ...markdownItems(ITEMS) });
  const editor = await editing(root, 'tools.json');
  const samples = [editor.residentMb()];
  for (let edit = 1; edit <= EDITS; edit++) {
    await editor.keystroke();
    if (edit % 100 > 0) continue;
    // A typist pauses, and the server then refreshes its diagnostics.
    if (edit % 1000 === 0) await pause(2000);
    samples.push(editor.residentMb());
  }
  await editor.stop();
  const [early, late] = [median(samples.slice(10, 30)), median(samples.slice(-20))];
  return [
    { what: 'Server memory, 2,000 source files and no items', value: idle, unit: 'MB', atMost: 90 },
    {
      what: 'Server memory at 10,000 items, the most over 10,000 edits',
      value: Math.max(...samples),
      unit: 'MB',
      atMost: 300,
      detail: `${rounded(samples[0] ?? NaN)} MB after the scan`,
    },
    {
      what: 'The last 2,000 of those edits, to edits 1,000 to 3,000',
      value: late / early,
      unit: '×',
      atMost: 1.1,
      detail: `${rounded(late)} MB against ${rounded(early)} MB`,
    },
  ];
};

export const scan: Row = async ({ tools }) => {
  const root = workspaceOf({ 'tools.json': tools, ...markdownItems(ITEMS) });
  const started = performance.now();
  const editor = await Editor.start(root);
  await editor.open('tools.json');
  if ((await editor.lenses()).length === 0) throw new Error('The open file got no lenses.');
  const answered = performance.now() - started;
  const keystrokes: number[] = [];
  for (let scanning = true; scanning; await pause(50)) {
    const { ms, shown } = await editor.keystroke();
    scanning = shown.includes('…');
    keystrokes.push(ms);
  }
  const scanned = performance.now() - started;
  await editor.untilRefresh();
  await editor.stop();
  return [
    ratio("An open file's first lenses, to the first scan of 10,000 items", answered, scanned, 0.5),
    {
      what: 'Keystroke during that scan',
      value: median(keystrokes),
      unit: 'ms',
      detail: `progress was ${editor.heard.progress > 0 ? 'shown' : 'not shown'}`,
    },
  ];
};

export const branch: Row = async ({ tools }) => {
  const root = workspaceOf({ 'tools.json': tools, ...markdownItems(ITEMS) });
  const editor = await editing(root, 'tools.json');
  // The host's floor, since that of the tools file doesn't move.
  const floor = async (): Promise<unknown> =>
    (await editor.status('.claude/agents/item-2.md'))?.tooltip;
  const before = await floor();
  const other = markdownItems(SWITCHED, 2);
  write(root, other);
  const { refreshes } = editor.heard;

  const started = performance.now();
  for (const files = Object.keys(other); files.length > 0; await pause(BURST_GAP_MS)) {
    await editor.changedOnDisk(files.splice(0, EVENTS_IN_A_BURST));
  }
  await editor.untilRefresh(refreshes + 1);
  const detail = `after ${rounded(performance.now() - started)} ms`;
  await pause(2000);
  if ((await floor()) === before) throw new Error('The floor did not move.');
  await editor.stop();
  const value = editor.heard.refreshes - refreshes;
  return [{ what: 'Refreshes for a switch of 4,000 files', value, unit: '', atMost: 1, detail }];
};

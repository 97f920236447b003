import { applyEdits, findNodeAtLocation, format, getNodeValue, parseTree } from 'jsonc-parser';
import type { Node } from 'jsonc-parser';
import { compareText } from '../base/text/format';
import { Source } from '../base/text/source';
import { isRecord, recordOf } from '../base/text/values';
import { withJsonValue } from '../syntax/json-edit';
import { BUDGET_NAMES } from './config';
import type { Budgets } from './config';

// Git joins changes to lines that touch into one conflict. So each surface's numbers get lines of
// their own, between an opening and a closing line that no pin changes.

const SURFACES = ['budgets', 'surfaces'];

function surfacesIn(text: string): Node {
  return findNodeAtLocation(parseTree(text) as Node, SURFACES) as Node;
}

/** Budgets that are there already change in place, so that comments beside them stay. */
export function withBudgets(config: string, budgets: Map<string, Budgets>): string {
  let text = config;
  for (const name of BUDGET_NAMES) text = withJsonValue(text, ['budgets', name], undefined);
  const node = surfacesIn(text) as Node | undefined;
  const written = recordOf(node && getNodeValue(node));
  const sorted = [...budgets].sort(([a], [b]) => compareText(a, b));
  // A project's only budget has no neighbour, so it can be a plain number.
  const values = sorted.map(([id, parts]) => {
    const isShort = budgets.size === 1 && Object.keys(parts).join() === 'floor';
    return [id, isShort && !isRecord(written[id]) ? parts.floor : parts] as const;
  });
  if (!node?.children?.length)
    return laidOut(withJsonValue(text, SURFACES, Object.fromEntries(values) as Budgets));

  text = laidOut(text);
  for (const [id, value] of values) {
    const was = written[id];
    if (was === undefined) text = withNewKey(text, id);
    if (!isRecord(was)) {
      if (value !== was) text = withJsonValue(text, [...SURFACES, id], value);
      continue;
    }
    for (const [name, tokens] of Object.entries(value ?? {}))
      if (tokens !== was[name]) text = withJsonValue(text, [...SURFACES, id, name], tokens);
  }
  for (const id of Object.keys(written))
    if (!budgets.has(id)) text = withJsonValue(text, [...SURFACES, id], undefined);
  return laidOut(text);
}

/** In the order of the ids, but never last: the comma that this takes would touch a number's line. */
function withNewKey(text: string, id: string): string {
  const surfaces = surfacesIn(text);
  const { children: entries = [] } = surfaces;
  const next = entries.findIndex(
    (entry) => compareText(String(entry.children?.[0]?.value), id) > 0,
  );
  const previous = entries[(next < 0 ? entries.length - 1 : next) - 1];
  const from = previous ? previous.offset + previous.length : surfaces.offset;
  const at = text.indexOf('\n', from) + 1;
  const line = `${JSON.stringify(id)}: 0,${new Source('', text).eol}`;
  return text.slice(0, at) + line + text.slice(at);
}

/** One key a line, in the file's own indentation. Only what shares a line with the budgets moves. */
function laidOut(text: string): string {
  const startsLine = ({ offset }: Node): boolean =>
    text.slice(text.lastIndexOf('\n', offset) + 1, offset).trim() === '';
  let node = surfacesIn(text);
  while (node.parent && !startsLine(node)) node = node.parent;
  const { offset, length } = node;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const insertSpaces = !indent.includes('\t');
  const edits = format(text, { offset, length }, { insertSpaces, tabSize: indent.length });
  const inside = edits.filter((edit) => edit.offset > offset && edit.offset < offset + length);
  return applyEdits(text, inside);
}

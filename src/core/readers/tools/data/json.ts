import { lineIndent, ownIndent } from '../../../base/text/line-edits';
import { anyWithin, container, member, type Data } from './data';
import { looseTokens } from './json-loose-tokens';
import { LooseTree } from './json-loose-tree';
import { StrictJson } from './json-strict';
import { bodyOf, isTool } from './shapes';
import type { Parse } from './syntax';
import type { Unchanged } from './unchanged';

/** How many times over a broken file may be scanned in search of its intact tools. */
const SEARCH_PASSES = 12;

/**
 * A broken file is read in two steps. Tools that parse by themselves are taken as they are, so no
 * error elsewhere can change them; the text between them is then read as well as it can be.
 */
export function parseJson(text: string, unchanged: Unchanged): Parse {
  const strict = new StrictJson(text, unchanged);
  const result = strict.read(0, true);
  if ('kind' in result) return { root: { ...container('list', 0), children: [result] } };
  const intact = intactTools(text, strict);
  const tree = new LooseTree();
  for (const token of looseTokens(text, intact)) tree.add(token);
  return { root: tree.finish(), fault: result, intact };
}

function intactTools(text: string, strict: StrictJson): Data[] {
  const tools: Data[] = [];
  const objectStart = /\{(?=\s*["/])/g;
  let allowance = text.length * SEARCH_PASSES;
  for (let match; allowance > 0 && (match = objectStart.exec(text));) {
    const node = strict.read(match.index, false);
    allowance -= strict.position - match.index;
    if (!('kind' in node) || !isTool(node) || borrowsBrace(text, node)) continue;
    tools.push(node);
    objectStart.lastIndex = node.end;
  }
  return tools;
}

const swallowing = new WeakMap<Data[], boolean>();

/** A brace too few or too many can leave a tool that parses, but ends in the wrong place. */
function borrowsBrace(text: string, tool: Data): boolean {
  const closes = ownIndent(text, tool.end - 1);
  if (closes !== undefined && closes !== lineIndent(text, tool.start)) return true;
  const body = bodyOf(tool);
  const before = text.slice(Math.max(tool.start - 80, 0), tool.start);
  if (!member(body, 'name') && !before.trimEnd().endsWith(':')) return true;
  const swallows = swallowing.get(body.children) ?? anyWithin(body, isTool);
  swallowing.set(body.children, swallows);
  return swallows;
}

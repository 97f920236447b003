import { MCP_SWITCH_KEY } from '../../../../tools/switches';
import { itemNamed } from '../find/found';
import type { Found } from '../find/found';
import type { Node } from '../syntax/node';
import type { ItemEdits } from './items';
import { switchKey, usesMeta } from './switch';

/** The quote that the code at a node uses, or else the file. */
export function quoteAt(node: Node): string {
  const [inNode, inFile] = [node.text, node.fileText].map((text) => /[=:(] ?(["'])\w/.exec(text));
  return (inNode ?? inFile)?.[1] ?? '"';
}

/** Sets a key of a dict, or a keyword of a call or of a bare decorator. */
export function setItem(edits: ItemEdits, holder: Node, key: string, value: string): void {
  const present = itemNamed(holder, key)?.child('value');
  const [args, quote] = [holder.child('arguments'), quoteAt(holder)];
  if (present) edits.replace(present, value);
  else if (args) edits.add(args, `${key}=${value}`);
  else if (holder.type === 'dictionary') edits.add(holder, `${quote}${key}${quote}: ${value}`);
  else edits.replace({ start: holder.end, end: holder.end }, `(${key}=${value})`);
}

export function turnOn(edits: ItemEdits, tool: Found): void {
  const key = switchKey(tool);
  if (!usesMeta(tool)) return setItem(edits, tool.written, key, 'True');
  const meta = itemNamed(tool.written, key)?.child('value');
  if (meta?.type === 'dictionary') return setItem(edits, meta, MCP_SWITCH_KEY, 'False');
  const quote = quoteAt(tool.written);
  const operand = /^(identifier|attribute|call|subscript)$/.test(meta?.type ?? '');
  const kept = meta && meta.type !== 'none' ? `**${operand ? meta.text : `(${meta.text})`}, ` : '';
  setItem(edits, tool.written, key, `{${kept}${quote}${MCP_SWITCH_KEY}${quote}: False}`);
}

/** Does nothing where the switch is not written in the tool's own options. */
export function turnOff(edits: ItemEdits, tool: Found): void {
  const item = itemNamed(tool.written, switchKey(tool));
  const meta = usesMeta(tool) ? item?.child('value') : undefined;
  if (!item || !meta) return item && edits.remove(item);
  const flag = meta.type === 'dictionary' ? itemNamed(meta, MCP_SWITCH_KEY) : undefined;
  if (!flag) return;
  const [other, third] = meta.children.filter((each) => each !== flag);
  const spread = other?.type === 'dictionary_splat' && !third ? other.children[0] : undefined;
  if (spread) edits.replace(meta, spread.text);
  else edits.remove(other ? flag : item);
}

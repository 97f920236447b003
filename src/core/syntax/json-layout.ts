import type { Node } from 'jsonc-parser';
import type { Json } from '../base/entries';
import { lineIndent, ownIndent } from '../base/text/line-edits';
import { Source } from '../base/text/source';

/** How the JSON around a new value is written. */
export interface Layout {
  eol: string;
  /** One level of indentation. */
  unit: string;
  colon: string;
  /** What follows a comma within a line. */
  gap: string;
  /** What stands inside the braces of a one-line object. */
  padding: string;
}

export function layoutAt(text: string, container: Node): Layout {
  const property = nearestProperty(container);
  const [key, value] = property?.children ?? [];
  const compact = key !== undefined && value?.offset === endOf(key) + 1;
  return {
    eol: new Source('', text).eol,
    unit: unitAt(text, container),
    colon: compact ? ':' : ': ',
    gap: compact ? '' : ' ',
    padding: compact || text[(property?.offset ?? 0) - 1] === '{' ? '' : ' ',
  };
}

/** Over several lines that continue at `indent`, or on one line where there is none. */
export function renderJson(value: Json, layout: Layout, indent?: string): string {
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const inner = indent === undefined ? undefined : indent + layout.unit;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const parts = Object.entries(value).map(([key, child]) => {
    const label = Array.isArray(value) ? '' : JSON.stringify(key) + layout.colon;
    return label + renderJson(child, layout, inner);
  });
  if (parts.length === 0) return `${open}${close}`;
  if (inner === undefined) {
    const padding = Array.isArray(value) ? '' : layout.padding;
    return open + padding + parts.join(`,${layout.gap}`) + padding + close;
  }
  const lines = parts.map((part) => layout.eol + inner + part);
  return open + lines.join(',') + layout.eol + indent + close;
}

export function endOf(node: Node): number {
  return node.offset + node.length;
}

function nearestProperty(container: Node): Node | undefined {
  const last = container.children?.at(-1);
  if (last?.type === 'object' && last.children?.[0]) return last.children[0];
  for (let node: Node | undefined = container; node; node = node.parent) {
    if (node.type === 'object' && node.children?.[0]) return node.children[0];
  }
  return undefined;
}

function unitAt(text: string, container: Node): string {
  for (let node: Node | undefined = container; node; node = node.parent) {
    const child = node.type === 'property' ? undefined : node.children?.[0];
    const inner = child && ownIndent(text, child.offset);
    const unit = inner?.slice(lineIndent(text, node.offset).length);
    if (unit) return unit;
  }
  return '  ';
}

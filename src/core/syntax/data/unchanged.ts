import { oncePer } from '../../base/cache';
import { LIMITS } from '../../base/limits';
import { container, type Data } from './tree';

const BLOCK = 1024;
const cachedHeight = oncePer(heightOf);

/** The parsed tools of a file's last text that an edit left alone, at their new offsets. */
export class Unchanged {
  private readonly nodes = new Map<number, Data>();

  /** Takes the nodes over: those behind the edit are moved in place. */
  constructor(before: string, after: string, nodes: Data[]) {
    const shift = after.length - before.length;
    const shortest = Math.min(before.length, after.length);
    const head = commonLength(shortest, (from, to) => {
      return before.slice(from, to) === after.slice(from, to);
    });
    const tail = commonLength(shortest - head, (from, to) => {
      const [start, end] = [before.length - to, before.length - from];
      return before.slice(start, end) === after.slice(start + shift, end + shift);
    });
    for (const node of nodes) {
      if (node.start >= before.length - tail) move(node, shift);
      else if (node.end > head) continue;
      this.nodes.set(node.start, node);
    }
  }

  at(offset: number, depth: number): Data | undefined {
    const node = this.nodes.get(offset);
    if (!node || depth - 1 + cachedHeight(node.children) > LIMITS.nesting) return undefined;
    const copy = container('map', node.start, node.end);
    copy.children = node.children;
    return copy;
  }
}

/** Compares in blocks first, which is many times faster than by character. */
function commonLength(limit: number, equal: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = BLOCK; step >= 1; step /= 4) {
    while (length + step <= limit && equal(length, length + step)) length += step;
  }
  return length;
}

function move(node: Data, shift: number): void {
  node.start += shift;
  node.end += shift;
  if (node.key) {
    node.key.start += shift;
    node.key.end += shift;
  }
  if (node.kind !== 'scalar') for (const child of node.children) move(child, shift);
}

/** Of a collection, by its children. */
function heightOf(children: Data[]): number {
  const inner = children.filter(({ kind }) => kind !== 'scalar');
  return 1 + inner.reduce((most, child) => Math.max(most, heightOf(child.children)), 0);
}

import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Node } from 'jsonc-parser';
import { FILE_START } from '../base/text/source';
import type { Range, Source } from '../base/text/source';

export type Locate = (path: readonly PropertyKey[], part?: 'key' | 'value') => Range;

/** Finds places in footprint.json. A path that isn't there gives the nearest that is. */
export function locator(source: Source | undefined): Locate {
  const tree = source && parseTree(source.text, [], { allowTrailingComma: true });
  return (path, part = 'value') => {
    if (!source || !tree) return FILE_START;
    let node: Node = tree;
    for (const step of path) node = findNodeAtLocation(node, [step as string | number]) ?? node;
    const key = node.parent?.type === 'property' ? node.parent.children?.[0] : undefined;
    const { offset, length } = part === 'key' && key ? key : node;
    return source.range(offset, offset + (node === tree ? 1 : length));
  };
}

import type { Json } from '../../base/entries';
import type { TextEdit } from '../../base/text/edits';
import type { Source } from '../../base/text/source';
import { dataEdits, type PathEdit } from '../../syntax/data/edits';
import type { DataSyntax } from '../../syntax/data/syntax';
import { nodeAt } from '../../syntax/data/tree';
import type { Operation } from '../../tools/facts';
import type { Site } from '../../sdks/code-value';
import type { Located } from './find';
import { writtenPath } from './written';

export function editsFor(
  source: Source,
  syntax: DataSyntax,
  operations: Operation<Located>[],
): TextEdit[] {
  // A moved value that stood on one line keeps its text. A placeholder is laid out in its place.
  const texts: string[] = [];
  const asWritten = (value: Json, from: Site | undefined): Json => {
    const text = from ? source.text.slice(from.start, from.end) : '';
    return /^\{.*\}$/.test(text) ? `footprint-moved-${texts.push(text) - 1}` : value;
  };
  const changes = operations.flatMap((operation): PathEdit | PathEdit[] => {
    if ('server' in operation) return [];
    if (operation.kind === 'add') {
      const { list, member, moved } = operation;
      if (!('literal' in member)) return [];
      const marker = moved && { [moved.key]: asWritten(moved.value, moved.from) };
      return { path: [...list.handle.path, -1], value: { ...member.literal, ...marker } };
    }
    const { node, path: outer } = operation.target.handle;
    const inner = writtenPath(node, operation.path);
    const path = [...outer, ...inner];
    if (operation.kind === 'set')
      return { path, value: asWritten(operation.value, operation.movedFrom) };
    // A merge key's flag can't be removed, only overridden.
    const isMerged = inner.length > 0 && nodeAt(node, inner)?.shared === 'alias';
    return { path, value: isMerged ? false : undefined };
  });
  return dataEdits(source, syntax.parse(source.text).root, changes, syntax).map((edit) => ({
    ...edit,
    text: edit.text.replace(/"?footprint-moved-(\d+)"?/g, (found, at) => texts[at] ?? found),
  }));
}

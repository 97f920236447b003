import type { Json } from '../../../base/entries';
import { ensure, increase } from '../../../base/maps';
import type { FileChange } from '../../../base/text/edits';
import type { Source } from '../../../base/text/source';
import { ListEdits } from '../../../syntax/list-edits';
import type { AddMember, Operation, Remove, SetValue } from '../../../tools/facts';
import type { Site } from '../../../sdks/code-value';
import { Dict } from '../evaluate/values';
import { partAt } from '../facts/written';
import type { Handle } from '../facts/written';
import { commaList, valueIn } from '../syntax';
import type { Syntax } from '../syntax';
import type { Workspace } from '../workspace';
import { editCatalogs } from './catalog';
import { shortenSchemas } from './short-schemas';
import { soleConstant, usesOf } from './constants';
import { importListOf, importOf } from './imports';
import { importedName, isInDefinition, itemOf } from './obstacles';
import { gatherOptions } from './positional';
import { Printer } from './printer';
import { annotationOf, narrowTypeIn, variableOf } from './types';

export function edit(operations: Operation<Handle>[], workspace: Workspace): FileChange[] {
  const catalogs = operations.filter((operation) => operation.kind === 'catalog');
  if (catalogs.length > 0) return editCatalogs(catalogs, workspace);
  const shortened = operations.filter((operation) => operation.kind === 'shorten');
  if (shortened.length > 0) return shortenSchemas(shortened, workspace);
  const editor = new Editor(workspace.source, workspace.root(workspace.source.file));
  for (const operation of operations) {
    if (operation.kind === 'set') editor.set(operation);
    else if (operation.kind === 'remove') editor.remove(operation);
    else if (operation.kind === 'add') editor.add(operation);
  }
  return editor.finish();
}

class Editor {
  /** The options that each positional call gains. */
  private readonly options = new Map<Handle, string[]>();
  /** How many uses of each name were removed. */
  private readonly removedUses = new Map<string, number>();

  constructor(
    private readonly source: Source,
    private readonly root: Syntax,
    private readonly edits = new ListEdits(source, 'slash'),
    private readonly printer = new Printer(source),
  ) {}

  set({ target: { handle }, path, value, movedFrom }: SetValue<Handle>): void {
    const text = this.textOf(value, movedFrom);
    if (!handle.holder && !isInDefinition(path, handle))
      return void ensure(this.options, handle, () => []).push(this.printer.property(path, text));
    const part = partAt(handle, path);
    const written = part && (soleConstant(part.node, this.root) ?? part.node);
    if (written?.type === 'shorthand_property_identifier')
      return this.edits.replace(written, `${written.text}: ${text}`);
    const old = written && valueIn(written);
    if (old && typeof value === 'string' && value.includes('\n') && old.text.includes('\n'))
      return this.edits.replace(old, this.printer.lines(value, old));
    if (old) return this.edits.replace(old, text);
    for (let depth = path.length - 1; depth >= 0; depth--) {
      const parent = partAt(handle, path.slice(0, depth))?.value;
      const property = this.printer.property(path.slice(depth), text);
      if (parent instanceof Dict) return this.edits.add(commaList(parent.node), property);
    }
  }

  remove({ target: { handle }, path }: Remove<Handle>): void {
    const part = partAt(handle, path);
    const item = path.length === 0 ? itemOf(handle.node) : part?.node;
    if (!item?.parent) return;
    const call = part?.inZod ? item.parent.parent : undefined;
    const receiver = call?.field('function')?.field('object');
    if (call && receiver) return this.edits.replace({ start: receiver.end, end: call.end }, '');
    this.edits.remove(commaList(item.parent), item);
    const [, name] = (path.length === 0 && /^([\w$]+)\(/.exec(handle.node.text)) || [];
    if (name) increase(this.removedUses, name, 1);
  }

  add({ list, member, moved }: AddMember<Handle>): void {
    const { node } = list.handle;
    if ('call' in member) {
      const name = importedName(member);
      const names = importListOf(member.from, this.root);
      if (names && !importOf(name, this.root)) this.edits.add(commaList(names), name);
      const call = `${member.call}()`;
      return this.edits.add(commaList(node), member.key ? `${member.key}: ${call}` : call);
    }
    const { printer } = this;
    const pairs = printer.pairs(member.literal);
    if (moved) pairs.push(printer.property([moved.key], this.textOf(moved.value, moved.from)));
    const type = annotationOf(node);
    // Without a type to go by, TypeScript would widen the member's `type` to any string.
    const isUntyped = !type && variableOf(node) && /\.[cm]?tsx?$/.test(this.source.file);
    const literal = printer.objectLike(pairs, node.children.at(-1));
    this.edits.add(commaList(node), isUntyped ? `${literal} as const` : literal);
    const narrow = type && narrowTypeIn(type, member);
    if (narrow)
      this.edits.insert(type.start + narrow.index + narrow[0].length, member.widening ?? '');
  }

  finish(): FileChange[] {
    for (const [handle, added] of this.options)
      gatherOptions(handle, added, this.edits, this.printer);
    for (const [name, removed] of this.removedUses) {
      const imported = importOf(name, this.root)?.names.get(name);
      if (imported?.parent && usesOf(name, this.root) === removed + 1)
        this.edits.remove(commaList(imported.parent), imported);
    }
    return [{ file: this.source.file, edits: this.edits.edits }];
  }

  private textOf(value: Json, from: Site | undefined): string {
    const isHere = from?.file === this.source.file;
    return isHere ? this.source.text.slice(from.start, from.end) : this.printer.value(value);
  }
}

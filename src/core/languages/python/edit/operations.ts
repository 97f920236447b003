import { UserError } from '../../../base/errors/user-error';
import type { Json } from '../../../base/entries';
import type { FileChange } from '../../../base/text/edits';
import type { JsonPath } from '../../../syntax/json-edit';
import type { AddMember, Operation, Remove } from '../../../tools/facts';
import type { Site } from '../../../sdks/code-value';
import { isInDefinition } from '../facts/tools';
import { keywordOf } from '../facts/written';
import type { Handle } from '../facts/written';
import { itemNamed } from '../syntax/items';
import type { PythonNode } from '../syntax/node';
import { calleeName } from '../syntax/uses';
import { setCatalog } from './catalog';
import { rewrite } from './definitions';
import { Edits } from './edits';
import { literal, quoteAt } from './literals';
import { shortenSchemas } from './short-schemas';

export function carryOut(operations: Operation<Handle>[]): FileChange[] {
  const edits = new Edits();
  const removed: PythonNode[] = [];
  for (const operation of operations) {
    if (operation.kind === 'catalog') setCatalog(operation, edits);
    else if (operation.kind === 'shorten') shortenSchemas(operation, edits);
    else if (operation.kind === 'add') addMember(operation, edits);
    else {
      const { path, target } = operation;
      const { node, tool } = target.handle;
      const value = operation.kind === 'set' ? operation.value : undefined;
      if (tool && isInDefinition(path)) rewrite({ ...target.handle, tool }, path, value, edits);
      else if (path.length === 0) removed.push(node);
      else if (operation.kind === 'remove') removeOption(operation, edits);
      else {
        const code = codeOf(operation.value, operation.movedFrom, target.handle);
        edits.set(node, keywords(target.handle, path), code);
      }
    }
  }
  for (const member of removed) {
    edits.remove(member);
    if (member.type === 'call') edits.dropImport(calleeName(member), member, removed);
  }
  return edits.finish();
}

function keywords(handle: Handle, [first = '', ...rest]: JsonPath): string[] {
  return [keywordOf(handle, first), ...rest.map(String)];
}

/** A value that moves within its file keeps its spelling, which may be a name. */
function codeOf(value: Json, from: Site | undefined, { node }: Handle): string {
  return from?.file === node.file.path
    ? node.file.text.slice(from.start, from.end)
    : literal(value, quoteAt(node));
}

function removeOption({ target, path }: Remove<Handle>, edits: Edits): void {
  const { handle } = target;
  let item: PythonNode | undefined;
  let holder: PythonNode | undefined = handle.node;
  for (const key of keywords(handle, path)) {
    item = itemNamed(holder, key);
    holder = item?.child('value');
  }
  if (!item?.parent || (holder?.type === 'identifier' && path[0] === '_meta')) {
    const name = handle.tool?.definition.name ?? handle.node.label;
    throw new UserError('cannotEdit', name, 'Its switch is set elsewhere. Edit it by hand.');
  }
  const [other, third] = item.parent.children.filter((each) => each !== item);
  const copied =
    path.length > 1 && other?.type === 'dictionary_splat' && !third ? other.children[0] : undefined;
  if (copied) edits.replace(item.parent, copied.text);
  else edits.remove(item);
}

function addMember({ list, member, moved }: AddMember<Handle>, edits: Edits): void {
  const { node } = list.handle;
  if ('call' in member) {
    edits.addImport(member.call, member.from, node);
    return edits.add(node, `${member.call}()`);
  }
  const quote = quoteAt(node);
  const marker = moved
    ? `, ${literal(moved.key, quote)}: ${codeOf(moved.value, moved.from, list.handle)}`
    : '';
  edits.add(node, `${literal(member.literal, quote).slice(0, -1)}${marker}}`);
}

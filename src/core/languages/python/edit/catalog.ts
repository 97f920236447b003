import { UserError } from '../../../base/errors/user-error';
import { lineIndent, skip } from '../../../base/text/line-edits';
import { CATALOG_CODE } from '../../../sdks/servers';
import { fingerprintOf } from '../../../tools/catalog-module';
import type { SetCatalog } from '../../../tools/facts';
import { whereWritten } from '../evaluate/origins';
import type { Expression } from '../evaluate/values';
import type { Handle } from '../facts/written';
import { itemNamed } from '../syntax/items';
import type { PythonNode } from '../syntax/node';
import { calleeName, targetOf, usesOf } from '../syntax/uses';
import type { Edits } from './edits';
import { literal, quoteAt } from './literals';
import { addClass, classBeside, isSpaced, topStatementOf, unitOf } from './written-classes';

const { className, base, from, listOption, method } = CATALOG_CODE;

const EARLIER_FINGERPRINT = '8987ebe8';
/** A longer call ends its lists with commas, so that no formatter joins its lines again. */
const NARROWEST = 88;
const COMPUTED = 'Code puts its search transform together. Edit that by hand.';

function refuse(what: string, reason = COMPUTED): never {
  throw new UserError('cannotEdit', what, reason);
}

/** Gives a server the catalog class, or edits the list of the search transform that it has. */
export function setCatalog(operation: SetCatalog<Handle>, edits: Edits): void {
  const { server, moved } = operation;
  const { node: created, transform } = server.handle;
  if (moved.length === 0) return transform && removeTransform(server.name, transform.node, edits);
  const obstacle = server.obstacleAt(['catalog']);
  if (obstacle) refuse(server.name, obstacle);
  const replaced = transform && plainStockCall(transform.node, created);
  if (transform && !replaced) return setNames(transform, operation, edits);
  edits.addImport(base, from, topStatementOf(created));
  addClass(CATALOG_CODE, created, edits);
  const statement = created.parent ?? created;
  const indent = lineIndent(created.file.text, statement.start);
  if (replaced) edits.replace(replaced, transformCall(created, moved, indent));
  else edits.addLinesAfter(statement, indent + transformCall(created, moved, indent));
}

/** The SDK's own transform lets the catalog run every tool. One with no other options gives way. */
function plainStockCall(transform: PythonNode, created: PythonNode): PythonNode | undefined {
  const call = transform.parent?.parent;
  const isPlain =
    call?.file === created.file &&
    call.text.startsWith(`${targetOf(created)?.text}.${method}(`) &&
    new RegExp(String.raw`^${base}\(\s*${listOption}=\[[^\]#]*\],?\s*\)$`).test(transform.text);
  return isPlain ? call : undefined;
}

/** On one line where that fits, and otherwise with a line for each name. */
function transformCall(created: PythonNode, moved: string[], indent: string): string {
  const server = targetOf(created)?.text;
  const names = moved.map((name) => literal(name, quoteAt(created)));
  const line = `${server}.${method}(${className}(${server}, moved=[${names.join(', ')}]))`;
  if (indent.length + line.length <= NARROWEST) return line;
  const nested = (lines: string[]): string[] => lines.map((each) => unitOf(created) + each);
  const list = ['moved=[', ...nested(names.map((name) => `${name},`)), '],'];
  const transform = [`${className}(`, ...nested([`${server},`, ...list]), '),'];
  return [`${server}.${method}(`, ...nested(transform), ')'].join(`\n${indent}`);
}

/** Where nothing else uses it, and nobody has changed it. */
function removeClass(transform: PythonNode, edits: Edits): void {
  const definition = classBeside(className, transform);
  const written = [fingerprintOf(CATALOG_CODE.text), EARLIER_FINGERPRINT];
  if (!definition?.parent || !written.includes(fingerprintOf(definition.text))) return;
  const isOther = (use: PythonNode): boolean =>
    !transform.contains(use) && !definition.contains(use);
  if (usesOf(className, definition.parent).some(isOther)) return;
  const { text } = definition.file;
  const start = text.slice(0, definition.start).trimEnd().length;
  const next = definition.parent.children.find(
    (one) => one.start > definition.end && one.type !== 'comment',
  );
  const end = isSpaced(next) ? definition.end : skip(text, definition.end, /\r?\n/y);
  edits.replace({ file: definition.file, start, end }, '');
  edits.dropImport(base, definition);
}

function setNames({ node, scope }: Expression, operation: SetCatalog<Handle>, edits: Edits): void {
  const { server, moved, listed } = operation;
  const [key, names] = server.catalog?.moved ? ['moved', moved] : [listOption, listed];
  const quote = quoteAt(node);
  const given = itemNamed(node, key)?.child('value');
  if (!given || given.type === 'none') return edits.set(node, [key], literal(names, quote));
  const list = whereWritten({ node: given, scope }).node;
  if (list.type !== 'list' || list.children.some(({ type }) => type !== 'string'))
    refuse(server.name);
  const written = new Map(list.children.map((item) => [item.children[1]?.text ?? '', item]));
  for (const [name, item] of written) if (!names.includes(name)) edits.remove(item);
  for (const name of names) if (!written.has(name)) edits.add(list, literal(name, quote));
}

function removeTransform(server: string, transform: PythonNode, edits: Edits): void {
  const { parent: holder } = transform;
  const statement = holder?.parent?.parent;
  if (holder?.type === 'list') {
    const { parent: option } = holder;
    const isAlone = holder.children.length === 1 && option?.type === 'keyword_argument';
    edits.remove(isAlone ? option : transform);
  } else if (holder?.type === 'argument_list' && statement?.type === 'expression_statement') {
    edits.removeStatement(statement);
  } else refuse(server);
  edits.dropImport(calleeName(transform), transform);
  removeClass(transform, edits);
}

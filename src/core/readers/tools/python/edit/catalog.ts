import { UserError } from '../../../../base/errors/user-error';
import { lineIndent } from '../../../../base/text/line-edits';
import type { SetCatalog } from '../../../../tools/facts';
import { whereWritten } from '../evaluate/origins';
import type { Expression } from '../evaluate/values';
import type { Handle } from '../facts/written';
import { itemNamed } from '../syntax/items';
import type { PythonNode } from '../syntax/node';
import { calleeName, targetOf } from '../syntax/uses';
import type { FileEdits } from './file-edits';
import { laidOut, literal, quoteAt } from './literals';

const TRANSFORM = 'BM25SearchTransform';
const MODULE = 'fastmcp.server.transforms.search';

type EditsOf = (node: PythonNode) => FileEdits;

/** FastMCP's search transform lists `always_visible`, and offers every other tool through search. */
export function setCatalog({ server, moved, listed }: SetCatalog<Handle>, editsOf: EditsOf): void {
  const { node, catalog } = server.handle;
  const obstacle = moved.length > 0 ? server.obstacleAt(['catalog']) : undefined;
  if (obstacle) throw new UserError('cannotEdit', server.name, obstacle);
  if (!catalog) return moved.length > 0 ? addTransform(node, listed, editsOf(node)) : undefined;
  const isDone =
    moved.length > 0
      ? setVisible(catalog, listed, editsOf)
      : removeTransform(catalog.node, editsOf(catalog.node));
  if (!isDone)
    throw new UserError(
      'cannotEdit',
      server.name,
      'Code puts its search transform together. Edit that by hand.',
    );
}

function addTransform(created: PythonNode, listed: string[], edits: FileEdits): void {
  const { text } = created.file;
  const { eol } = edits;
  const indent = lineIndent(text, created.parent?.start ?? created.start);
  const unit = /^\t/m.test(text) ? '\t' : '    ';
  const names = listed.map((name) => literal(name, quoteAt(created)));
  const head = `${indent}${targetOf(created)?.text}.add_transform(`;
  const option = (lead: string, at: string): string =>
    `always_visible=${laidOut(names, `${lead}always_visible=))`, at, unit, eol)}`;
  const [oneLine, inner] = [option(`${head}${TRANSFORM}(`, indent), indent + unit + unit];
  const lines = oneLine.includes(eol)
    ? [
        head,
        `${indent}${unit}${TRANSFORM}(`,
        inner + option(inner, inner),
        `${indent}${unit})`,
        `${indent})`,
      ]
    : [`${head}${TRANSFORM}(${oneLine}))`];
  edits.addImport(TRANSFORM, MODULE);
  edits.addLinesAfter(created.parent ?? created, lines.join(eol));
}

function setVisible({ node, scope }: Expression, listed: string[], editsOf: EditsOf): boolean {
  const quote = quoteAt(node);
  const given = itemNamed(node, 'always_visible')?.child('value');
  if (!given || given.type === 'none') {
    const names = literal(listed, quote);
    if (given) editsOf(node).replace(given, names);
    else editsOf(node).add(node, `always_visible=${names}`);
    return true;
  }
  const list = whereWritten({ node: given, scope }).node;
  if (list.type !== 'list' || list.children.some(({ type }) => type !== 'string')) return false;
  const written = new Map(list.children.map((item) => [item.children[1]?.text ?? '', item]));
  const wanted = new Set(listed);
  for (const [name, item] of written) if (!wanted.has(name)) editsOf(list).remove(item);
  for (const name of wanted) if (!written.has(name)) editsOf(list).add(list, literal(name, quote));
  return true;
}

function removeTransform(transform: PythonNode, edits: FileEdits): boolean {
  const { parent: holder } = transform;
  const statement = holder?.parent?.parent;
  if (holder?.type === 'list') {
    const isAlone = holder.children.length === 1 && holder.parent?.type === 'keyword_argument';
    edits.remove(isAlone ? holder.parent : transform);
  } else if (holder?.type === 'argument_list' && statement?.type === 'expression_statement') {
    edits.removeStatement(statement);
  } else return false;
  edits.dropImport(calleeName(transform), [transform]);
  return true;
}

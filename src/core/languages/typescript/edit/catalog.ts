import { UserError } from '../../../base/errors/user-error';
import type { FileChange } from '../../../base/text/edits';
import { lineIndent, skip } from '../../../base/text/line-edits';
import { ListEdits } from '../../../syntax/list-edits';
import {
  CATALOG_FUNCTION,
  CATALOG_SOURCE,
  CATALOG_STEM,
  isAsWritten,
  isCatalogModule,
  isEarlierVersion,
} from '../../../tools/catalog-module';
import type { SetCatalog } from '../../../tools/facts';
import { literalText } from '../evaluate/text';
import type { Handle } from '../facts/written';
import { argumentsOf, commaList } from '../syntax';
import type { Syntax } from '../syntax';
import type { Workspace } from '../workspace';
import { importOf } from './imports';
import { Printer } from './printer';
import { addImport, isImport, refuseName, writeModule } from './written-modules';
import type { WrittenModule } from './written-modules';

const WIDTH = 100;
const CALLS = new RegExp(`\\b${CATALOG_FUNCTION}\\(`, 'g');

const MODULE: WrittenModule = {
  stem: CATALOG_STEM,
  functionName: CATALOG_FUNCTION,
  source: CATALOG_SOURCE,
  keeps(file, text) {
    if (!isCatalogModule(text)) refuseName(file);
    if (!isEarlierVersion(text)) return true;
    if (isAsWritten(text)) return false;
    const reason = `An earlier version wrote it, and you have changed it since. Delete it, take ${CATALOG_FUNCTION}(…) and its import away, and move the tools again.`;
    throw new UserError('cannotEdit', file, reason);
  },
};

/** The list in a `withCatalog(…)` call, where it is only strings. */
export function namesOf(catalog: Syntax): Syntax | undefined {
  const [, list] = argumentsOf(catalog);
  const isPlain = list?.type === 'array' && list.children.every(({ type }) => type === 'string');
  return isPlain ? list : undefined;
}

/** Wraps servers in `withCatalog(…, names)`, changes the names, or takes the wrapper away. */
export function editCatalogs(operations: SetCatalog<Handle>[], workspace: Workspace): FileChange[] {
  const { source } = workspace;
  const root = workspace.root(source.file);
  const edits = new ListEdits(source, 'slash');
  const printer = new Printer(source);
  const modules = new Map<string, FileChange[]>();
  let wrappers = 0;
  for (const { server, moved } of operations) {
    const { node, catalog: present } = server.handle;
    const [catalog, module] = [present?.call.node, present?.module];
    const isAdding = moved.some((name) => !server.catalog?.moved?.includes(name));
    if (module && isAdding) modules.set(module.path, writeModule(MODULE, module.path, workspace));
    const list = catalog && namesOf(catalog);
    const [wrapped] = catalog ? argumentsOf(catalog) : [];
    if (catalog && wrapped && moved.length === 0) {
      edits.replace({ start: catalog.start, end: wrapped.start }, '');
      edits.replace({ start: wrapped.end, end: catalog.end }, '');
      wrappers--;
    } else if (list) setNames(list, moved, edits, printer);
    else if (moved.length > 0) {
      edits.insert(node.start, `${CATALOG_FUNCTION}(`);
      edits.insert(node.end, `, ${laidOut(moved, node.end, printer)})`);
      wrappers++;
    }
  }
  const isImported = importOf(CATALOG_FUNCTION, root) !== undefined;
  const created = wrappers > 0 && !isImported ? addImport(MODULE, edits, workspace) : [];
  if (wrappers < 0 && source.text.match(CALLS)?.length === -wrappers) removeImport(root, edits);
  return [...created, ...[...modules.values()].flat(), { file: source.file, edits: edits.edits }];
}

function setNames(list: Syntax, names: string[], edits: ListEdits, printer: Printer): void {
  if (!/[\r\n]|\/\*/.test(list.text))
    return edits.replace(list, laidOut(names, list.start, printer));
  const items = commaList(list);
  const written = new Map(list.children.map((item) => [literalText(item), item]));
  for (const [name, item] of written) if (!names.includes(name)) edits.remove(items, item);
  for (const name of names) if (!written.has(name)) edits.add(items, printer.value(name));
}

function laidOut(names: string[], offset: number, printer: Printer): string {
  const { source } = printer;
  const line = printer.value(names);
  const room = WIDTH - source.positionAt(offset).character - CATALOG_FUNCTION.length;
  if (line.length < room || names.length === 1) return line;
  const start = `\n${lineIndent(source.text, offset)}`;
  return `[${names.map((name) => `${start}${printer.indent}${printer.value(name)},`).join('')}${start}]`;
}

function removeImport(root: Syntax, edits: ListEdits): void {
  const statement = root.children.find(
    (one) => isImport(one) && one.text.includes(CATALOG_FUNCTION),
  );
  const end = statement && skip(root.file.text, statement.end, /[ \t]*\r?\n/y);
  if (statement && end) edits.replace({ start: statement.start, end }, '');
}

import { dirname, extname, join } from 'pathe';
import { UserError } from '../../../base/errors/user-error';
import type { FileChange } from '../../../base/text/edits';
import { lineIndent, skip } from '../../../base/text/line-edits';
import { ListEdits } from '../../../syntax/list-edits';
import {
  CATALOG_FUNCTION,
  CATALOG_STEM,
  catalogModule,
  isAsWritten,
  isCatalogModule,
  isEarlierVersion,
} from '../../../tools/catalog-module';
import type { SetCatalog } from '../../../tools/facts';
import { literalText } from '../evaluate/text';
import type { Handle } from '../facts/written';
import { packageAround } from '../manifests';
import { argumentsOf, commaList } from '../syntax';
import type { Syntax } from '../syntax';
import type { Workspace } from '../workspace';
import { importOf, importsOf } from './imports';
import { Printer } from './printer';

const WIDTH = 100;
const CALLS = new RegExp(`\\b${CATALOG_FUNCTION}\\(`, 'g');
const PROLOGUE = /(?:#!.*\r?\n)?(?:\s*(['"])use \w+\1;?[ \t]*\r?\n)*/y;
const REST_OF_LINE = /[ \t]*(?:\/\/.*|\/\*.*\*\/[ \t]*)?\r?\n/y;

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
    if (module && isAdding) modules.set(module.path, writeModule(module.path, workspace));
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
  const created = wrappers > 0 && !isImported ? addImport(edits, printer, workspace) : [];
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

function isImport(statement: Syntax | undefined): boolean {
  const { type, text = '' } = statement ?? {};
  return type === 'import_statement' || /^(?:const|let|var) [^=]+= require\(/.test(text);
}

/** Gives the change that writes the module. */
function addImport(edits: ListEdits, printer: Printer, workspace: Workspace): FileChange[] {
  const { file, text } = workspace.source;
  const root = workspace.root(file);
  const extension = extname(file).replace(/x$/, '');
  const isTyped = extension.endsWith('ts');
  const isCommon = !isTyped && isCommonJs(root, workspace);
  const ending = isTyped ? importedAs(extension, root, workspace) : extension;
  const from = printer.value(`./${CATALOG_STEM}${ending}`);
  const statement = isCommon
    ? `const { ${CATALOG_FUNCTION} } = require(${from})`
    : `import { ${CATALOG_FUNCTION} } from ${from}`;
  const last = root.children.find((one, at, all) => isImport(one) && !isImport(all[at + 1]));
  const end = last ? skip(text, last.end, REST_OF_LINE) : skip(text, 0, PROLOGUE);
  edits.insert(end, statement + (last?.text.endsWith(';') ? ';\n' : '\n'));
  return writeModule(join(dirname(file), CATALOG_STEM + extension), workspace, isCommon);
}

/** Writes the module where there is none, or in place of an earlier version. */
function writeModule(file: string, workspace: Workspace, isCommon?: boolean): FileChange[] {
  const present = workspace.text(file);
  if (present !== undefined && !isCatalogModule(present))
    throw new UserError('cannotEdit', file, 'The catalog needs that name. Rename the file first.');
  if (present !== undefined && !isEarlierVersion(present)) return [];
  if (present !== undefined && !isAsWritten(present)) {
    const reason = `It is an earlier catalog with changes of your own. Delete it, take ${CATALOG_FUNCTION}(…) and its import away, and move the tools again.`;
    throw new UserError('cannotEdit', file, reason);
  }
  isCommon ??= present?.includes('module.exports');
  const dialect = file.endsWith('ts') ? 'typescript' : isCommon ? 'commonjs' : 'module';
  const text = catalogModule(dialect).replaceAll('\n', workspace.source.eol);
  return [{ file, edits: [{ start: 0, end: present?.length ?? 0, text }] }];
}

/** The ending that a TypeScript file's relative imports have, or would need. */
function importedAs(extension: string, root: Syntax, workspace: Workspace): string {
  const built = extension.replace('ts', 'js');
  const froms = importsOf(root).map(({ from }) => from);
  const relative = froms.find((from) => from.startsWith('.') && !from.endsWith('.json'));
  if (relative)
    return /\.[cm]?tsx?$/.test(relative) ? extension : /\.[cm]?jsx?$/.test(relative) ? built : '';
  if (froms.some((from) => /^(?:npm|jsr):/.test(from))) return extension;
  return extension === '.ts' && isInCommonJsPackage(root, workspace) ? '' : built;
}

function isCommonJs(root: Syntax, workspace: Workspace): boolean {
  const { path, text } = root.file;
  if (/\.[cm]js$/.test(path)) return path.endsWith('.cjs');
  if (root.child('import_statement') ?? root.child('export_statement')) return false;
  return /\brequire\(|\bexports\b/.test(text) || isInCommonJsPackage(root, workspace);
}

function isInCommonJsPackage(root: Syntax, workspace: Workspace): boolean {
  const { manifest } = packageAround(root.file.path, workspace.files);
  return manifest !== undefined && manifest.type !== 'module';
}

function removeImport(root: Syntax, edits: ListEdits): void {
  const statement = root.children.find(
    (one) => isImport(one) && one.text.includes(CATALOG_FUNCTION),
  );
  const end = statement && skip(root.file.text, statement.end, /[ \t]*\r?\n/y);
  if (statement && end) edits.replace({ start: statement.start, end }, '');
}

import { dirname, extname, join } from 'pathe';
import { UserError } from '../../../base/errors/user-error';
import { ancestorsOf, childOf, nameOf } from '../../../base/paths';
import type { FileChange } from '../../../base/text/edits';
import { skip } from '../../../base/text/line-edits';
import type { ListEdits } from '../../../syntax/list-edits';
import { inDialect } from '../../../tools/catalog-module';
import { packageAround } from '../manifests';
import type { Syntax } from '../syntax';
import type { Workspace } from '../workspace';
import { importsOf } from './imports';
import { Printer } from './printer';

/** A module that we write beside a server, and the one function that it exports. */
export interface WrittenModule {
  stem: string;
  functionName: string;
  /** What stands between « and » is left out of JavaScript. */
  source: string;
  /** Whether a file of that name stays, or else is replaced. Throws where neither will do. */
  keeps(file: string, text: string): boolean;
}

const PROLOGUE = /(?:#!.*\r?\n)?(?:\s*(['"])use \w+\1;?[ \t]*\r?\n)*/y;
const REST_OF_LINE = /[ \t]*(?:\/\/.*|\/\*.*\*\/[ \t]*)?\r?\n/y;
const OPENING_COMMENT = /^(?:#!.*)?\s*((?:\/\/.*\r?\n)+|\/\*[^]*?\*\/\r?\n)/;

/** No text suits every configuration, and an ESLint configuration is code, which we don't run. */
const NO_LINT = `/* eslint-disable -- generated code */
/* eslint no-undefined: "warn" -- so that the line above is never reported as unused */
`;
/** Rules that refuse those two lines, each with what in a project's setup brings it in. */
const AGAINST_NO_LINT: [RegExp, string][] = [
  [/unicorn|\bxo\b|@antfu\//, 'unicorn/no-abusive-eslint-disable'],
  [/@eslint-community\/.*comments/, '@eslint-community/eslint-comments/no-unlimited-disable'],
  [/@eslint-community\/.*comments/, '@eslint-community/eslint-comments/disable-enable-pair'],
  [
    /(?<!community\/)eslint-plugin-eslint-comments|@antfu\//,
    'eslint-comments/no-unlimited-disable',
  ],
  [/(?<!community\/)eslint-plugin-eslint-comments/, 'eslint-comments/disable-enable-pair'],
];

export function isImport(statement: Syntax | undefined): boolean {
  const { type, text = '' } = statement ?? {};
  return type === 'import_statement' || /^(?:const|let|var) [^=]+= require\(/.test(text);
}

/** Gives the change that writes the module. */
export function addImport(
  module: WrittenModule,
  edits: ListEdits,
  workspace: Workspace,
): FileChange[] {
  const { file, text } = workspace.source;
  const root = workspace.root(file);
  const extension = extname(file).replace(/x$/, '');
  const isTyped = extension.endsWith('ts');
  const isCommon = !isTyped && isCommonJs(root, workspace);
  const ending = isTyped ? importedAs(extension, root, workspace) : extension;
  const path = `./${module.stem}${ending}`;
  const from = new Printer(workspace.source).value(path);
  const space = /^(?:import|const) \{\w/m.test(text) ? '' : ' ';
  const names = `{${space}${module.functionName}${space}}`;
  const statement = isCommon ? `const ${names} = require(${from})` : `import ${names} from ${from}`;
  const last = importBefore(path, root);
  const end = last ? skip(text, last.end, REST_OF_LINE) : skip(text, 0, PROLOGUE);
  edits.insert(end, statement + (last?.text.endsWith(';') ? ';\n' : '\n'));
  return writeModule(module, join(dirname(file), module.stem + extension), workspace, isCommon);
}

/** The last of the first imports, or the one that keeps a sorted run of neighbours sorted. */
function importBefore(path: string, root: Syntax): Syntax | undefined {
  const last = root.children.find((one, at, all) => isImport(one) && !isImport(all[at + 1]));
  const first = root.children.filter((one) => isImport(one) && one.end <= (last?.end ?? 0));
  const paths = first.map(({ text }) => /["'](\.\/.*)["']/.exec(text)?.[1] ?? '');
  const neighbours = paths.filter(Boolean);
  const isSorted = neighbours.join() === neighbours.toSorted().join();
  return (isSorted && first[paths.findIndex((other) => other > path) - 1]) || last;
}

export function writeModule(
  module: WrittenModule,
  file: string,
  workspace: Workspace,
  isCommon?: boolean,
): FileChange[] {
  const { source } = workspace;
  const present = workspace.text(file);
  if (present !== undefined && module.keeps(file, present)) return [];
  isCommon ??= present?.includes('module.exports');
  const dialect = file.endsWith('ts') ? 'typescript' : isCommon ? 'commonjs' : 'module';
  const comment = OPENING_COMMENT.exec(source.text)?.[1] ?? '';
  const text = [
    /copyright|licen[cs]e/i.test(comment) ? `${comment}\n` : '',
    linesForEslint(file, workspace),
    inDialect(module.source, dialect),
  ].join('');
  const edit = { start: 0, end: present?.length ?? 0, text: text.replace(/\r?\n/g, source.eol) };
  return [{ file, edits: [edit] }];
}

function linesForEslint(file: string, { files }: Workspace): string {
  const setup = ancestorsOf(file)
    .flatMap((folder) => files.list(folder).map(({ name }) => childOf(folder, name)))
    .filter((path) => /^(?:\.eslintrc|eslint\.config|package\.json$)/.test(nameOf(path)));
  if (setup.every((path) => path.endsWith('package.json'))) return '';
  const text = setup.map((path) => files.read(path)).join('\n');
  const rules = AGAINST_NO_LINT.filter(([sign]) => sign.test(text));
  return (
    NO_LINT + rules.map(([, rule]) => `/* eslint ${rule}: "off" -- generated code */\n`).join('')
  );
}

export function refuseName(file: string): never {
  throw new UserError('cannotEdit', file, 'This edit needs that name. Rename the file first.');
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

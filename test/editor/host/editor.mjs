// What a case does and sees, all through the editor's own API.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { commands, extensions, languages, Range, Uri, window, workspace } from 'vscode';
import { eventually, firstNumber } from '../cases.mjs';

export const extension = () => extensions.getExtension('footprint-lens.footprint-lens');
export const api = () => extension().exports;

export const pathOf = (file) => join(workspace.workspaceFolders[0].uri.fsPath, file);
export const uriOf = (file) => Uri.file(pathOf(file));
export const read = (file) => readFileSync(pathOf(file), 'utf8');

/** Writes files behind the editor's back. Anything but a string is written as JSON. */
export function write(files) {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(pathOf(file)), { recursive: true });
    const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
    writeFileSync(pathOf(file), text);
  }
}

/** Opens a file as a click does: `showTextDocument` would keep it open for minutes after its tab. */
export async function open(file) {
  await commands.executeCommand('vscode.open', uriOf(file), { preview: false });
  return eventually(() => {
    const { document } = window.activeTextEditor;
    assert.equal(document.uri.toString(), uriOf(file).toString());
    assert.equal(document.getText(), read(file));
    return document;
  });
}

export function rangeOf(document, text) {
  const start = document.getText().indexOf(text);
  assert.notEqual(start, -1, `"${text}" is not in ${document.uri}`);
  return new Range(document.positionAt(start), document.positionAt(start + text.length));
}

export async function typeAfter(document, anchor, text) {
  const editor = await window.showTextDocument(document);
  assert.ok(await editor.edit((edit) => edit.insert(rangeOf(document, anchor).end, text)));
}

/** The commands of a document's lenses, top to bottom. */
export async function lensesOf(document) {
  const lenses = await commands.executeCommand('vscode.executeCodeLensProvider', document.uri);
  return lenses.flatMap(({ range, command }) => ({ line: range.start.line, ...command }));
}

/** The lenses from the last line that has any, at or above `text`. */
export async function lensesAbove(document, text) {
  const lenses = await lensesOf(document);
  const above = lenses.filter(({ line }) => line <= rangeOf(document, text).start.line);
  assert.ok(above.length > 0, `No lens above "${text}".`);
  return above.filter(({ line }) => line === above.at(-1).line);
}

export const tokensAbove = async (document, text) =>
  firstNumber((await lensesAbove(document, text))[0].title);

export const click = ({ command, arguments: args = [] }) =>
  commands.executeCommand(command, ...args);

export async function applyFix(document, range, title) {
  const fix = await eventually(async () => {
    const request = ['vscode.executeCodeActionProvider', document.uri, range, undefined, 100];
    const fixes = await commands.executeCommand(...request);
    const found = fixes.find((action) => title.test(action.title));
    assert.ok(found, `No ${title} among: ${fixes.map((action) => action.title).join('; ')}`);
    return found;
  });
  if (fix.edit) assert.ok(await workspace.applyEdit(fix.edit));
  if (fix.command) await click(fix.command);
}

export const diagnosticsOf = (file) =>
  languages.getDiagnostics(uriOf(file)).filter(({ source }) => /footprint/i.test(source));

export const codesOf = (file) => diagnosticsOf(file).map(({ code }) => code.value ?? code);

/** The figure that the status bar shows. */
export function floor() {
  const { status, item } = api().statusBar;
  assert.ok(status, 'The status bar is hidden.');
  assert.match(item.text, /Floor/);
  return firstNumber(item.text);
}

export const untilFloor = (tokens) => eventually(() => assert.equal(floor(), tokens));

/** Every node of a tree, depth first, with the item that the editor draws for it. */
export async function nodesOf(view, parent) {
  const tree = api().trees[view];
  const nodes = [];
  for (const node of await tree.getChildren(parent)) {
    nodes.push({ node, item: tree.getTreeItem(node) });
    if (node.children) nodes.push(...(await nodesOf(view, node)));
  }
  return nodes;
}

/** What the built CLI prints. */
export async function cli(words, folder = '.') {
  const args = [join(extension().extensionPath, 'dist/cli.js'), ...words];
  const options = { cwd: pathOf(folder), env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } };
  return (await promisify(execFile)(process.execPath, args, options)).stdout;
}

/** The built CLI's `report --json`, for the files on disk. */
export const cliReport = async (folder) => JSON.parse(await cli(['report', '--json'], folder));

/** The saved budget for the floor of a project's one surface of tools. */
export const pinnedFloor = () =>
  Object.values(JSON.parse(read('footprint.json')).budgets.surfaces)[0].floor;

/** Waits for the editor to have seen the files on disk, and gives the CLI's report of them. */
export async function settle() {
  const report = await cliReport();
  await eventually(async () => {
    const rows = await api().trees.floor.getChildren();
    const drawn = new Map(rows.map((row) => [row.target?.surface, row.label]));
    const sent = report.surfaces.filter(({ tokens }) => tokens > 0);
    for (const { id, tokens } of sent) assert.equal(firstNumber(drawn.get(id) ?? ''), tokens, id);
    const named = sent.find(({ title }) => api().statusBar.item.text.includes(title));
    assert.equal(floor(), named?.tokens);
  });
  return report;
}

/** Rewrites CLAUDE.md until `check` passes: a new file watcher misses what changes as it starts. */
export function untilNoticed(check) {
  return eventually(() => {
    write({ 'CLAUDE.md': 'Answer in short sentences.\n' });
    return eventually(check, 3000);
  });
}

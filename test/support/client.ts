import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import {
  createProtocolConnection,
  TextDocumentSaveReason,
} from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CLI } from './cli';

const CAPABILITIES = {
  workspace: {
    applyEdit: true,
    codeLens: { refreshSupport: true },
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create'] },
  },
};

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/** A language client over stdio that keeps documents as an editor does. */
export async function startClient(root, options = {}, folders = [root]) {
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createProtocolConnection(child.stdout, child.stdin);
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  const uri = (file) =>
    file.startsWith('untitled:') ? file : pathToFileURL(join(root, file)).href;
  const documents = new Map();
  const published = new Map();
  const at = (file) => ({ textDocument: { uri: uri(file) } });
  const ask = (...request) => connection.sendRequest(...request);

  const client = {
    uri,
    ask,
    child,
    notify: (method, params) => connection.sendNotification(method, params),
    onRequest: (method, answer) => connection.onRequest(method, answer),
    messages: [],
    redraws: [],
    /** Answers the server's questions: the title to choose, or nothing to dismiss them. */
    choice: undefined,
    /** As the editor has it, or else as the disk has. */
    text: (file) => documents.get(file)?.text ?? readFileSync(join(root, file), 'utf8'),
    diagnostics: (file) => published.get(uri(file)),
    codes: (file) => client.diagnostics(file)?.map(({ code }) => code),

    open(file, text = readFileSync(join(root, file), 'utf8'), languageId = '') {
      documents.set(file, { text, version: 1 });
      const textDocument = { uri: uri(file), languageId, version: 1, text };
      return client.notify('textDocument/didOpen', { textDocument });
    },
    type(file, text) {
      const version = documents.get(file).version + 1;
      documents.set(file, { text, version });
      const textDocument = { uri: uri(file), version };
      return client.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    },
    async save(file, reason = TextDocumentSaveReason.Manual) {
      await client.notify('textDocument/willSave', { ...at(file), reason });
      writeFileSync(join(root, file), client.text(file));
      return client.notify('textDocument/didSave', at(file));
    },
    close(file) {
      documents.delete(file);
      return client.notify('textDocument/didClose', at(file));
    },
    changedOnDisk: (...files) =>
      client.notify('workspace/didChangeWatchedFiles', {
        changes: files.map((file) => ({ uri: uri(file), type: 2 })),
      }),

    lenses: (file) => ask('textDocument/codeLens', at(file)),
    titles: async (file) => (await client.lenses(file)).map(({ command }) => command.title),
    hover: async (file, line, character = 0) =>
      (await ask('textDocument/hover', { ...at(file), position: { line, character } }))?.contents
        .value,
    completions: (file, line, character) =>
      ask('textDocument/completion', { ...at(file), position: { line, character } }),
    status: (file, line) => ask('footprint/status', { uri: file && uri(file), line }),
    tree: (view, parent) => ask('footprint/tree', { view, parent: parent?.id }),
    run: (command, target = {}) =>
      ask('workspace/executeCommand', { command, arguments: [target] }),

    /** The actions at the first place where `needle` stands. */
    actions(file, needle) {
      const text = client.text(file);
      const start = TextDocument.create('', '', 0, text).positionAt(text.indexOf(needle));
      return ask('textDocument/codeAction', {
        ...at(file),
        range: { start, end: start },
        context: { diagnostics: [] },
      });
    },
    async fix(file, needle, title) {
      const actions = await client.actions(file, needle);
      const action = actions.find((candidate) => candidate.title.includes(title));
      if (!action)
        throw new Error(`No "${title}" among: ${actions.map((each) => each.title).join('; ')}`);
      if (action.edit) await apply(action.edit);
      else await client.run(action.command.command, action.command.arguments[0]);
      return action.title;
    },
  };

  async function apply({ documentChanges }) {
    for (const change of documentChanges) {
      const file = relative(root, fileURLToPath(change.uri ?? change.textDocument.uri));
      if (change.kind === 'create' && existsSync(join(root, file)))
        throw new Error(`${file} exists.`);
      if (!documents.has(file)) await client.open(file, change.kind === 'create' ? '' : undefined);
      if (!change.edits) continue;
      await client.type(
        file,
        TextDocument.applyEdits(TextDocument.create('', '', 0, client.text(file)), change.edits),
      );
    }
    return { applied: true };
  }

  connection.onNotification('textDocument/publishDiagnostics', (params) =>
    published.set(params.uri, params.diagnostics),
  );
  connection.onNotification('footprint/changed', () => client.redraws.push('views'));
  connection.onRequest('workspace/codeLens/refresh', () => void client.redraws.push('lenses'));
  connection.onNotification('window/showMessage', ({ message }) => client.messages.push(message));
  connection.onRequest('window/showMessageRequest', ({ message, actions }) => {
    client.messages.push(message);
    return actions.find(({ title }) => [client.choice].flat().includes(title)) ?? null;
  });
  connection.onRequest('workspace/applyEdit', ({ edit }) => apply(edit));
  connection.onRequest('footprint/input', ({ title }) => options.inputs?.[title] ?? null);
  connection.onRequest('footprint/pick', ({ title, options: rows }) => {
    client.messages.push(title);
    return rows.flatMap(({ label }, at) => ([client.choice].flat().includes(label) ? [at] : []));
  });
  connection.onNotification('footprint/run', ({ command, target }) => client.run(command, target));
  connection.onRequest('footprint/save', ({ uris }) =>
    uris.map((saved) => {
      writeFileSync(fileURLToPath(saved), client.text(relative(root, fileURLToPath(saved))));
      return true;
    }),
  );
  connection.onRequest('client/registerCapability', () => null);
  connection.listen();
  const { capabilities } = await ask('initialize', {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: folders.map((folder) => ({ uri: pathToFileURL(folder).href, name: '' })),
    capabilities: options.capabilities ?? CAPABILITIES,
    initializationOptions: options,
  });
  await client.notify('initialized', {});
  return { ...client, capabilities, answerWith: (title) => (client.choice = title) };
}

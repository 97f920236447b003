import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createProtocolConnection } from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CLI, ENV, read } from './project.mjs';

const CAPABILITIES = { workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } } };

/** A language client that spells URIs in its own way, and knows its documents by no other. */
export async function withClient(root, { folderUri, fileUri }, use) {
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], { env: ENV });
  child.stderr.on('data', (text) => console.error(String(text)));
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const documents = new Map();
  const uri = (file) => fileUri(join(root, file));
  const notify = (method, params) => connection.sendNotification(method, params);
  const ask = (method, params) => connection.sendRequest(method, params);

  function change(changed, text) {
    const version = documents.get(changed).version + 1;
    documents.set(changed, TextDocument.create(changed, '', version, text));
    const textDocument = { uri: changed, version };
    return notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
  }

  async function apply({ documentChanges }) {
    for (const { textDocument, edits } of documentChanges)
      await change(
        textDocument.uri,
        TextDocument.applyEdits(documents.get(textDocument.uri), edits),
      );
    return { applied: true };
  }

  const client = {
    uri,
    ask,
    notify,
    /** By URI, as the server spelled it. */
    diagnostics: new Map(),
    errors: [],
    text: (file) => documents.get(uri(file)).getText(),
    type: (file, text) => change(uri(file), text),
    lenses: (file) => ask('textDocument/codeLens', { textDocument: { uri: uri(file) } }),
    run: ({ command, arguments: args }) =>
      ask('workspace/executeCommand', { command, arguments: args }),
    open(file) {
      const textDocument = { uri: uri(file), languageId: '', version: 1, text: read(root, file) };
      documents.set(uri(file), TextDocument.create(uri(file), '', 1, textDocument.text));
      return notify('textDocument/didOpen', { textDocument });
    },
    actions(file, needle) {
      const start = documents.get(uri(file)).positionAt(client.text(file).indexOf(needle));
      const place = { textDocument: { uri: uri(file) }, range: { start, end: start } };
      return ask('textDocument/codeAction', { ...place, context: { diagnostics: [] } });
    },
  };

  connection.onRequest('workspace/applyEdit', ({ edit }) => apply(edit));
  connection.onNotification('textDocument/publishDiagnostics', (params) =>
    client.diagnostics.set(params.uri, params.diagnostics),
  );
  connection.onNotification('window/showMessage', ({ type, message }) => {
    if (type === 1) client.errors.push(message);
  });
  connection.listen();
  try {
    const workspaceFolders = [{ uri: folderUri(root), name: '' }];
    await ask('initialize', { processId: null, workspaceFolders, capabilities: CAPABILITIES });
    await notify('initialized', {});
    await use(client);
  } finally {
    connection.dispose();
    child.kill();
  }
}

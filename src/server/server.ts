import {
  CodeActionKind,
  createConnection,
  DidChangeWatchedFilesNotification,
  IPCMessageReader,
  IPCMessageWriter,
  TextDocuments,
  TextDocumentSaveReason,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import type { ServerCapabilities } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { version } from '../../package.json';
import { COMMANDS, serveCommands } from './commands/commands';
import { UndoFollower } from './edits/undo-follower';
import { serveFeatures } from './features';
import { serveReportPage } from './report-page';
import { Session } from './session';
import type { Product } from './session';
import { serveViews } from './views';
import { pathOf } from './workspace';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: {
    openClose: true,
    change: TextDocumentSyncKind.Incremental,
    willSave: true,
    save: true,
  },
  codeLensProvider: { resolveProvider: false },
  hoverProvider: true,
  inlayHintProvider: true,
  completionProvider: { triggerCharacters: [':', ' '] },
  codeActionProvider: {
    codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.RefactorExtract],
  },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const pathsOf = (places: { uri: string }[]): string[] =>
  places.flatMap(({ uri }) => pathOf(uri) ?? []);

export function startServer(transport: 'stdio' | 'ipc', product: Product): void {
  const connection =
    transport === 'ipc'
      ? createConnection(new IPCMessageReader(process), new IPCMessageWriter(process))
      : createConnection(process.stdin, process.stdout);

  connection.onInitialize((params) => {
    const session = new Session(connection, product, params);
    const { workspaceFolders: folders, rootUri: uri } = params;
    session.workspace.projects.setFolders(
      pathsOf(folders?.length ? folders : uri ? [{ uri }] : []),
    );
    followChanges(session);
    for (const serve of [serveFeatures, serveViews, serveCommands, serveReportPage]) serve(session);
    const executeCommandProvider = session.views ? undefined : { commands: Object.keys(COMMANDS) };
    return {
      capabilities: { ...CAPABILITIES, executeCommandProvider },
      serverInfo: { name: 'footprint', version },
    };
  });
  connection.listen();
}

function followChanges(session: Session): void {
  const { connection, workspace, lastCommits, capabilities, refresher } = session;
  const onDisk = (places: { uri: string }[]): void => {
    lastCommits.diskChanged(pathsOf(places));
    workspace.diskChanged(pathsOf(places));
  };
  const undo = new UndoFollower(session);
  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => {
    workspace.edited(document);
    undo.follow(document.uri);
  });
  // An editor that saves by itself does so in the middle of a line.
  const savedByTimer = new Set<string>();
  documents.onWillSave(({ document, reason }) => {
    savedByTimer[reason === TextDocumentSaveReason.AfterDelay ? 'add' : 'delete'](document.uri);
  });
  documents.onDidSave(({ document }) => {
    const { project, file } = workspace.locate(document.uri);
    if (!savedByTimer.delete(document.uri)) project.finishTyping((typed) => typed === file);
    onDisk([document]);
    undo.follow(document.uri);
  });
  documents.onDidClose(({ document }) => workspace.closed(document.uri));
  documents.listen(connection);
  connection.onDidChangeWatchedFiles(({ changes }) => onDisk(changes));
  connection.onNotification('footprint/trusted', () => void (session.trusted = true));

  connection.onInitialized(() => {
    if (capabilities.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
        workspace.foldersChanged(pathsOf(added), pathsOf(removed)),
      );
    }
    if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      // Everything, since a deleted folder is reported by its own name alone.
      const watchers = [{ globPattern: '**/*' }];
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers })
        .catch(() => undefined);
    }
    void refresher.refresh();
  });
}

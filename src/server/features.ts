import {
  CodeActionKind,
  CodeActionTriggerKind,
  CompletionItemKind,
  MarkupKind,
} from 'vscode-languageserver/node';
import type { CancellationToken, CodeAction } from 'vscode-languageserver/node';
import { actionsAt } from '../core/views/actions';
import { plainLabel } from '../core/base/text/escape';
import { recordOf } from '../core/base/text/values';
import { completionsAt } from '../core/views/completion';
import { hoverAt } from '../core/views/hover';
import { inlayHintsIn } from '../core/views/inlay-hints';
import { lensesFor } from '../core/views/lenses/lenses';
import { unlessCancelled } from './cancellation';
import { commandOf, diagnosticOf, shifted } from './convert';
import type { EditorProject } from './editor-project';
import type { Session } from './session';

const ACTION_KINDS = {
  quickfix: CodeActionKind.QuickFix,
  refactor: CodeActionKind.RefactorExtract,
};

/** Lenses, inlay hints, hovers, fixes and completion: all that any LSP client gets. */
export function serveFeatures(session: Session): void {
  const { connection, workspace, lastCommits } = session;

  /** Answers once every change that was sent before the request is counted. */
  const answer = async <Result>(
    uri: string,
    token: CancellationToken,
    use: (project: EditorProject, file: string) => Result | Promise<Result>,
  ): Promise<Result | null> => {
    const { project, file } = workspace.locate(uri);
    await unlessCancelled(token, project.caughtUp());
    return file === undefined ? null : use(project, file);
  };

  connection.onCodeLens(({ textDocument: { uri } }, token) =>
    answer(uri, token, async (project, file) => {
      const lenses = await lensesFor(project, file, await lastCommits.of(project, file));
      return lenses.map(({ range, title, command, ...target }) => ({
        range: shifted(session, uri, range),
        // Only our own client has a report page to open.
        command: commandOf(title, command !== 'showReport' || session.views ? command : undefined, {
          uri,
          ...target,
        }),
      }));
    }),
  );

  let showsHints = true;
  connection.onDidChangeConfiguration(({ settings }) => {
    showsHints = recordOf(recordOf(settings).footprint).inlayHints !== false;
    session.refresher.redraw('inlayHint');
  });
  connection.languages.inlayHint.on(({ textDocument: { uri }, range }, token) =>
    answer(uri, token, (project, file) =>
      (showsHints ? inlayHintsIn(project, file, range) : []).map(
        ({ position, leads, ...words }) => ({
          position: shifted(session, uri, { start: position, end: position }).start,
          ...words,
          paddingLeft: !leads,
          paddingRight: leads,
        }),
      ),
    ),
  );

  connection.onHover(({ textDocument: { uri }, position }, token) =>
    answer(uri, token, async (project, file) => {
      const { start } = shifted(session, uri, { start: position, end: position }, -1);
      const value = await hoverAt(project, file, start, await lastCommits.earlier(project, file));
      return value === undefined ? null : { contents: { kind: MarkupKind.Markdown, value } };
    }),
  );

  connection.onCompletion(({ textDocument: { uri }, position }, token) =>
    answer(uri, token, (project, file) =>
      completionsAt(project, file, position).map((completion, at) => ({
        ...completion,
        kind: CompletionItemKind.EnumMember,
        sortText: String(at),
      })),
    ),
  );

  connection.onCodeAction(({ textDocument: { uri }, range, context }, token) =>
    answer(uri, token, async (project, file) => {
      const { only, triggerKind } = context;
      const unasked = triggerKind === CodeActionTriggerKind.Automatic;
      const actions = await actionsAt(project, file, shifted(session, uri, range, -1), unasked);
      return actions
        .filter(({ offer }) => session.views || !('asks' in offer))
        .filter(({ kind }) => !only || only.some((wanted) => ACTION_KINDS[kind].startsWith(wanted)))
        .map(({ offer, kind, mends, preferred }): CodeAction => ({
          title: plainLabel(offer.title),
          kind: ACTION_KINDS[kind],
          isPreferred: preferred,
          diagnostics: mends.map((diagnostic) => diagnosticOf(session, uri, diagnostic)),
          ...session.edits.offer(project, uri, offer),
        }));
    }),
  );
}

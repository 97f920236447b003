import { commands, Uri, window, workspace } from 'vscode';
import type { RetrievalRow, Target } from '../server/protocol';
import { goTo } from './go-to';
import type { LanguageServer } from './language-server';
import { titleOf } from './titles';

const SCHEME = 'footprint-injected';

/** A read-only document, which closes without a question. */
async function showText(text: string): Promise<void> {
  const provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => query,
  });
  const uri = Uri.from({ scheme: SCHEME, path: 'Loaded from memory.md', query: text });
  try {
    await window.showTextDocument(uri);
  } finally {
    provider.dispose();
  }
}

/** Shows what a prompt would inject, as it is typed. */
export function previewRetrieval(server: LanguageServer, { uri }: Target): void {
  const pick = window.createQuickPick<RetrievalRow>();
  pick.title = titleOf('previewRetrieval');
  pick.placeholder = 'Type a prompt to see what the hooks would add to it from memory';

  const update = async (prompt: string): Promise<void> => {
    const rows = await server.askQuietly('footprint/retrieval', { uri, prompt });
    if (!rows || prompt !== pick.value) return;
    // The text is a prompt and not a filter, so no row may be hidden for not matching it.
    pick.items = rows.map((row) => ({ ...row, alwaysShow: true }));
  };

  pick.onDidChangeValue(update);
  pick.onDidAccept(() => {
    const { place, text } = pick.selectedItems[0] ?? {};
    if (text) void showText(text);
    if (!place) return;
    const { command, arguments: args } = goTo(place);
    pick.hide();
    void commands.executeCommand(command, ...args);
  });
  pick.onDidHide(() => pick.dispose());
  pick.show();
  void update('');
}

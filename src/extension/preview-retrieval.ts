import { commands, Uri, window, workspace, type QuickPickItem } from 'vscode';
import type { FileLine, Target } from '../server/protocol';
import { goTo } from './go-to';
import type { LanguageServer } from './language-server';

interface Row extends QuickPickItem {
  place?: FileLine;
  /** The whole of what is injected. */
  text?: string;
}

const SCHEME = 'footprint-injected';

/** A read-only document, which closes without a question. */
async function showText(text: string): Promise<void> {
  const provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => query,
  });
  const uri = Uri.from({ scheme: SCHEME, path: 'Injected text.md', query: text });
  try {
    await window.showTextDocument(uri);
  } finally {
    provider.dispose();
  }
}

/** Shows what a prompt would inject, as it is typed. */
export function previewRetrieval(server: LanguageServer, { uri }: Target): void {
  const pick = window.createQuickPick<Row>();
  pick.title = 'Preview retrieval';
  pick.placeholder = 'Type a prompt to see which facts and runbooks it would inject';

  const update = async (prompt: string): Promise<void> => {
    const preview = await server.askQuietly('footprint/retrieval', { uri, prompt });
    if (!preview || prompt !== pick.value) return;
    // The text is a prompt and not a filter, so no row may be hidden for not matching it.
    const { summary, text } = preview;
    const rows = [
      { label: `$(info) ${summary}`, description: text && 'Enter opens the exact text', text },
      ...preview.rows,
    ];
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

import { commands, window, type QuickPickItem } from 'vscode';
import type { Place, Target } from '../server/protocol';
import { goTo } from './go-to';
import type { LanguageServer } from './language-server';

interface Row extends QuickPickItem {
  place?: Place;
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
    const rows = [{ label: `$(info) ${preview.summary}` }, ...preview.rows];
    pick.items = rows.map((row) => ({ ...row, alwaysShow: true }));
  };

  pick.onDidChangeValue(update);
  pick.onDidAccept(() => {
    const place = pick.selectedItems[0]?.place;
    if (!place) return;
    const { command, arguments: args } = goTo(place);
    pick.hide();
    void commands.executeCommand(command, ...args);
  });
  pick.onDidHide(() => pick.dispose());
  pick.show();
  void update('');
}

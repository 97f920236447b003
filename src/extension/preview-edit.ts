import { commands, Uri, window, workspace } from 'vscode';
import type { PreviewRequest } from '../server/protocol';

const SCHEME = 'footprint-preview';
/** A row of the list doesn't wrap, so a warning takes several. */
const ROW = /\S.{0,78}(?=\s|$)|\S+/g;
let previews = 0;

/** Shows an edit as a diff that can't be typed in, and asks whether to make it. */
export async function previewEdit(request: PreviewRequest): Promise<boolean> {
  const { files } = request;
  const texts = new Map<string, string>();
  const uriOf = (file: string, text: string): Uri => {
    const query = `${previews}-${texts.size}`;
    texts.set(query, text);
    return Uri.from({ scheme: SCHEME, path: `/${file}`, query });
  };
  const label = `Preview ${++previews}: ${files.length > 1 ? `${files.length} files` : files[0]?.file}`;
  const sides = files.map(({ file, before, after }) => [uriOf(file, before), uriOf(file, after)]);
  const provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => texts.get(query),
  });
  try {
    const [only, another] = sides;
    await (only && !another
      ? commands.executeCommand('vscode.diff', ...only, label, { preview: false })
      : commands.executeCommand(
          'vscode.changes',
          label,
          sides.map(([before, after]) => [after, before, after]),
        ));
    return await askToApply(request);
  } finally {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(tabs.filter((tab) => tab.label.includes(label)));
    provider.dispose();
  }
}

async function askToApply({ title, outcome, warning = '' }: PreviewRequest): Promise<boolean> {
  const apply = { label: '$(check) Apply', description: outcome };
  const cancel = { label: '$(close) Cancel', description: 'Nothing has changed yet' };
  const warnings = (warning.match(ROW) ?? []).map((row, at) => ({
    label: `${at === 0 ? '$(warning)' : '$(blank)'} ${row}`,
  }));
  for (;;) {
    const options = { title, ignoreFocusOut: true };
    const chosen = await window.showQuickPick([apply, cancel, ...warnings], options);
    if (!chosen || !warnings.includes(chosen)) return chosen === apply;
  }
}

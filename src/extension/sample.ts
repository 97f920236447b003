import { commands, Uri, window, workspace } from 'vscode';

const SAMPLE_FILE = 'sample-tools.json';

async function exists(file: Uri): Promise<boolean> {
  return workspace.fs.stat(file).then(
    () => true,
    () => false,
  );
}

/**
 * Only a file in a folder has a floor and can have a budget, so a folder with nothing to count gets
 * the sample as a file. Anywhere else it stays untitled, and moves nobody's figures.
 */
export async function openSample(extensionUri: Uri, hasItems: boolean): Promise<void> {
  const bytes = await workspace.fs.readFile(
    Uri.joinPath(extensionUri, 'media/walkthrough/sample-tools.txt'),
  );
  const folder = workspace.workspaceFolders?.[0]?.uri;
  const file = folder && Uri.joinPath(folder, SAMPLE_FILE);
  if (file && !hasItems && !(await exists(file))) await workspace.fs.writeFile(file, bytes);
  if (file && (await exists(file)))
    return commands.executeCommand('vscode.open', file, { preview: false });
  const content = new TextDecoder().decode(bytes);
  await window.showTextDocument(await workspace.openTextDocument({ language: 'json', content }));
}

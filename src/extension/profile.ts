import { resolve } from 'node:path';
import { workspace, type ExtensionContext } from 'vscode';

/** Tell the CLI where this editor keeps its profiles: Insiders, a fork or a server has its own. */
export function profileVariables({ globalStorageUri }: ExtensionContext): Record<string, string> {
  const { workspaceFile } = workspace;
  return {
    // An extension's storage is in the default profile's `globalStorage`, whichever is in use.
    FOOTPRINT_VSCODE_USER: resolve(globalStorageUri.fsPath, '..', '..'),
    ...(workspaceFile && { FOOTPRINT_VSCODE_WORKSPACE: workspaceFile.fsPath }),
  };
}

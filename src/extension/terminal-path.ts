import { delimiter } from 'node:path';
import type { ExtensionContext } from 'vscode';
import { profileVariables } from './profile';

/** Lets the editor's terminals run `footprint`, as a server's skill does, with no Node installed. */
export function addCliToTerminals(context: ExtensionContext): void {
  const variables = context.environmentVariableCollection;
  variables.description = 'Adds the `footprint` command.';
  variables.replace('FOOTPRINT_NODE', process.execPath);
  for (const [name, value] of Object.entries(profileVariables(context)))
    variables.replace(name, value);
  // Last, so that the user's own comes first, and again after a login shell has reset the PATH.
  variables.append('PATH', delimiter + context.asAbsolutePath('dist/bin'), {
    applyAtProcessCreation: true,
    applyAtShellIntegration: true,
  });
}

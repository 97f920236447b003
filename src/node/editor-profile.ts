import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { URI } from 'vscode-uri';
import { listOf, recordOf, stringOf } from '../core/base/text/values';
import type { Homes } from './homes';

const upFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [] : [folder, ...upFrom(dirname(folder))];

/**
 * Where VS Code keeps the profile that it opens a project with, for `mcp.json` or `prompts`.
 * A profile may share either with the default one, whose folder is the editor's `User`.
 */
export function profileFolder(
  { editor, workspaceFile }: Homes,
  root: string,
  part: string,
): string {
  const stored = stateOf(editor);
  const byWorkspace = recordOf(recordOf(stored.profileAssociations).workspaces);
  const id = [workspaceFile ?? [], upFrom(root)]
    .flat()
    .map((opened) => byWorkspace[URI.file(opened).toString()])
    .find(Boolean);
  const profile = listOf(stored.userDataProfiles)
    .map(recordOf)
    .find(({ location }) => location === id);
  const isShared = recordOf(profile?.useDefaultFlags)[part.replace('.json', '')];
  const location = stringOf(profile?.location);
  return location && !isShared ? join(editor, 'profiles', location) : editor;
}

function stateOf(editor: string): Record<string, unknown> {
  try {
    return recordOf(
      JSON.parse(readFileSync(join(editor, 'globalStorage', 'storage.json'), 'utf8')),
    );
  } catch {
    // The editor then uses the default profile too.
    return {};
  }
}

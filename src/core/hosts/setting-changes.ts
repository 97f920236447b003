import { UserError } from '../base/errors/user-error';
import type { Files } from '../base/files';
import { applyEdits, editBetween } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { Source } from '../base/text/source';
import { withJsonValue } from '../syntax/json-edit';
import { setInTable } from '../syntax/toml-edit';
import type { Setting } from './mcp-facts';
import { settingsFile } from './settings';

/** The edits that make these settings in JSON or TOML files. None is safe in one that doesn't parse. */
export function settingChanges(files: Files, settings: Setting[]): FileChange[] {
  return [...new Set(settings.map(({ file }) => file))].map((file) => {
    const parsed = settingsFile(files, file);
    if (parsed?.problem)
      throw new UserError('cannotEdit', file, "it doesn't parse. Mend it first.");
    const before = parsed?.source.text ?? '';
    const after = settings.filter((one) => one.file === file).reduce(withSetting, before);
    return { file, edits: editBetween(before, after) };
  });
}

function withSetting(text: string, { file, path, value }: Setting): string {
  if (!file.endsWith('.toml')) return withJsonValue(text, path, value);
  const written = Array.isArray(value)
    ? `[${value.map((item) => JSON.stringify(item)).join(', ')}]`
    : JSON.stringify(value);
  return applyEdits(text, setInTable(new Source(file, text), path.map(String), written));
}

import { UserError } from '../base/errors/user-error';
import type { Files } from '../base/files';
import { changeOf } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { withJsonValue } from '../syntax/json-edit';
import { withTomlValue } from '../syntax/toml';
import type { Setting } from './mcp-facts';
import { settingsFile } from './settings';

/** The edits that make these settings in JSON or TOML files. None is safe in one that doesn't parse. */
export function settingChanges(files: Files, settings: Setting[]): FileChange[] {
  return [...new Set(settings.map(({ file }) => file))].flatMap((file) => {
    const parsed = settingsFile(files, file);
    if (parsed?.problem) throw new UserError('cannotEdit', file, "it doesn't parse. Fix it first.");
    const before = parsed?.source.text ?? '';
    const withValue = file.endsWith('.toml') ? withTomlValue : withJsonValue;
    const own = settings.filter((one) => one.file === file);
    const after = own.reduce((text, { path, value }) => withValue(text, path, value), before);
    // Formatters keep a short list on one line, and later entries follow the first.
    return changeOf(file, before, before ? after : after.replace(/\[\n +(.*)\n +\]/g, '[$1]'));
  });
}

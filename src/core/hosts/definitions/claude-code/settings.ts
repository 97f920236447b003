import { isPersonal } from '../../../base/files';
import type { Files } from '../../../base/files';
import { nameOf } from '../../../base/paths';
import { stringOf, stringsOf } from '../../../base/text/values';
import { filesUnder, isVisible } from '../../../base/walk';
import { neighbour } from '../../../syntax/json-tree';
import type { Injection } from '../../host';
import { alsoAtHome } from '../../parts';
import { firstSetting, settingIn } from '../../settings';

export const SETTINGS = '.claude/settings.json';
export const LAYERS = ['.claude/settings.local.json', SETTINGS, `~/${SETTINGS}`];

/** Only the committed settings apply to a project's file, so that every machine gates alike. */
export function setting(files: Files, personal: boolean, ...keys: string[]): unknown {
  return firstSetting(files, personal ? LAYERS : [SETTINGS], ...keys);
}

/** Every layer's rules apply. One with a scope, such as `Bash(rm *)`, leaves the tool in the context. */
export function denied(files: Files, personal: boolean): string[] {
  return (personal ? LAYERS : [SETTINGS])
    .flatMap((file) => stringsOf(settingIn(files, file, 'permissions', 'deny')))
    .filter((rule) => !rule.includes('('));
}

/** A variable under `env`, in lower case. */
export function envOf(files: Files, personal: boolean, name: string): string {
  const value = setting(files, personal, 'env', name);
  return typeof value === 'object' ? '' : String(value ?? '').toLowerCase();
}

export const isTruthy = (variable: string): boolean => /^(1|true|yes|on)$/.test(variable);

export const isOtherApi = (url: string): boolean =>
  !/^$|^https:\/\/api\.anthropic\.com(\/|$)/.test(url);

/** The setting that keeps tools from being deferred, where one does. */
export function searchOff(files: Files, personal: boolean): string | undefined {
  if (denied(files, personal).includes('ToolSearch')) return 'permissions.deny';
  const env = (name: string): string => envOf(files, personal, name);
  const betas = 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS';
  if (isTruthy(env(betas))) return betas;
  const search = env('ENABLE_TOOL_SEARCH');
  // `auto` defers only past a share of the window, so its worst case is that nothing is deferred.
  if (/^(0|false|no|off|auto|auto:0*[1-9]\d*)$/.test(search)) return 'ENABLE_TOOL_SEARCH';
  return isOtherApi(env('ANTHROPIC_BASE_URL')) && search === '' ? 'ANTHROPIC_BASE_URL' : undefined;
}

/** The settings that put a Markdown file in the system prompt, with the folder that holds it. */
const PROMPT_FOLDERS = { outputStyle: '.claude/output-styles', agent: '.claude/agents' };

/** Such a file is chosen by the name in its frontmatter, or else by that of the file. */
function titleOf(file: string, files: Files): string {
  const text = neighbour(files, file)?.text ?? '';
  return /^name:[ \t]*["']?(.*?)["']?\s*$/m.exec(text)?.[1] ?? nameOf(file).slice(0, -3);
}

export function systemPrompts(settingsFile: string, files: Files): Injection[] {
  const personal = settingsFile !== SETTINGS;
  return Object.entries(PROMPT_FOLDERS).flatMap(([key, folder]): Injection[] => {
    const name = stringOf(settingIn(files, settingsFile, key));
    if (!name || (personal && setting(files, true, key) !== name)) return [];
    const file = alsoAtHome(folder)
      .filter((one) => personal || !isPersonal(one))
      .flatMap((one) => filesUnder(one, files, isVisible))
      .find((path) => path.endsWith('.md') && titleOf(path, files) === name);
    if (!file && name.toLowerCase() === 'default') return [];
    const note = `"${key}" in ${settingsFile} puts it in the system prompt.`;
    const unknown = `what "${key}": "${name}" in ${settingsFile} adds`;
    return [{ name, path: [key], note, file, unknown, dropsFrontmatter: true }];
  });
}

import { isPersonal } from '../base/files';
import type { Files } from '../base/files';
import { ancestorsOf } from '../base/paths';
import { shortened } from '../base/text/format';
import { hashOf } from '../base/text/hash';
import { shellWords } from '../base/text/shell-words';
import { withLf } from '../base/text/source';
import { listOf, recordOf, stringOf, stringsOf } from '../base/text/values';
import { neighbour } from '../syntax/json-tree';
import type { Declaration, Host, Injection } from './host';
import { pathFrom } from './parts';

/** Past this many characters the model gets a preview and a path. */
export const MOST_OUTPUT = 10_000;
/** An earlier release's lock kept this much of a command, which is all that its digest covers. */
const OLD_LOCK_LENGTH = 200;

/** Our own hooks send the memory, which is counted where it lies. */
const OUR_HOOK = /footprint-lens\.cjs|\bfootprint hook\b/;
const SILENCED = /^[^;&|\n]*\s(?:1?>|&>)\s*\/dev\/null(?:\s+2>&1)?\s*$/;
const AT_START = /^(\.?\*)?$|startup/;
const PRINTS_FILE =
  /^cat\s+(?:\$\{?\w*?(PLUGIN_ROOT|PROJECT_DIR)\}?\/)?([^\s$`*?;&|<>-][^\s$`*?;&|<>]*)(?:\s+2>\s*\/dev\/null)?(?:\s*\|\|\s*true)?$/;
const PRINTS_WORDS = /^echo\s+(?:'([^'\\{]*)'|"([^"\\$`{]*)")$/;
const FOLDER_VARIABLE = /^\$\{?\w*?(?:(PLUGIN_ROOT|extensionPath)|PROJECT_DIR|workspacePath)\}?\//;
const SCRIPT = /(^|\/)[^./]+$|\.((ba|z)?sh|[cm]?[jt]s|py|rb|pl|php|go|ps1|cmd|bat)$/;

/** The files that a command names, of those in the repository or the user's plugin. */
function filesIn(parts: string[], pluginFolder: string, files: Files): string[] {
  // The second split opens a quoted script, such as the one after `sh -c`.
  const words = parts.flatMap(shellWords).flatMap((word) => [word, ...shellWords(word.text)]);
  const found = new Set<string>();
  for (const { text } of words) {
    const [variable = '', isPlugins] = FOLDER_VARIABLE.exec(text) ?? [];
    // A launcher may be given another script, by its name or by its path in the plugin.
    const folders = variable
      ? [isPlugins ? pluginFolder : '']
      : ['', ...[...found].flatMap(ancestorsOf)];
    const path = folders
      .flatMap((folder) => pathFrom(folder, text.slice(variable.length)) ?? [])
      .find((one) => isPersonal(one) === isPersonal(pluginFolder) && neighbour(files, one));
    if (path) found.add(path);
  }
  return [...found];
}

/** What a command prints, where that is plain without running it. */
function printedBy(command: string, pluginFolder: string, files: Files): string | undefined {
  const [, single, double] = PRINTS_WORDS.exec(command) ?? [];
  const [, variable, path] = PRINTS_FILE.exec(command.replace(/["']/g, '')) ?? [];
  const file = path && pathFrom(variable === 'PLUGIN_ROOT' ? pluginFolder : '', path);
  // What a file of the user's holds must not move the project's floor.
  const isShared = file && isPersonal(file) === isPersonal(pluginFolder);
  const text = single ?? double ?? (isShared ? neighbour(files, file)?.text : undefined);
  return text && withLf(text);
}

/** The hooks whose output joins the context of a new session. None of them is run. */
export function hookInjections(
  { hooks, title }: Host,
  { file, path, value }: Declaration,
  files: Files,
  plugin?: string,
): Injection[] {
  const pluginFolder = plugin ?? '';
  const events = hooks?.areOff?.(file, files) ? [] : (hooks?.events ?? []);
  const handlers = events.flatMap((event) =>
    listOf(value[event]).flatMap((group, at) => {
      const { matcher, hooks: list } = recordOf(group);
      if (event === events[0] && !AT_START.test(stringOf(matcher) ?? '')) return [];
      return listOf(list).map((handler, index) => ({
        event,
        handler: recordOf(handler),
        keys: [...path, event, at, 'hooks', index],
      }));
    }),
  );
  return handlers.flatMap(({ event, handler, keys }, index) => {
    // A hook that calls a URL or an MCP tool can answer with context too.
    const command = stringOf(handler.command ?? handler.url ?? handler.tool)?.trim();
    if (!command || handler.async === true || OUR_HOOK.test(command) || SILENCED.test(command))
      return [];
    const printed = hooks?.takesPlainText ? printedBy(command, pluginFolder, files) : undefined;
    const text = printed !== undefined && printed.length <= MOST_OUTPUT ? printed : undefined;
    const number = handlers.slice(0, index + 1).filter((one) => one.event === event).length;
    const name = `${event} hook${number > 1 ? ` ${number}` : ''}`;
    const note = `${title} adds what this hook prints to the context.`;
    const words = [stringOf(handler.command) ?? '', ...stringsOf(handler.args)];
    const runs = filesIn(words, pluginFolder, files);
    const script = runs.find((one) => SCRIPT.test(one));
    // The command may hold a credential, so it is never a part of the name.
    const unknown = `the output of the ${name} in ${file}${script ? `, which runs ${script}` : ''}`;
    const whole = JSON.stringify([command, handler.args, handler.env, handler.headers]);
    const digests = [whole, shortened(command.replace(/\s+/g, ' '), OLD_LOCK_LENGTH)].map(hashOf);
    const args = handler.args === undefined ? undefined : stringsOf(handler.args);
    const startHook =
      hooks && event === events[0] && handler.command
        ? { event, command, args, pluginFolder: plugin, takesPlainText: hooks.takesPlainText }
        : undefined;
    return [{ name, path: keys, note, text, startHook, unknown, digests, runs }];
  });
}

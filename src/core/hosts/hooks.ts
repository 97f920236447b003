import { isPersonal } from '../base/files';
import type { Files } from '../base/files';
import { shortened } from '../base/text/format';
import { withLf } from '../base/text/source';
import { listOf, recordOf, stringOf } from '../base/text/values';
import { neighbour } from '../syntax/json-tree';
import type { Declaration, Host, Injection } from './host';
import { isUsersOwn } from './locations';
import { pathFrom } from './parts';

/** Past this many characters the model gets a preview and a path. */
const MOST_OUTPUT = 10_000;
/** Characters of a command that name it. */
const MOST_SHOWN = 200;

/** Our own hooks send the memory, which is counted where it lies. */
const OUR_HOOK = /footprint-lens\.cjs|\bfootprint hook\b/;
const SILENCED = /^[^;&|\n]*\s(?:1?>|&>)\s*\/dev\/null(?:\s+2>&1)?\s*$/;
const PRINTS_FILE =
  /^cat\s+(?:\$\{?\w*?(PLUGIN_ROOT|PROJECT_DIR)\}?\/)?([^\s$`*?;&|<>-][^\s$`*?;&|<>]*)(?:\s+2>\s*\/dev\/null)?(?:\s*\|\|\s*true)?$/;
const PRINTS_WORDS = /^echo\s+(?:'([^'\\{]*)'|"([^"\\$`{]*)")$/;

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

function runsAtStart(matcher: unknown): boolean {
  return typeof matcher !== 'string' || /^(\.?\*)?$|startup/.test(matcher);
}

/** The hooks whose output joins the context of a new session. None of them is run. */
export function hookInjections(
  { hooks, title }: Host,
  { file, path, value }: Declaration,
  files: Files,
  pluginFolder = '',
): Injection[] {
  const events = hooks?.areOff?.(file, files) ? [] : (hooks?.events ?? []);
  const handlers = events.flatMap((event) =>
    listOf(value[event]).flatMap((group, at) => {
      const { matcher, hooks: list } = recordOf(group);
      if (event === events[0] && !runsAtStart(matcher)) return [];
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
    // A user's own command may hold a credential, and is in no lock.
    const shown = isUsersOwn(file)
      ? ''
      : `: ${shortened(command.replace(/\s+/g, ' '), MOST_SHOWN)}`;
    const unknown = `the output of the ${event} hook in ${file}${shown}`;
    return [{ name, path: keys, note, text, unknown }];
  });
}

import { CONFIG_FILE, DEFAULT_CONFIG } from '../config/config';
import type { Config } from '../config/config';
import { LOCK_FILE, parseLock } from '../config/lock';
import type { Lock } from '../config/lock';
import { messageOf } from '../base/errors/user-error';
import type { Files } from '../base/files';
import type { Problem } from '../base/problem';
import type { Code } from '../base/codes';
import { FILE_START, Source } from '../base/text/source';
import { parseUsage, USAGE_FILE } from '../usage/usage';
import type { Usage } from '../usage/usage';

/** What a project stores about itself. */
export interface Settings {
  config: Config;
  configSource?: Source;
  lock?: Lock;
  usage?: Usage;
  problems: Problem[];
}

export async function readSettings(files: Files): Promise<Settings> {
  const problems: Problem[] = [];
  const load = <Value>(
    file: string,
    code: Code,
    parse: (text: string) => Value,
  ): Value | undefined => {
    try {
      const text = files.read(file);
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      problems.push({ code, file, range: FILE_START, message: messageOf(error) });
      return undefined;
    }
  };
  const configSource = load(CONFIG_FILE, 'CONFIG_INVALID', (text) => new Source(CONFIG_FILE, text));
  let lockText: string | undefined;
  const lock = load(LOCK_FILE, 'LOCK_INVALID', (text) => parseLock((lockText = text)));
  const usage = load(USAGE_FILE, 'USAGE_INVALID', parseUsage);
  if (!configSource) return { config: DEFAULT_CONFIG, lock, usage, problems };

  const { readConfig } = await import('../config/read-config');
  const reading = readConfig(configSource, lock && lockText);
  const unframed = lock && [...lock.surfaces].filter(([, { framing }]) => framing === undefined);
  const pinnedWithoutFraming = unframed?.map(([id]) => id) ?? reading.config.pinnedWithoutFraming;
  const config = {
    ...reading.config,
    gatesScopes: lock?.gatesScopes ?? false,
    pinnedWithoutFraming,
  };
  return { config, configSource, lock, usage, problems: [...reading.problems, ...problems] };
}

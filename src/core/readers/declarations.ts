import { normalize } from 'pathe';
import type { Problem } from '../base/problem';
import type { Declaration } from '../base/sets';
import { Source } from '../base/text/source';
import { CONFIG_FILE } from '../config/config';
import { placeInConfig } from '../config/locate';
import type { ReadContext, Reader } from './reader';

/** The config's `surfaces`. As a reader, it follows an exported list of names as that is edited. */
export function declarationsReader(readersOf: (file: string) => Reader[]): Reader {
  /** The names, or why there are none. */
  async function exportedList(reference: string, context: ReadContext): Promise<string[] | string> {
    const at = reference.lastIndexOf('#');
    const [file, exported] = [normalize(reference.slice(0, at)), reference.slice(at + 1)];
    const text = context.files.read(file);
    if (text === undefined) return `${file} doesn't exist`;
    const reader = readersOf(file).find((one) => one.readNames);
    if (!reader)
      return `lists are read from TypeScript, JavaScript and Python, and ${file} is none`;
    const names = await reader.readNames?.(new Source(file, text), exported, context);
    return names ?? `${file} exports no list ${exported} that can be read without running it`;
  }

  return {
    matches: (file) => file === CONFIG_FILE,
    async read(source, context) {
      if (!source.text.includes('"surfaces"')) return {};
      const { readConfig } = await import('../config/read-config');
      const declarations: Declaration[] = [];
      const problems: Problem[] = [];
      for (const [key, { names: written, ...rest }] of readConfig(source).config.surfaces) {
        const names = typeof written === 'string' ? await exportedList(written, context) : written;
        const place = placeInConfig(source, ['surfaces', key], 'key');
        if (typeof names !== 'string') declarations.push({ ...rest, key, ...place, names });
        else {
          const message = `The selection "${key}" has no names: ${names}.`;
          problems.push({ code: 'SURFACE_INVALID', ...place, message });
        }
      }
      return { declarations, problems };
    },
  };
}

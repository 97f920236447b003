import { toolReader } from '../tool-reader';
import { dataLanguage } from './language';
import type { Source } from '../../base/text/source';

/**
 * A file is parsed only where it has all the signs of one row. They look for whole keys, since lock
 * files have `plugin-transform-parameters` and the like.
 */
const SIGNS = [
  [/input_?schema|parameters_?json_?schema|function_?declarations|languageModelTools/i],
  [
    /parameters(?<![\w/-]parameters)["']?\s*[:{]/,
    /type["']?\s*:\s*["']?object|properties["']?\s*:|parameters["']?\s*:\s*\{\s*\}/i,
  ],
  [/functions(?<![\w/-]functions)["']?\s*:\s*[[-]/],
  [/type["']?\s*:\s*["']?(?:function|custom)\b/, /\bname["']?\s*:/],
  [/^tools:|\bkind: *tools?\b/m],
  // A request body without tools.
  [
    /^model(?:Id)?:|"model(?:Id)?"\s*:/m,
    /(?:messages|input|contents)"?\s*:\s*[["-]|^input:/m,
    /\b(?:system|developer|instructions|system_?instruction)\b/i,
  ],
];

/** Tool definitions and request bodies in JSON, JSONC and YAML, known by their shape. */
export const toolListReader = toolReader({
  matches: (file) => /\.(jsonc?|ya?ml)$/i.test(file) && !/(^|\/)\.(footprint|foundry)\//.test(file),
  hasSign,
  load: async () => dataLanguage,
});

/** For a `.snap` file, which may hold anything, and for any file that the user names. */
export const jsonByContentReader = toolReader({
  matches: (file) => file.endsWith('.snap'),
  hasSign: (source) => /^\s*(\[\s*)?\{\s*"/.test(source.text) && hasSign(source),
  load: async () => dataLanguage,
});

function hasSign({ file, text }: Source): boolean {
  // An entry in Docker's catalog describes a server that is defined elsewhere.
  if (/(^|\/)server\.ya?ml$/.test(file) && /^(about|image|meta):/m.test(text)) return false;
  return SIGNS.some((signs) => signs.every((sign) => sign.test(text)));
}

import { toolReader } from '../tool-reader';
import { dataLanguage } from './language';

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
  hasSign: ({ text }) => SIGNS.some((signs) => signs.every((sign) => sign.test(text))),
  load: async () => dataLanguage,
});

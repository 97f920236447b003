import { toolReader } from '../tool-reader';
import { dataLanguage } from './language';

/** Each looks for a whole key, since lock files have `plugin-transform-parameters` and the like. */
const TOOL_SIGNS = [
  /input_?schema|parameters_?json_?schema|function_?declarations|languageModelTools/i,
  /parameters(?<![\w/-]parameters)["']?\s*(?::\s*[^\s[-]|\{)/,
  /functions(?<![\w/-]functions)["']?\s*:/,
  /\btype["']?\s*:\s*["']?(?:function|custom)\b|^tools:|\bkind: *tools?\b/m,
];

/** A request body without tools has all of these. */
const REQUEST_SIGNS = [
  /\b(?:messages|input|contents)["']?\s*:/,
  /\bmodel(?:Id)?["']?\s*:/,
  /\b(?:system|developer|instructions|system_?instruction)\b/i,
];

/** Tool definitions and request bodies in JSON, JSONC and YAML, known by their shape. */
export const toolListReader = toolReader({
  matches: (file) => /\.(jsonc?|ya?ml)$/i.test(file) && !/(^|\/)\.(footprint|foundry)\//.test(file),
  hasSign: ({ text }) =>
    TOOL_SIGNS.some((sign) => sign.test(text)) || REQUEST_SIGNS.every((sign) => sign.test(text)),
  load: async () => dataLanguage,
});

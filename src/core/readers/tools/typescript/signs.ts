export const SOURCE_FILE = /\.(?:[cm]?[jt]s|[jt]sx)$/;
export const DECLARATION_FILE = /\.d\.[cm]?ts$/;

const SDK_CALL = /\.(?:tool|registerTool)\s{0,20}[(<]|input_?[sS]chema|tool_search|toolSearch/;
/** A call that names tools, unless it only uses one. */
const TOOL_CALL = /(?:\btool|(?<!call|invoke|execute|run|use|handle|\bis|\bhas)Tool)\s{0,20}[(<]/;
/** The same with a name and more after it, as a helper that takes a description is called. */
const NAMED_TOOL_CALL =
  /[tT]ool\(\s{0,40}(?:[\w.]{1,40},\s{0,40})?["'][\w.-]{1,128}["'],\s{0,40}["'`]/;
const DESCRIBED = /\bdescription["']?\s{0,4}[:=,(}]/;
const PARAMETERS = /\bparameters(?:JsonSchema)?["']?\s{0,4}[:=,]/;
const TOOL_WORD = /(?:\b|_)(?:tools?|TOOLS?)(?![a-z])|Tools?(?![a-z])/;
const ANY_SCHEMA = /[sS]chema|\bzod\b|\bz\./;
const ZOD = /\bz(?:od)?\s{0,40}\.[a-z]/;

/** Cheap, and generous: a file that fails this is never parsed. With no path, it tests a function. */
export function hasSignOfTool(text: string, path = ''): boolean {
  if (SDK_CALL.test(text) || NAMED_TOOL_CALL.test(text)) return true;
  const namesTools = (): boolean => TOOL_WORD.test(path) || TOOL_WORD.test(text);
  if (!DESCRIBED.test(text))
    return ZOD.test(text) && (TOOL_CALL.test(text) || (path !== '' && namesTools()));
  return (
    PARAMETERS.test(text) ||
    TOOL_CALL.test(text) ||
    (ANY_SCHEMA.test(text) && namesTools()) ||
    /type["']?: ?["']function/.test(text)
  );
}

export function hasSignOfWorkflow(text: string, path: string): boolean {
  return /(?:^|\/)workflows\//.test(path) && /\bmeta\b/.test(text) && /\bagent\s*\(/.test(text);
}

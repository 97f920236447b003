export const SOURCE_FILE = /\.(?:[cm]?[jt]s|[jt]sx)$/;
export const DECLARATION_FILE = /\.d\.[cm]?ts$/;

const TOOL_CALL = /(?:\btool|[a-z_]Tool)\s{0,20}[(<]/;
const DESCRIPTION = /description/i;
const SCHEMA_KEY = /input_?schema|\bparameters(?:JsonSchema)?["']?\s{0,20}[:=,]/i;
const TOOL_WORD = /(?:\b|_)(?:tools?|TOOLS?)(?![a-z])|Tools?(?![a-z])/;
const ANY_SCHEMA = /schema|\bzod\b|\bz\./i;
const SEARCH_TOOL = /tool_search|toolSearch/;

/** Cheap, and generous: text that fails this is never parsed. */
export function hasSignOfTool(text: string, path = ''): boolean {
  if (TOOL_CALL.test(text) || SEARCH_TOOL.test(text)) return true;
  const described = DESCRIPTION.test(text);
  if (SCHEMA_KEY.test(text) && (described || /input_?schema/i.test(text))) return true;
  return (
    ANY_SCHEMA.test(text) &&
    (TOOL_WORD.test(path) || (TOOL_WORD.test(text) && (described || path !== '')))
  );
}

export function hasSignOfWorkflow(text: string, path: string): boolean {
  return /(?:^|\/)workflows\//.test(path) && /\bmeta\b/.test(text) && /\bagent\s*\(/.test(text);
}

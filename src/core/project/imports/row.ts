import type { ImportReader } from '../../languages/language';
import { pythonImports } from '../../languages/python/imports';
import { typescriptImports } from '../../languages/typescript/imports';
import {
  INTERCEPTS,
  PICKS_TOOLS,
  MAKES_SYSTEM_MESSAGE,
  NAMES_SYSTEM_PROMPT,
} from '../../readers/imports';
import type { ImportRow } from '../../readers/imports';
import { SYSTEM_MESSAGE, SYSTEM_PROMPT } from '../../sdks/dependencies';
import { interceptsToolCalls } from '../../sdks/mcp/interceptors';
import { isCatalogModule } from '../../tools/catalog-module';

const TOOLS_VARIABLE = /env(?:iron)?(?:\.get)?[.[("']{1,2}((?:[A-Z\d]+_)*TOOL(?:S|SETS?))\b/;

export function importReaderOf(file: string): ImportReader | undefined {
  return [typescriptImports, pythonImports].find((reader) => reader.matches(file));
}

/** A file's row of the import graph. Its path only chooses the language. */
export function importRowOf(file: string, text = ''): ImportRow {
  const row = importReaderOf(file)?.scan(text);
  if (!row) return { imports: [], aliases: [], signs: {} };
  const signs = { ...row.signs };
  if (interceptsToolCalls(text) && !isCatalogModule(text)) signs[INTERCEPTS] = [''];
  if (SYSTEM_MESSAGE.test(text)) signs[MAKES_SYSTEM_MESSAGE] = [''];
  if (SYSTEM_PROMPT.test(text)) signs[NAMES_SYSTEM_PROMPT] = [''];
  const variable = TOOLS_VARIABLE.exec(text)?.[1];
  if (variable) signs[PICKS_TOOLS] = [variable];
  return { ...row, signs };
}

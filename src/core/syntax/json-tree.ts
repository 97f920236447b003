import { createScanner, getNodeValue, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import { skippingFailures } from '../base/files';
import type { Files } from '../base/files';
import { LIMITS } from '../base/limits';
import type { Problem } from '../base/problem';
import { FILE_START, Source } from '../base/text/source';
import type { Range } from '../base/text/source';
import { recordOf } from '../base/text/values';

/** `root` is as much as could be read. */
export function parseJsonTree(source: Source): { root?: Node; problem?: Problem } {
  const { file, text } = source;
  if (nestsTooDeep(text)) {
    const message = `${file} nests deeper than the limit of ${LIMITS.nesting} levels. Flatten it.`;
    return { problem: { code: 'LIMIT_EXCEEDED', file, range: FILE_START, message } };
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return { root };
  const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
  const message = `This is not valid JSON (${cause.toLowerCase()}). Fix it here.`;
  return { root, problem: { code: 'SYNTAX_ERROR', file, range: rangeOf(source, error), message } };
}

/** The parser recurses, so depth is checked first. Only a matching bracket ends a level. */
function nestsTooDeep(text: string): boolean {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  while (open.length <= LIMITS.nesting && scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text[scanner.getTokenOffset()];
    if (token === '{' || token === '[') open.push(token === '{' ? '}' : ']');
    else if (token === open.at(-1)) open.pop();
  }
  return open.length > LIMITS.nesting;
}

export function rangeOf(
  source: Source,
  { offset, length }: Pick<Node, 'offset' | 'length'>,
): Range {
  return source.range(offset, offset + length);
}

/** An object's properties. Of a repeated key the last one counts, as it does for the hosts. */
export function propertiesOf(node: Node | undefined): Map<string, { key: Node; value: Node }> {
  const properties = new Map<string, { key: Node; value: Node }>();
  for (const property of (node?.type === 'object' && node.children) || []) {
    const [key, value] = property.children ?? [];
    if (key && value) properties.set(key.value, { key, value });
  }
  return properties;
}

export function recordAt(node: Node | undefined): Record<string, unknown> {
  return recordOf(node && getNodeValue(node));
}

/** A file beside the one being read. If it is unreadable, its own reading reports that. */
export function neighbour(files: Files, file: string): Source | undefined {
  const text = skippingFailures(files).read(file);
  return text === undefined ? undefined : new Source(file, text);
}

// What can be told about Python's text without a parser: where its strings and comments are.

const quoted = (quote: string): string =>
  String.raw`${quote}{3}[^${quote}\\]*(?:(?:\\[^]|${quote}(?!${quote}{2}))[^${quote}\\]*)*(?:${quote}{3})?|` +
  String.raw`${quote}[^${quote}\\\r\n]*(?:\\(?:\r\n|[^])[^${quote}\\\r\n]*)*${quote}?`;
const COMMENT_OR_STRING = String.raw`#[^\r\n]*|${quoted('"')}|${quoted("'")}`;

/** Where each top-level definition starts, with its decorators. */
export function definitionStarts(text: string): number[] {
  const tokens = new RegExp(String.raw`${COMMENT_OR_STRING}|^(@|(?:async|def|class)\b)`, 'gm');
  const starts: number[] = [];
  let isDecorated = false;
  for (const { 1: keyword, index } of text.matchAll(tokens)) {
    if (!keyword) continue;
    if (!isDecorated) starts.push(index);
    isDecorated = keyword === '@';
  }
  return starts;
}

/** Whether each line of code starts with this white space. Strings and comments may do as they like. */
export function isIndented(text: string, indent: string): boolean {
  const tokens = new RegExp(String.raw`${COMMENT_OR_STRING}|^(?!${indent})([ \t]*[^\s#])`, 'gm');
  return [...text.matchAll(tokens)].every(([, outdented]) => !outdented);
}

/**
 * Valid Python that our grammar rejects, respelled in as many characters. Nodes take their text from
 * the original, so only the shape of the tree comes from this.
 */
export function forOlderGrammar(text: string): string {
  const generic = String.raw`\b(?:def|class|type) \w+ ?\[`;
  const nested = (depth: number): string =>
    String.raw`\[(?:[^[\]]${depth > 0 ? `|${nested(depth - 1)}` : ''})*\]`;
  const indexedTwice = String.raw`(?<![.\w])[A-Za-z_]\w*(?=${nested(4)}\[)`;
  const tokens = new RegExp(
    String.raw`${COMMENT_OR_STRING}|${generic}|${indexedTwice}|\\?\r?\n|[()[\]{}=]`,
    'g',
  );
  const open: string[] = [];
  const respell = (token: string): string => {
    if (/^["']/.test(token)) return token.replace(/:=(?=[<>^]?[+\d])/g, ':_');
    // In an annotation, the grammar takes `A[B][C]` only where `A` is no plain name.
    if (/^\w+$/.test(token)) return '1'.repeat(token.length);
    if (/^[)\]}]$/.test(token)) open.pop();
    else if (/^[^#].*\[$|^[([{]$/.test(token)) open.push(token);
    // The default of a type parameter becomes one more parameter.
    else if (token === '=') return (open.at(-1)?.length ?? 0) > 1 ? ',' : token;
    // The grammar heeds the indentation of lines inside brackets.
    else if (open.length > 0) return ' '.repeat(token.length);
    return token;
  };
  return text.replace(/\blazy (import|from)\b/g, '$1     ').replace(tokens, respell);
}

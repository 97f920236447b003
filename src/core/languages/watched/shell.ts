import type { Source } from '../../base/text/source';
import type { Found } from './inputs';

const TOKEN =
  /(?<=^|\s)(?:#|REM\b|::).*|<<-?\s*(['"]?)(\w+)\1(.*\r?\n)([^]*?)^\s*\2\s*$|"(?:[^"\\]|\\[^])*"|'[^']*'|\\\r?\n|[\n;]|[^\s"';]+/gm;
const VARIABLE = /\$\{[^}]*\}|\$\(.*?(?:\)|$)|\$\w+|%[~\w]+%?/g;
/** It writes to the standard error or to a file, or calls what does. */
const UNSEEN = /(?<![2<=-])>>?\s*(?!&1)[^\s=]|^\W*(log|debug|warn|die|err|fail)\w*\s/;
const MAY_PRINT = /\b(echo|printf|cat|jq|Write-Output)\b|^\s*(local |export )?\$?\w+ ?\+?=/;
const TEST = /(?<=^|\s)(\[\[? .*? \]\]?|test -\w \S+)/g;
const SENTENCE = /\p{L}\p{P}?\s+\p{L}+\p{P}?\s+\p{L}|[^\P{L}\p{sc=Latin}]/u;

/** The text that a shell script may print, and the paths that it names. It parses nothing. */
export function readScript(source: Source): { found: Found[]; paths: string[] } {
  const commands: RegExpExecArray[][] = [[]];
  for (const token of source.text.matchAll(TOKEN)) {
    if (/^[\n;]$/.test(token[0])) commands.push([]);
    else if (!/^(#|REM\b|::)/.test(token[0])) commands.at(-1)?.push(token);
  }
  const [found, paths]: [Found[], string[]] = [[], []];
  for (const tokens of commands) {
    const outside = tokens.map((token) => token[3] ?? token[0].replace(/^["'][^]*/, '""'));
    const code = outside.join(' ').replace(/^(then|else|do) /, '');
    if (UNSEEN.test(code)) continue;
    const written = tokens.map((token) => token[3] ?? token[0]).join(' ');
    const words = written.replace(TEST, '').replace(/\$\{[^}]*\}|\$\w+/g, '*');
    paths.push(...(words.match(/[\w*./@-]*(\/[\w*.-]+|\w\.\w+)/g) ?? []));
    if (!MAY_PRINT.test(code)) continue;
    const quoted = tokens.flatMap((token) => token[4] ?? /^["']([^]*).$/.exec(token[0])?.[1] ?? []);
    const bare = /^echo (.*)/.exec(code)?.[1]?.replaceAll('""', '') ?? '';
    const text = [...quoted, bare].join(' ').replace(VARIABLE, '{}');
    const start = tokens[0]?.index ?? 0;
    const end = start + (tokens[0]?.[0].length ?? 0);
    if (SENTENCE.test(text)) found.push({ source, start, end, holder: '', text });
  }
  return { found, paths };
}

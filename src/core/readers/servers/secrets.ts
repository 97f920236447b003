// Finds credentials by where they stand: after a flag, under a JSON key, in a URL, in a script.

import { visit } from 'jsonc-parser';
import { shellWords } from './shell-words';

const MASK = '***';

/** Where a credential stands in a word, and its value once quotes and escapes are taken off. */
interface Secret {
  start: number;
  end: number;
  value: string;
}

/** How deep JSON, scripts and URLs may hold one another. What lies deeper is masked whole. */
const DEEPEST = 8;

const SECRET_NAME =
  /(key|token|secret|password|passwd|passphrase|pass|auth|authorization|credentials?|cookie|signature|dsn|[_-]pwd|[_-]pat|\bsig)$/i;
const VARIABLE = /^(\$\{(\w+:)?[\w-]+\}|\$([A-Z_][A-Z\d_]*)?|%\w+%)$/;
const ASSIGNMENT = /^(-*[\w.-]+)(=|:(?!\/\/) ?)/;
/** Not after `@`, `#` or `sha256:`, where it is a version. */
const LONG_RUN = /(?<![@#\w-]|sha256:)[\w-]{20,}/g;

const FLAG = /^--?[\w.-]+$/;
const SCRIPT_FLAG = /^(-[a-z]{0,3}c|-[ep]|--eval|--print|--call|--?command|--stdio|eval)$/i;
/** After one of these, the words are joined into one line for a shell. */
const JOINER = /^(\/[ck]|ssh|wsl|-command)(\.exe)?$/i;
/** JSON or a URL. */
const DATA = /^(\s*\{\s*"|\s*\[\s*["{[]|[a-z][a-z\d+.:-]*:\/\/\S*$)/i;
const INTERPRETER = /(^|[\\/])(node|bun|deno|tsx|perl|ruby)(\.exe)?$/i;

export function isSecretName(name: string): boolean {
  // In capitals, PWD is the working folder.
  return SECRET_NAME.test(name) || /^[Pp]wd$/.test(name);
}

/** Letters and digits mixed in a run longer than any word. */
export function looksRandom(text: string): boolean {
  return text
    .split(/[^a-z0-9]/i)
    .some((run) => run.length >= 20 && /\d/.test(run) && /[a-z]/i.test(run));
}

/** The credentials in a command's words, a URL or an env value, and those inside them. */
export function secretsIn(words: readonly string[]): string[] {
  const byWord = inWords(words, 0);
  const found = byWord.flat();
  const asWritten = words.flatMap((word, index) =>
    (byWord[index] ?? []).map(({ start, end }) => word.slice(start, end)),
  );
  // `Password=abc;Host=db` is masked to its end, and a server may repeat just the first part.
  const parts = found.flatMap(({ value }) => [...inText(value, 1), ...inScript(`key=${value}`, 1)]);
  return [...asWritten, ...[...found, ...parts].map(({ value }) => value)];
}

/** Each word with its credentials masked. What a shell or an interpreter would run stays. */
export function maskWords(words: readonly string[]): string[] {
  return inWords(words, 0).map((secrets, index) => {
    const word = words[index] ?? '';
    let [masked, done] = ['', 0];
    for (const { start, end } of secrets.sort((a, b) => a.start - b.start)) {
      if (start >= done) masked += word.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + word.slice(done);
  });
}

/**
 * A function that masks each value. One of under eight characters is masked only where it stands
 * alone, since it may be part of an ordinary word.
 */
export function masker(values: Iterable<string>): (text: string) => string {
  const patterns = [...new Set(values)]
    .filter((value) => value !== '')
    .sort((a, b) => b.length - a.length)
    .map((value) => ({ value, short: value.length < 8 }));
  return (text) =>
    patterns.reduce(
      (masked, { value, short }) =>
        masked.replaceAll(value, (_, at: number) => {
          const edges = (masked[at - 1] ?? '') + (masked[at + value.length] ?? '');
          return short && /\w/.test(edges) ? value : MASK;
        }),
      text,
    );
}

function inWords(words: readonly string[], depth: number): Secret[][] {
  const interpreterAt = words.findIndex((word) => INTERPRETER.test(word));
  const joinerAt = words.findIndex((word) => JOINER.test(word));
  return words.map((word, index) => {
    const flag = words[index - 1] ?? '';
    // `-e` gives Node its code, and Docker an env value.
    const isCode = flag !== '-e' || (interpreterAt >= 0 && interpreterAt < index);
    const joined = joinerAt >= 0 && index > joinerAt && /[&|<>]|; /.test(word);
    const isScript = (SCRIPT_FLAG.test(flag) && isCode) || (joined && !isSecretName(flag));
    if (isScript && !DATA.test(word)) return inScript(word, depth + 1);
    if (FLAG.test(flag) && isSecretName(flag) && !/^--?[a-z-]+(=|$)/i.test(word)) {
      return secretFrom(word, 0);
    }
    const assignment = /^(-e|--env|-H|--header)$/.test(flag) && ASSIGNMENT.exec(word);
    return assignment ? secretFrom(word, assignment[0].length) : inText(word, depth);
  });
}

/** The rest of the text is a credential, unless it only names a variable. */
function secretFrom(text: string, from: number): Secret[] {
  const start = from + (/^(Bearer|Basic|Token) /i.exec(text.slice(from))?.[0].length ?? 0);
  const value = text.slice(start);
  return value === '' || VARIABLE.test(value) ? [] : [{ start, end: text.length, value }];
}

function inText(text: string, depth: number): Secret[] {
  if (depth > DEEPEST) return secretFrom(text, 0);
  if (DATA.test(text)) return /^[a-z]/i.test(text) ? inUrl(text) : inJson(text, depth + 1);
  const [assigned, name = ''] = ASSIGNMENT.exec(text) ?? [];
  if (assigned && isSecretName(name)) return secretFrom(text, assigned.length);
  if (assigned && DATA.test(text.slice(assigned.length))) {
    return shifted(inText(text.slice(assigned.length), depth + 1), assigned.length);
  }
  const [first] = shellWords(text);
  if (first && first.text !== text) return inScript(text, depth + 1);
  const named = [...text.matchAll(/(?<![\w-])([\w-]+)=/g)].find(([, key = '']) =>
    isSecretName(key),
  );
  return [...(named ? secretFrom(text, named.index + named[0].length) : []), ...inUrl(text)];
}

function inScript(script: string, depth: number): Secret[] {
  if (depth > DEEPEST) return secretFrom(script, 0);
  const words = shellWords(script);
  const found = inWords(
    words.map(({ text }) => text),
    depth,
  );
  return words.flatMap(({ offsets, runs }, index) =>
    (runs ? [] : (found[index] ?? [])).map(({ start, end, value }) => ({
      start: offsets[start] ?? 0,
      end: (offsets[end - 1] ?? 0) + 1,
      value,
    })),
  );
}

function inJson(json: string, depth: number): Secret[] {
  // The parser recurses once for each open bracket.
  if (json.split(/[{[]/).length > 1000) return secretFrom(json, 0);
  const found: Secret[][] = [];
  let previous = '';
  visit(json, {
    onLiteralValue(literal: unknown, offset, length, _line, _column, pathOf) {
      if (typeof literal !== 'string' && typeof literal !== 'number') return;
      const [text, path] = [String(literal), pathOf()];
      const inner = path.some((key) => isSecretName(String(key)))
        ? secretFrom(text, 0)
        : (inWords([typeof path.at(-1) === 'number' ? previous : '', text], depth)[1] ?? []);
      previous = text;
      const quote = typeof literal === 'string' ? 1 : 0;
      const [start, end] = [offset + quote, offset + length - quote];
      // Escapes move the offsets, so such a string is masked whole.
      const exact = end - start === text.length;
      found.push(exact ? shifted(inner, start) : inner.map(({ value }) => ({ start, end, value })));
    },
  });
  return found.flat();
}

/** Not through `URL`, which refuses or cuts a password with `#`, `?` or `/` in it. */
function inUrl(url: string): Secret[] {
  const user = /^.*?:\/\/[^/:?#]*:(?!\d+([/?#]|$))/.exec(url)?.[0].length;
  const password = user ? secretFrom(url.slice(0, Math.max(0, url.lastIndexOf('@'))), user) : [];
  const parameters = [...url.matchAll(/[?&;#]([\w.-]+)=(?=([^&]{0,4096}))/g)];
  const inQuery = parameters.flatMap(({ 0: head, 1: name = '', 2: value = '', index }) => {
    return isSecretName(name) ? shifted(secretFrom(value, 0), index + head.length) : [];
  });
  return [...password, ...inQuery, ...randomRuns(url)];
}

function randomRuns(text: string): Secret[] {
  return [...text.matchAll(LONG_RUN)]
    .filter(([run]) => looksRandom(run))
    .map(({ 0: value, index }) => ({ start: index, end: index + value.length, value }));
}

function shifted(secrets: Secret[], by: number): Secret[] {
  return secrets.map(({ start, end, value }) => ({ start: start + by, end: end + by, value }));
}

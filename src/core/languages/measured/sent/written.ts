import { FileCache } from '../../../base/cache';
import type { ReadAsset } from '../../../base/files';
import { groupBy } from '../../../base/maps';
import { withLf } from '../../../base/text/source';
import type { Source } from '../../../base/text/source';
import { JSON_SYNTAX } from '../../../syntax/data/json';
import type { Data } from '../../../syntax/data/tree';
import { loadParser } from '../../../syntax/grammars';
import { languageOf } from '../languages/languages';
import { decodeString, INTERPOLATION } from '../source/literals';
import { outlineOf } from '../source/outline';
import { partsIn } from '../source/part';
import type { Part } from '../source/part';

/** A text that a program could send: a string, a value in a data file, or a whole file. */
export interface WrittenText {
  /** The names on the way to it, and its number among the texts there. Empty for a whole file. */
  key: string;
  /** With `INTERPOLATION` for what only running the code tells. */
  text: string;
  start: number;
  end: number;
  /** In source that we parse. */
  statement?: Statement;
}

export interface Statement {
  /** The variable that it sets or adds to. */
  subject: string;
  names: Set<string>;
  /** All those of its file. */
  siblings: Statement[];
}

const QUOTED = /"""[^]*?"""|'''[^]*?'''|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\\n])*'/g;
const PROSE_FILE = /\.(mdx?|txt|rst)$/i;

const known = new FileCache<WrittenText[]>();

/** Every text of a file, in any language. */
export async function writtenIn(source: Source, readAsset: ReadAsset): Promise<WrittenText[]> {
  const { file, text } = source;
  const language = languageOf(file);
  const parser = language && (await loadParser(language.grammar(file), readAsset));
  const yaml = /\.ya?ml$/i.test(file) && (await import('../../../syntax/data/yaml')).YAML_SYNTAX;
  const syntax = yaml || (/\.jsonc?$/i.test(file) && JSON_SYNTAX);
  return known.get(file, text, () => {
    if (parser) return numbered(inCode(outlineOf(source, language, parser).root));
    if (syntax) return numbered(inData(syntax.parse(text).root, ''));
    const whole = { key: '', text: withLf(text), start: 0, end: text.length };
    return [whole, ...(PROSE_FILE.test(file) ? [] : numbered(inQuotes(text)))];
  });
}

function numbered(texts: WrittenText[]): WrittenText[] {
  return [...groupBy(texts, ({ key }) => key)].flatMap(([key, all]) =>
    all.map((one, at) => ({ ...one, key: `${key} ${at + 1}/${all.length}`.trim() })),
  );
}

function inCode(root: Part): WrittenText[] {
  const texts: WrittenText[] = [];
  const siblings: Statement[] = [];
  const statementOf = (part: Part): Statement => {
    const subject = (part.kind === 'chain' ? part.children.at(-2) : part)?.name ?? '';
    const statement = { subject, names: new Set<string>(), siblings };
    siblings.push(statement);
    return statement;
  };
  const visit = (part: Part, key: string, statement: Statement): void => {
    const { kind, name, children, start, end } = part;
    if (kind === 'name' || kind === 'call') statement.names.add(name);
    const isLiteral = (one: Part): boolean => one.kind === 'literal';
    const isList = kind === 'group' && children.filter(isLiteral).length * 2 > children.length;
    const isJoin = kind === 'join' && children.some(isLiteral);
    if (isLiteral(part) || kind === 'doc') texts.push({ key, text: name, start, end, statement });
    else if (isList || isJoin) {
      const pieces = children.map((one) => (isLiteral(one) ? one.name : INTERPOLATION));
      texts.push({ key, text: pieces.join(isList ? '\n' : ''), start, end, statement });
    }
    const inside = /^(variable|function|type|pair)$/.test(kind) ? `${key}.${name}` : key;
    for (const inner of partsIn(part)) {
      if (inner === part.key || ((isList || isJoin) && isLiteral(inner))) continue;
      // Each option of a call or an object has a value of its own.
      const own = inner.kind === 'pair' ? statementOf({ ...inner, name: '' }) : statement;
      visit(inner, inside, kind === 'block' || kind === 'type' ? statementOf(inner) : own);
    }
  };
  visit(root, '', statementOf(root));
  return texts;
}

function inData({ value, children, start, end }: Data, key: string): WrittenText[] {
  if (typeof value === 'string') return [{ key, text: withLf(value), start, end }];
  return children.flatMap((child) => inData(child, child.key ? `${key}.${child.key.text}` : key));
}

/** For a language that has no grammar here. Most spell their escapes as Python does. */
function inQuotes(text: string): WrittenText[] {
  const language = languageOf('.py');
  return [...text.matchAll(QUOTED)].map(({ 0: quoted, index: start }) => ({
    key: /([\w-]+)\W*$/.exec(text.slice(Math.max(0, start - 60), start))?.[1] ?? '',
    text: language ? decodeString(quoted, language) : quoted,
    start,
    end: start + quoted.length,
  }));
}

import { applyEdits } from '../../base/text/edits';
import type { TextEdit } from '../../base/text/edits';
import type { Source } from '../../base/text/source';
import type { RuleFolder } from '../../hosts/host';
import { scopeLines } from '../../hosts/scoped-rule';
import { frontmatterOf } from './frontmatter';
import type { Field, Frontmatter } from './frontmatter';

/** Adds or replaces keys, creating the frontmatter if there is none. */
export function setFrontmatter(source: Source, values: Record<string, string>): TextEdit[] {
  const { text, eol } = source;
  const frontmatter = frontmatterOf(source);
  const edits: TextEdit[] = [];
  const added: string[] = [];
  for (const [key, value] of Object.entries(values)) {
    const field = frontmatter?.fields.get(key);
    if (!field) added.push(`${key}: ${yamlScalar(value)}`);
    else if (field.text !== value) edits.push(replaceValue(text, field, yamlScalar(value)));
  }
  if (added.length === 0) return edits;
  if (frontmatter) return [...edits, addLines(source, frontmatter, added)];
  return [{ start: 0, end: 0, text: ['---', ...added, '---', '', ''].join(eol) }];
}

/** The text of a rule that loads only for these globs. With none, the model asks for it. */
export function withScope(source: Source, rule: RuleFolder, globs: string[]): string {
  const { text, eol } = source;
  const frontmatter = frontmatterOf(source);
  const lines = scopeLines(rule, globs);
  if (!frontmatter) return [...lines, '', text].join(eol);
  const { fields, end } = frontmatter;
  const written = lines
    .slice(1, -1)
    .join(eol)
    .split(/\r?\n(?=\w)/);
  const edits = written.flatMap((line): TextEdit[] => {
    const field = fields.get(line.replace(/:[^]*/, ''));
    if (!field) return [{ start: end, end, text: line + eol }];
    const isSet =
      globs.length > 0 &&
      globs.every((glob) => text.slice(field.valueSpan.start, field.valueSpan.end).includes(glob));
    return isSet ? [] : [{ start: field.keySpan.start, end: field.valueSpan.end, text: line }];
  });
  return applyEdits(text, edits);
}

/** Writes a value, as YAML, on the line of its key. */
export function replaceValue(text: string, { keySpan, valueSpan }: Field, yaml: string): TextEdit {
  const afterColon = text.indexOf(':', keySpan.end) + 1;
  const gap = text.slice(afterColon, valueSpan.start);
  const trail = text[valueSpan.end] === '#' ? ' ' : '';
  if (/^[ \t]+$/.test(gap)) return { ...valueSpan, text: yaml + trail };
  return { start: afterColon, end: valueSpan.end, text: ` ${yaml}${trail}` };
}

function yamlScalar(value: string): string {
  return /^\w[\w./-]*$/.test(value) ? value : JSON.stringify(value);
}

function addLines(source: Source, { start, end, fields }: Frontmatter, lines: string[]): TextEdit {
  const { text, eol } = source;
  const [first] = fields.values();
  const brace = /^\s*\{/.exec(text.slice(start, end));
  if (brace) {
    const at = start + brace[0].length;
    return { start: at, end: at, text: lines.map((line) => `${line}, `).join('') };
  }
  const margin = ' '.repeat(first ? source.positionAt(first.keySpan.start).character : 0);
  const lead = /[\r\n]/.test(text[end - 1] ?? '') ? '' : eol;
  return { start: end, end, text: lead + lines.map((line) => margin + line + eol).join('') };
}

import { parse } from 'pathe';
import { skippingFailures } from '../../base/files';
import type { FolderEntry } from '../../base/files';
import { ensure } from '../../base/maps';
import { nameOf, parentOf } from '../../base/paths';
import { DEFINITION_KEYS } from '../../base/schemas';
import { Source } from '../../base/text/source';
import type { Range } from '../../base/text/source';
import { filesUnder } from '../../base/walk';
import { isTool } from '../../ledger/item';
import { isBuildFolder, isDependencyFolder } from '../../project/scope/conventions';
import type { ProjectView } from '../../project/view';
import { languageOf } from '../../languages/measured/languages/languages';
import type { IsRead } from '../../tools/intents';

// Code may read a definition for more than sending it. This goes by spelling, and in doubt says yes.

const SCHEMA_KEYS = ['inputSchema', 'input_schema', 'parameters', 'properties'];
/** The name that a statement at the top of a file starts with. */
const TOP_LEVEL = /^(?:(?:export|const|let|var|async|def|function|class) +)*([\w$]+)/gm;

/** A module or class that we wrote. It only passes definitions on. */
const OUR_CODE =
  /^\/\/ .*\(footprint-\w+\/[^]*|^class .*\r?\n\s+""".*\(footprint-\w+\/[^]*?(?=^\S)/gm;

/** It reads the project's code once, when it is first asked. */
export function readByOtherCode(project: ProjectView): IsRead {
  let code: Source[] | undefined;
  const answers = new Map<string, boolean>();
  const ask = (question: string[], answer: (code: Source[]) => boolean): boolean =>
    ensure(answers, question.join('\0'), () => answer((code ??= codeIn(project))));
  return ({ tool: { file, range }, path, value }, site) => {
    // A new key replaces nothing.
    if (!site && value !== undefined) return false;
    if (site && languageOf(file)) {
      if (site.file !== file) return true;
      const source = project.source(file);
      const isInTool = holds(range, site.start, source);
      const name = isInTool ? undefined : namesIn(source.text.slice(0, site.start)).at(-1);
      if (name && ask(['name', file, name], (all) => isShared(name, source, all, project)))
        return true;
    }
    // A named schema may be picked by its own name, or with all the others.
    const isNamed = DEFINITION_KEYS.includes(String(path.at(-2)));
    const keys = path.slice(isNamed ? -2 : -1).map(String);
    return keys.some((key) => ask(['key', file, key], (all) => isPicked(key, file, all)));
  };
}

const holds = ({ start, end }: Range, offset: number, source: Source): boolean =>
  source.offsetAt(start) <= offset && offset < source.offsetAt(end);

/** Whether anything but the file's tools uses a name. */
function isShared(name: string, source: Source, code: Source[], { ledger }: ProjectView): boolean {
  const { file, text } = source;
  const tools = ledger.items().filter((item) => isTool(item) && item.entry.file === file);
  const isInTool = (offset: number): boolean =>
    tools.some(({ entry }) => holds(entry.range, offset, source));
  const uses = [...text.matchAll(wordPattern(name))].map(({ index }) => index);
  // One of them declares it.
  if (uses.filter((use) => !isInTool(use)).length > 1 || !uses.some(isInTool)) return true;
  const mayImport = (other: Source): boolean =>
    other.file !== file &&
    wordPattern(name).test(other.text) &&
    (mentions(other, file) || !namesIn(other.text).includes(name));
  return code.some(mayImport);
}

/** Whether the file, one that mentions it, or one that looks into schemas picks a key. */
function isPicked(key: string, file: string, code: Source[]): boolean {
  const picks = ({ text }: Source, one: string): boolean =>
    text.includes(one) && pickPattern(one).test(text);
  const mayHaveTool = (source: Source): boolean =>
    source.file === file || mentions(source, file) || SCHEMA_KEYS.some((one) => picks(source, one));
  return code.some((source) => picks(source, key) && mayHaveTool(source));
}

/** `a.key`, `a["key"]`, `a.get("key")`, `"key" in a` and `{ key } = a`. */
function pickPattern(key: string): RegExp {
  const word = wordPattern(key).source;
  const quoted = `["']${word}["']`;
  return new RegExp(
    [
      String.raw`[\w$\])?!](?:\.${word}|\.?\[${quoted}\]|\.(?:get|pop)\(${quoted})`,
      String.raw`${quoted} (?:not )?in `,
      String.raw`[{,]\s*${word}[^{}]{0,200}(?:\}\s*)+(?:=(?!>)|of |[\])]+\s*=>)`,
    ].join('|'),
  );
}

/** A module by its name in an import, and a data file by its own. */
function mentions({ text }: Source, file: string): boolean {
  if (!languageOf(file)) return text.includes(nameOf(file));
  const { name } = parse(file);
  const module = /^(index|__init__)$/.test(name) ? nameOf(parentOf(file)) || name : name;
  const imports = String.raw`\b(?:import|from|require)\b.*${wordPattern(module).source}`;
  return new RegExp(imports).test(text);
}

function namesIn(text: string): string[] {
  return [...text.matchAll(TOP_LEVEL)].map(([, name = '']) => name);
}

function wordPattern(word: string): RegExp {
  return new RegExp(String.raw`(?<![\w$])${word.replace(/\W/g, '\\$&')}(?![\w$])`, 'g');
}

/** Tests and scripts too, though they are on no floor. */
export function codeFiles({ files }: ProjectView): string[] {
  const isOwn = ({ name, type, link }: FolderEntry): boolean =>
    type === 'file' ||
    !(link || name.startsWith('.') || isDependencyFolder(name) || isBuildFolder(name));
  return filesUnder('', skippingFailures(files), isOwn).filter(languageOf);
}

/** Without the modules and classes that we wrote. */
export function codeIn(project: ProjectView): Source[] {
  const { read } = skippingFailures(project.files);
  return codeFiles(project).map(
    (file) => new Source(file, read(file)?.replace(OUR_CODE, '') ?? ''),
  );
}

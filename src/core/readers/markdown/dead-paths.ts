import { join } from 'pathe';
import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { ancestorsOf, childOf, isOutside, nameOf, parentOf } from '../../base/paths';
import type { Source } from '../../base/text/source';
import { isVisible } from '../../base/walk';
import type { Span } from '../../syntax/list-edits';
import type { ReadContext } from '../reader';
import { isFixed } from './movable-part';
import { passagesOf } from './passages';
import { proseOf } from './prose';

/** A path as it is written in code, in a link or in an import. */
export interface NamedPath extends Span {
  path: string;
  isLink: boolean;
}

const PATH = String.raw`[\w.-]+(?:/[\w.-]+)*`;
const NAMED = new RegExp(
  String.raw`\]\((?:mdc:)?(${PATH})(?:#[^()\s]*)?\)|\`(${PATH})/?(?::\d+)?\`(?!\]\()|(?<!\S)@?(${PATH}/[\w.-]*\w)(?=[.,;:]?(?:\s|$))`,
  'dg',
);
const FILE_NAME = /\w\.[a-z][a-z\d]{0,5}$/;
/** Files that a build, an install or each user makes, and names that stand for any file. */
const MAY_BE_ABSENT =
  /(^|\/)(dist|build|out|target|bin|obj|te?mp|logs?|coverage|generated|vendor|node_modules|\.git|path\/to)\/|\.(env|local|log|lock|db|gen|generated)\b|(\b|_)(foo|bar|baz|x+|y+|n+|name|example|your|my|new|some)(\b|_)|\b(my|My|your|Your)[A-Z]|[a-z]Name\b|\.\.\./;
/** What lies in a tool's own folder is often made by that tool, or by each user. */
const TOOL_FOLDER = /^\.(?!github\/)[\w-]+\/(?!(rules|skills|agents|commands)\/)/;
/** Words that speak of a file which need not be there: one to make, an example, or one that has gone. */
const EXCUSES =
  /\b(creat\w*|generat\w*|writ\w*|sav(e|es|ed)|add(s|ing)?|output\w*|produc(e|es|ed)|emit\w*|cop(y|ies)|new|will|would|planned|todo|e\.g|examples?|such as|as an?|each|every|like|instance|if|optional\w*|never|not|no|don['’]t|avoid|instead|remov\w*|delet\w*|renam\w*|mov(ed|ing)|was|formerly|replac\w*|\w*ignored|upstream|repo|repository|branch|bad|good|wrong)\b|→|[-=]>|[✅❌]/i;
/** These tell when to use a file or what it teaches, so their words excuse nothing. */
const OCCASION = /\b((before|after) (each|every)|(before( you)?|how to) \w+)\b(?!\s*`)/gi;

export function pathsNamed(text: string): NamedPath[] {
  return [...text.matchAll(NAMED)].map((match) => {
    const [start, end] = match.indices?.slice(1).find(Boolean) ?? [0, 0];
    return { start, end, path: text.slice(start, end), isLink: match[1] !== undefined };
  });
}

/** The paths that surely name a file which is gone. In any doubt, a path is left out. */
export function deadPathsIn(source: Source, context: ReadContext): NamedPath[] {
  const { text } = source;
  const missing = pathsNamed(text).filter((named) => isMissing(named, source.file, context));
  if (missing.length === 0) return [];
  const { markdown, offsetOf } = proseOf(text);
  const code = markdown.blocks('fence', 'code_block', 'html_block');
  const unexcused = missing.filter((named) => {
    const holds = ({ start, end }: Span): boolean => start <= named.start && named.start < end;
    const passage = passagesOf(source).find(holds);
    if (!passage || isFixed(source, named)) return false;
    if (code.some(({ start, end }) => holds({ start: offsetOf(start), end: offsetOf(end) })))
      return false;
    const said = [passage, ...passage.parents.slice(-1)].map(({ words }) => words).join(' ');
    const words = said.replace(OCCASION, '').replace(/`[^`]*`|\S*\/\S*/g, '');
    // The excuses are known in English only. A link promises a file in any language.
    const isEnglish = !/(?![a-z])\p{L}/iu.test(words);
    return (named.isLink || isEnglish) && !EXCUSES.test(words);
  });
  // In a monorepo, a path often starts from a package that the text has named before.
  const packages = unexcused.length > 0 ? foldersIn('', skippingFailures(context.files)) : [];
  return unexcused.filter(
    ({ path }) => !packages.some((one) => context.files.exists(join(one, path))),
  );
}

function isMissing({ path, isLink }: NamedPath, file: string, context: ReadContext): boolean {
  if (!FILE_NAME.test(path) || MAY_BE_ABSENT.test(path)) return false;
  if (!path.includes('/') && !(isLink && /\.mdc?$/.test(path))) return false;
  if (!isLink && TOOL_FOLDER.test(path)) return false;
  const files = skippingFailures(context.files);
  const bases = [...new Set([file, files.realPath(file)].flatMap(ancestorsOf))];
  const places = bases.map((base) => join(base, path));
  if (places.some((place) => files.exists(place)) || isOutside(places[0] ?? '')) return false;
  // Unless it starts with a folder that is here, it may be a path in any other project.
  const [first = ''] = /^(\.\.?\/)*[^/]*/.exec(path) ?? [];
  const isAnchored = bases.some((base) => files.list(join(base, first)).length > 0);
  if (!isAnchored && (!isLink || /^\w[\w-]*\.\w+\//.test(path))) return false;
  const isUnsure = (place: string): boolean => {
    const nearest =
      ancestorsOf(place).find((folder) => folder === '' || files.exists(folder)) ?? '';
    const names = files.list(nearest).map(({ name }) => name.toLowerCase());
    // An empty folder is a submodule that is not checked out. A template may lie beside its file.
    const isLike = (name: string): boolean => name.startsWith(nameOf(place).toLowerCase());
    return names.length === 0 || (nearest === parentOf(place) && names.some(isLike));
  };
  const inside = places.filter((place) => !isOutside(place));
  return !inside.some((place) => isUnsure(place) || context.isIgnored?.(place, files));
}

function foldersIn(folder: string, files: Files, depth = 3): string[] {
  const below = files
    .list(folder)
    .filter((entry) => entry.type === 'folder' && isVisible(entry))
    .map(({ name }) => childOf(folder, name));
  return depth > 1 ? below.flatMap((one) => [one, ...foldersIn(one, files, depth - 1)]) : below;
}

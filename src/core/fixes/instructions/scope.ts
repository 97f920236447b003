import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { ancestorsOf, isOutside, isWithin, nameOf } from '../../base/paths';
import { pathsNamed } from '../../readers/markdown/dead-paths';

/** A heading with one of these words is about files of that type. */
const FILE_TYPES: [RegExp, string][] = [
  [/\bpython\b/i, 'py'],
  [/\btypescript\b/i, '{ts,tsx}'],
  [/\bjavascript\b/i, '{js,jsx,mjs,cjs}'],
  [/\bC\+\+/, '{cc,cpp,h,hpp}'],
  [/\bC#/, 'cs'],
  [/\bphp\b/i, 'php'],
  [/\brust\b/i, 'rs'],
  [/\bGo(lang)? (code|style|conventions|guidelines)\b|^Go$/i, 'go'],
  [/\bjava\b/i, 'java'],
  [/\bkotlin\b/i, 'kt'],
  [/\bswift\b/i, 'swift'],
  [/\bruby\b/i, 'rb'],
  [/\bsql (files|style|conventions)\b|^sql$/i, 'sql'],
  [/\bs?css\b/i, '{css,scss}'],
  [/\bterraform\b/i, 'tf'],
  [/\b(shell|bash) scripts?\b/i, 'sh'],
];
/** What is run, or what tells where things are, is needed before any file is open. */
const NEEDED_FIRST =
  /\b(commands?|running|setup|install\w*|build\w*|structure|layout|overview|environment|workflow|sdk|versions?)\b/i;
/** A section names files in these to have them run or read, and not because it is about them. */
const REFERRED_TO = /^(\.|(scripts?|bin|tools|docs?)(\/|$))/;
/** A first line that says which files the rest is for counts as a part of the heading. */
const OPENING = /^#.*\s+((?:for|in|when (?:editing|working)|applies to)\b.*):\s*\n/i;
/** With no other sign, it takes this many paths in one folder. */
const ENOUGH_PATHS = 3;

/** The glob of the one folder or file type that a text is plainly about. */
export function plainScopeOf(title: string, text: string, allFiles: Files): string | undefined {
  const files = skippingFailures(allFiles);
  const isFolder = (path: string): boolean => !isOutside(path) && files.list(path).length > 0;
  const inTitle =
    `${title} ${OPENING.exec(text)?.[1] ?? ''}`.match(/[\w.*-]*\/[\w./*-]*|\*(\.\w+)+/g) ?? [];
  const [only, another] = new Set(inTitle.map((path) => path.replace(/^\.?\/|\/\**$/g, '')));
  if (only && !another && /^(\*\*\/)?\*\.[\w.]+$/.test(only)) return `**/${nameOf(only)}`;
  if (only && !another && isFolder(only)) return `${only}/**`;
  if (NEEDED_FIRST.test(title)) return undefined;

  const withoutGlobs = text.replace(/\/\*[*/.\w]*`/g, '`');
  const named = pathsNamed(withoutGlobs).map(({ path }) => path.replace(/^\.\//, ''));
  const paths = [...new Set(named)].filter(
    (path) => !isOutside(path) && (path.includes('/') ? files.exists(path) : isFolder(path)),
  );
  // Documents are named to have them read.
  const [first = ''] = paths.some((path) => /\.mdx?$/.test(path)) ? [] : paths;
  const shared = [first, ...ancestorsOf(first)].filter(
    (folder) => folder !== '' && isFolder(folder) && paths.every((path) => isWithin(folder, path)),
  );
  const words = title.toLowerCase().split(/[^\p{L}\p{N}_-]+/u);
  const hasEnough = paths.length >= ENOUGH_PATHS && !REFERRED_TO.test(first);
  const folder =
    shared.find((one) => words.includes(nameOf(one).toLowerCase())) ??
    // All of a project's code may lie in one top folder, which is then no narrower than the project.
    shared.find((one) => hasEnough && !/^(src|lib|app)$/.test(one));
  if (folder) return `${folder}/**`;
  const [type, second] = FILE_TYPES.filter(([word]) => word.test(title));
  return type && !second ? `**/*.${type[1]}` : undefined;
}

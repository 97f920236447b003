import { dirname, join } from 'pathe';
import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { groupBy } from '../../base/maps';
import { isOutside, parentOf } from '../../base/paths';
import { inWords } from '../../base/text/format';
import { linksOf } from '../../readers/markdown/links';
import { withoutComments } from '../../readers/markdown/markdown';
import { withSubsections } from '../../readers/markdown/sections';
import type { Section } from '../../readers/markdown/sections';

// What a section is about, taken from its own words.

/** A description is sent on every turn too. */
const ROOM = { topics: 150, terms: 60, globs: 5 };

const FENCED = /^ *(```|~~~)[^]*?^ *\1/gm;
const CODE = /(?<!`)`([^`\n]{2,80})`(?!`)/g;
/** Code that a task may name, unlike a version, a flag or a variable to fill in. */
const NAME = /^[\p{L}@._/][^<>,${}]{2,31}$/u;
/** A heading with one of these words is a step, a verdict or a filler, and names no subject. */
const NO_SUBJECT =
  /\b(how|when|what|why|where|which|if|it|one|this|that|them|you|your|we|is|are|never|always|do|don['’]ts?|dos|not|no|must|should|before|after|use|add|skip|run|keep|avoid|step|notes?|examples?|important|overview|summary|general|other|good|bad|rules|tips|usage)\b|[?!,:;]/i;

/** Two sentences that tell a model when to load the section. `titles` are its own and those above. */
export function descriptionOf(section: Section, titles: string[]): string {
  const headings = withSubsections(section.subsections)
    .filter(({ start }) => start < section.end)
    .sort((a, b) => a.key.split('/').length - b.key.split('/').length)
    .map(({ title }) => asWords(title))
    .filter((title) => !NO_SUBJECT.test(title));
  const prose = withoutComments(section.text.replace(FENCED, ''));
  const code = byCount(codeSpansIn(prose)).filter((term) => NAME.test(term));
  const [topics, terms] = [fitting(headings, ROOM.topics), fitting(code, ROOM.terms)];
  const covering = topics.length > 0 ? `, covering ${inWords(topics)}` : '';
  const involving = terms.length > 0 ? `, or with ${inWords(terms, 'or')}` : '';
  return `Gives this project's instructions on “${titles.map(asWords).join(': ')}”${covering}. Use it before you work on that${involving}.`;
}

/** Globs for the folders and kinds of file that a section names, the most named first. */
export function pathsNamedIn({ text }: Section, file: string, allFiles: Files): string[] {
  const files = skippingFailures(allFiles);
  const linked = linksOf(text).targets.map(({ url }) => join(dirname(file), url));
  const globs = [...codeSpansIn(text.replace(FENCED, '')), ...linked].flatMap((written) => {
    const path = written.replace(/^\.\/|\/$/g, '');
    if (!/^[\w.*@/-]+$/.test(path) || isOutside(path) || /^[.*/]+$/.test(path)) return [];
    if (/^(\*\*\/)?\*\.[\w.]+$/.test(path)) return `**/${path.replace('**/', '')}`;
    const [fixed = ''] = path.split(/\/?\*/);
    if (fixed === '' || !files.exists(fixed)) return [];
    const folder = files.list(fixed).length > 0 ? fixed : parentOf(fixed);
    return folder === '' ? path : `${folder}/**`;
  });
  const isCovered = (glob: string): boolean =>
    globs.some((one) => one !== glob && one.endsWith('/**') && glob.startsWith(one.slice(0, -2)));
  return byCount(globs)
    .filter((glob) => !isCovered(glob))
    .slice(0, ROOM.globs);
}

/** Without numbering, pictures, or the angle brackets that a skill's description may not have. */
export function asWords(title: string): string {
  return title
    .replace(/[<>`\p{Extended_Pictographic}\ufe0f]/gu, '')
    .replace(/^\s*\d+(\.\d+)*[.)]\s|[\s:.]+$/g, '')
    .trim();
}

function codeSpansIn(text: string): string[] {
  return [...text.matchAll(CODE)].map(([, inner = '']) => inner.trim());
}

function byCount(words: string[]): string[] {
  const groups = [...groupBy(words, (word) => word).values()];
  return groups.sort((a, b) => b.length - a.length).map(([word]) => word);
}

function fitting(words: string[], room: number): string[] {
  return [...new Set(words)].filter((word) => word !== '' && (room -= word.length + 2) >= 0);
}

import { dirname, join } from 'pathe';
import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { isOutside, parentOf } from '../../base/paths';
import { linksOf } from '../../readers/markdown/links';
import { withSubsections } from '../../readers/markdown/sections';
import type { Section } from '../../readers/markdown/sections';

// What a section is about, taken from its own words.

/** A description is sent on every turn too. */
const ROOM = { topics: 150, terms: 60, words: 8, globs: 5 };

const FENCED = /^ *(```|~~~)[^]*?^ *\1/gm;
const CODE = /(?<!`)`([^`\n]{2,80})`(?!`)/g;
const BOLD_LEAD = /^[\s>]*(?:[-*+] |\d+\. )?\*\*([^*\n]{3,40})\*\*/gm;
const COMMON = new Set(
  `about after again always because before being between cannot could every first other rather
  should since still their there these those through under unless until using where which while
  without would never instead example include including ensure please following when with that this`.split(
    /\s+/,
  ),
);

/** Tells a model when to load the section. `titles` are its own and those above it. */
export function descriptionOf(section: Section, titles: string[], fileText: string): string {
  const prose = section.text.replace(FENCED, '');
  const headings = withSubsections(section.subsections).sort(
    (a, b) => a.key.split('/').length - b.key.split('/').length,
  );
  const named = [...headings.map(({ title }) => title), ...captured(prose, BOLD_LEAD)];
  const topics = fitting(named.map(asWords), ROOM.topics);
  const words = topics.length < 3 ? keywordsOf(prose, fileText, titles.join(' ')) : [];
  const code = byCount(captured(prose, CODE)).filter((term) => /^[^<>]{3,32}$/.test(term));
  const subjects = [...new Set([...topics, ...words, ...fitting(code, ROOM.terms)])];
  const involves = subjects.length > 0 ? `, or on: ${subjects.join(', ')}` : '';
  return `This project's instructions on ${titles.map(asWords).join(': ')}. Use before work on that${involves}.`;
}

/** Globs for the folders and kinds of file that a section names, the most named first. */
export function pathsNamedIn({ text }: Section, file: string, allFiles: Files): string[] {
  const files = skippingFailures(allFiles);
  const linked = linksOf(text).targets.map(({ url }) => join(dirname(file), url));
  const globs = [...captured(text.replace(FENCED, ''), CODE), ...linked].flatMap((written) => {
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

/** The words that this section uses, and the rest of its file seldom does. */
function keywordsOf(prose: string, fileText: string, titles: string): string[] {
  const wordsOf = (text: string): string[] =>
    text
      .replace(CODE, '')
      .replace(/\]\([^)\s]*\)/g, '')
      .toLowerCase()
      .match(/\p{L}[\p{L}-]{4,23}/gu) ?? [];
  const [inFile, inTitles] = [countsOf(wordsOf(fileText)), new Set(wordsOf(titles))];
  return [...countsOf(wordsOf(prose))]
    .filter(([word]) => !COMMON.has(word) && !inTitles.has(word))
    .map(([word, count]) => ({ word, weight: count ** 2 / (inFile.get(word) ?? count) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, ROOM.words)
    .map(({ word }) => word);
}

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, inner = '']) => inner.trim());
}

function countsOf(words: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

function byCount(words: string[]): string[] {
  return [...countsOf(words)].sort((a, b) => b[1] - a[1]).map(([word]) => word);
}

function fitting(words: string[], room: number): string[] {
  return [...new Set(words)].filter((word) => word !== '' && (room -= word.length + 2) >= 0);
}

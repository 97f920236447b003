// An editor shows an extension's README and changelog by themselves, with no file around them.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join, posix } from 'node:path';
import { ROOT } from './project.mjs';

export const PAGES = { readme: '.cache/vsix/README.md', changelog: '.cache/vsix/CHANGELOG.md' };

/** Code comes first in each, so that nothing inside it is taken for a link or a heading. */
const LINK = /^```[^]*?^```|`[^`\n]+`|(!?)\[([^\]]*)\]\((?!https:)([^)\s]+)\)/gm;
const HEADING = /^```[^]*?^```|^(#+) (.+)$/gm;

const read = (file, encoding = 'utf8') => readFileSync(join(ROOT, file), encoding);

/** As GitHub makes it from a heading. */
export const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

const idOf = (page, anchor = '') => `${posix.basename(page, '.md').toLowerCase()}--${anchor}`;

/** Newer editors show only images from the web. One with no text of its own then leaves no gap. */
const picture = (file, text) =>
  `![](data:image/${extname(file).slice(1)};base64,${read(file, 'base64')})\n\n` +
  `_${text}. Watch it in the walkthrough **Get Started with Footprint Lens**._`;

/** Joins pages into one that needs no other file. A link to any other page becomes plain text. */
function joined(pages) {
  const inlined = (page) =>
    read(page)
      .replace(HEADING, (all, marks, title) =>
        marks
          ? `${marks} <a id="${idOf(page, marks === '#' ? '' : anchorOf(title))}"></a>${title}`
          : all,
      )
      .replace(LINK, (all, isImage, text, link) => {
        if (link === undefined) return all;
        const [path, anchor] = link.split('#');
        const target = path ? posix.join(posix.dirname(page), path) : page;
        if (isImage) return picture(target, text);
        return pages.includes(target) ? `[${text}](#${idOf(target, anchor)})` : text;
      });
  return pages.map(inlined).join('\n');
}

/** The README is followed by the pages that it links to, in its own order. */
export function writePages() {
  const table = read('README.md').split('\n## Docs\n')[1];
  const manual = new Set(table.match(/docs\/[\w-]+\.md/g));
  mkdirSync(join(ROOT, PAGES.readme, '..'), { recursive: true });
  writeFileSync(join(ROOT, PAGES.readme), joined(['README.md', ...manual]));
  writeFileSync(join(ROOT, PAGES.changelog), joined(['CHANGELOG.md']));
}

import { extname } from 'pathe';
import { skippingFailures } from '../../../base/files';
import { ancestorsOf, childOf } from '../../../base/paths';
import type { Source } from '../../../base/text/source';
import type { ReadContext } from '../../../readers/reader';
import { neighbour } from '../../../syntax/json-tree';
import { languageOf } from '../languages/languages';
import { TEXT_FILE } from '../source/literals';
import { phrasesOf } from './lines';
import type { TiedText } from './saved';

/** The search is repeated on each edit of a file that it has read. */
const MOST_ENTRIES = 400;

/** Whether a file's phrases take in most of those that are sought. */
export function holdsMost(phrases: Set<string>, sought: string[]): boolean {
  return sought.filter((phrase) => phrases.has(phrase)).length * 2 > sought.length;
}

/** The nearest file that has gained a text since it was measured. */
export function movedTo(
  tie: TiedText,
  { files, isAside, isIgnored }: ReadContext,
): Source | undefined {
  const skips = (file: string): boolean =>
    /(^|\/)\./.test(file) || (isAside?.(file) === true && !isAside(tie.file));
  const mayHold = (file: string): boolean =>
    !!languageOf(file) || TEXT_FILE.test(file) || extname(file) === extname(tie.file);
  const sought = phrasesOf(tie.lines.join('\n'));
  const holds = ({ text }: Source): boolean =>
    tie.isPath ? text.includes(tie.lines.join('')) : holdsMost(new Set(phrasesOf(text)), sought);
  const seen = new Set([tie.file, ...(tie.copies ?? [])]);
  for (const start of tie.lines.length > 0 ? ancestorsOf(tie.file) : []) {
    const folders = [start];
    seen.add(start);
    for (const folder of folders)
      for (const { name, type, link } of skippingFailures(files).list(folder)) {
        const path = childOf(folder, name);
        if (seen.size > MOST_ENTRIES) return undefined;
        if (link || seen.has(path) || skips(type === 'file' ? path : `${path}/`)) continue;
        seen.add(path);
        if (type !== 'file') folders.push(path);
        const source = type === 'file' && mayHold(path) && neighbour(files, path);
        if (source && holds(source) && !isIgnored?.(path, files)) return source;
      }
  }
  return undefined;
}

import { dirname, join } from 'pathe';
import type { Files } from '../../base/files';
import { isOutside } from '../../base/paths';
import { withLf } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import { Markdown } from './markdown';

/** A file that a line of instructions has the agent read for every task. */
export interface RequiredFile {
  line: number;
  file: string;
}

const VERB = String.raw`(?:re-?)?(?:read|load|consult|review|open)\b`;
const ALWAYS = new RegExp(String.raw`\balways,? (?:\w+ ){0,3}?${VERB}`, 'i');
const READS = new RegExp(String.raw`\b(?:${VERB}|required reading)`, 'i');
const EVERY_TIME =
  /\b(?:(?:start|beginning) of (?:every|each|any|a|the)(?: new)? (?:session|task|conversation)|(?:before|for|on) (?:every|each|any) (?:task|session|change|work|response)|before (?:you )?(?:do(?:ing)? anything|anything else|start(?:ing)?(?= *[,.:]|$| any| work\b(?! on))|making any change)|required reading)/i;
const FIRST = /\bmust (?:first )?read\b|\bread\b.*\bfirst\b|\bfirst,? read\b/i;
const CONDITION = /\b(?:if|when|whenever|unless|for|before|after)\b/i;
const NOT = new RegExp(String.raw`(?:\bnot|\bnever|n['’]t|\bno need to) (?:\w+ )?${VERB}`, 'i');
const PATH = /(?<![\w./@:-])[\w./-]{1,200}\.(?:mdx?|mdc|txt|rst|json|ya?ml)\b/g;
const LIST_ITEM = /^\s*(?:[-*+]|\d+\.) /;
/** A longer line is data, and no sentence. */
const LONGEST_LINE = 2000;

export function requiredFiles(source: Source, files: Files): RequiredFile[] {
  if (!READS.test(source.text)) return [];
  const markdown = new Markdown(withLf(source.text));
  const lines = markdown.linesWithoutComments();
  for (const { start, end } of markdown.blocks('fence', 'code_block')) lines.fill('', start, end);
  const folder = dirname(files.realPath(source.file));
  const existing = (path: string): string | never[] =>
    [join(folder, path), join('.', path)].find((one) => !isOutside(one) && files.exists(one)) ?? [];

  const found = new Map<string, number>();
  let leadsList = false;
  for (const [line, text] of lines.entries()) {
    if (text.trim() === '' || text.length > LONGEST_LINE) continue;
    const plain = text.replace(/\*+/g, '').trim();
    const demands = plain.split(/(?<=[.!?;]) +/).filter(isDemand);
    const isListed: boolean = leadsList && LIST_ITEM.test(text);
    const paths = (isListed ? [plain] : demands).flatMap((one) => one.match(PATH) ?? []);
    for (const file of paths.flatMap(existing)) if (!found.has(file)) found.set(file, line);
    const lead = demands.at(-1) ?? '';
    // After "when working there:", each file of the list is for another task.
    leadsList = isListed || (/:$|^#/.test(lead) && !/\b(if|when)\b/i.test(lead));
  }
  return [...found].map(([file, line]) => ({ file, line }));
}

function isDemand(sentence: string): boolean {
  if (!READS.test(sentence) || NOT.test(sentence)) return false;
  if (ALWAYS.test(sentence) || EVERY_TIME.test(sentence)) return true;
  return FIRST.test(sentence) && !CONDITION.test(sentence);
}

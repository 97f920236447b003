import type { ReadAsset } from '../../../base/files';
import { nameOf } from '../../../base/paths';
import type { Source } from '../../../base/text/source';
import { languageOf } from '../languages/languages';
import { INTERPOLATION } from '../source/literals';
import { digestOf, naming, nearbyTexts, rendered } from './follow';
import { linesOf, PHRASE, phrasesOf, SentText, sizeOf, totalSize, wordsOf } from './lines';
import type { Line } from './lines';
import { holdsMost } from './moved';
import type { TiedText } from './saved';
import { NameSearch, phraseSearch, WrittenIndex } from './search';
import { writtenIn } from './written';
import type { WrittenText } from './written';

/** The files that are, or will be, committed. */
export interface Repository {
  /** The likeliest to be the program's own come first. */
  sources(): Iterable<Source>;
  /** A test, a sample or a manual, which more likely quotes a text than gives it. */
  isAside(file: string): boolean;
  /** Git doesn't have it yet, and it may never be meant to. */
  isUntracked(file: string): boolean;
  readAsset: ReadAsset;
}

interface Match {
  file: string;
  written: WrittenText;
  sent: Line[];
  size: number;
  share: number;
}

/** Finds where the texts that a program sent are written. */
export class Tracer {
  private readonly texts = new Map<string, WrittenText[]>();
  /** By file, the phrases that it shares with what was sent. */
  private readonly shared = new Map<string, Set<string>>();
  private readonly index = new WrittenIndex();

  private constructor(
    private readonly repository: Repository,
    private readonly names: NameSearch,
  ) {}

  /** Parses only the files that share a phrase with `sent`, and notes which `names` any file has. */
  static async open(repository: Repository, sent: string[], names: string[] = []): Promise<Tracer> {
    const tracer = new Tracer(repository, new NameSearch(names));
    const search = phraseSearch(sent);
    const add = async (source: Source): Promise<void> => {
      if (tracer.texts.has(source.file)) return;
      // A file that is past a parser's limits is reported by the scan, if it counts at all.
      const texts = await writtenIn(source, repository.readAsset).catch(() => []);
      tracer.texts.set(source.file, texts);
      tracer.index.add(source.file, texts);
    };
    for (const source of repository.sources()) {
      const isOwn = languageOf(source.file) || !repository.isUntracked(source.file);
      if (isOwn) tracer.names.add(source.text);
      const { shared, mayHoldOne } = search(source.text);
      if (shared.size > 0) tracer.shared.set(source.file, shared);
      if (mayHoldOne) await add(source);
    }
    const paths = sent.flatMap((text) => fileNamesIn(tracer.trace(text)));
    for (const source of paths.length > 0 ? repository.sources() : [])
      if (paths.some((path) => source.text.includes(path))) await add(source);
    return tracer;
  }

  isInRepository(name: string): boolean {
    return this.names.has(name);
  }

  /** `read` is what is known of it from the source already. */
  trace(text: string, read = ''): TiedText[] {
    const sent = new SentText(text);
    const least = Math.min(3, sizeOf(wordsOf(text)));
    sent.take(linesOf({ text: read }));
    const { isAside, isUntracked } = this.repository;
    const rank = ({ file, share }: Match): number =>
      4 * Number(isAside(file)) + 2 * Number(share < 0.8) + Number(isUntracked(file));
    const ties = this.index
      .candidatesFor(text, least > 1 ? 2 : 1)
      .flatMap(({ file, written }) => matchOf(file, written, sent, least) ?? [])
      .sort((a, b) => rank(a) - rank(b) || b.size - a.size || b.share - a.share)
      .flatMap(({ file, written }) => {
        const match = matchOf(file, written, sent, least);
        const tie = match && this.tieOf(match, sent);
        sent.take(match?.sent ?? []);
        return tie ? { tie, written } : [];
      });
    const paths = new Set(fileNamesIn(ties.map(({ tie }) => tie)));
    const all = [...ties, ...[...paths].flatMap(this.tiePath)];
    const tied = new Set(all.map(({ written }) => written));
    return all.map(({ tie, written }) => {
      const near = nearbyTexts(written, this.texts.get(tie.file) ?? []);
      return { ...tie, nearby: unlessEmpty(near.filter((one) => !tied.has(one)).map(digestOf)) };
    });
  }

  private tieOf({ file, written, sent: lines }: Match, sent: SentText): TiedText {
    const all = linesOf(written);
    const chosen = new Set(lines);
    const sentWords = new Set(lines.map(({ words }) => words));
    const skipped = all.filter(({ size, words }) => size > 0 && !sentWords.has(words));
    const indented = lines.slice(1).find(({ text }) => /^\s+\S/.test(text));
    const hasFill = (line: Line): boolean =>
      isFilled(line, sent) && (chosen.has(line) || line.size === 0);
    const isDedented = indented && !sent.text.includes(indented.text.slice(0, 20));
    const form = {
      isTemplate: all.some(hasFill) || undefined,
      isDedented: isDedented || undefined,
    };
    const { isAside, isUntracked } = this.repository;
    const texts = lines.map(({ text }) => text.replaceAll(INTERPOLATION, '…').trim());
    const sought = phrasesOf(texts.join('\n'));
    const copies = [...this.shared].flatMap(([other, phrases]) => {
      const isCopy = other !== file && holdsMost(phrases, sought) && !isUntracked(other);
      return isCopy && (!isAside(other) || isAside(file)) ? other : [];
    });
    return {
      file,
      key: written.key,
      ...(isUntracked(file) ? { lines: [], digests: lines.map(digestOf) } : { lines: texts }),
      skipped: unlessEmpty(skipped.map(digestOf)),
      holes: rendered(form, all).holes || undefined,
      ...form,
      copies: unlessEmpty(copies.sort()),
    };
  }

  /** The string that names a file whose text is sent. Once that changes, another may be sent. */
  private readonly tiePath = (path: string): { tie: TiedText; written: WrittenText }[] => {
    const [first, ...others] = [...this.texts].flatMap(([file, all]) => {
      const written = naming(path, all);
      return written && !this.repository.isAside(file) ? { file, written } : [];
    });
    if (!first) return [];
    const { file, written } = first;
    const { holes } = rendered({}, linesOf(written));
    const copies = unlessEmpty(others.map((one) => one.file).sort());
    const tie = { file, key: written.key, lines: [path], isPath: true, holes, copies };
    return [{ tie, written }];
  };
}

const unlessEmpty = (list: string[]): string[] | undefined => (list.length > 0 ? list : undefined);
/** Of the texts that are whole files. */
const fileNamesIn = (ties: TiedText[]): string[] =>
  ties.flatMap(({ key, file }) => (key === '' ? nameOf(file) : []));

/** It has a placeholder that was not sent as it is written. */
function isFilled({ words, runs }: Line, sent: SentText): boolean {
  return words !== runs.join(' ') && !sent.has(words);
}

function matchOf(
  file: string,
  written: WrittenText,
  text: SentText,
  least: number,
): Match | undefined {
  const lines = linesOf(written).filter(({ size }) => size > 0);
  // Stretches of lines that were all sent.
  const stretches: Line[][] = [[]];
  for (const line of lines) {
    if (text.hasLine(line)) stretches.at(-1)?.push(line);
    else stretches.push([]);
  }
  const isMostlySent = totalSize(stretches.flat()) * 2 > totalSize(lines);
  const sent = stretches.filter((one) => isMostlySent || totalSize(one) >= 2 * PHRASE).flat();
  const size = totalSize(sent);
  const isLoose = !sent.some(({ runs }) => runs.some((run) => sizeOf(run) >= Math.min(2, least)));
  if (size < Math.max(least, 1) || isLoose) return undefined;
  return { file, written, sent, size, share: size / totalSize(lines) };
}

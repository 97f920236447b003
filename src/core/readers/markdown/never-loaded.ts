import { relative } from 'pathe';
import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import { isOutside, parentOf } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { Source } from '../../base/text/source';
import { isUsersOwn } from '../../hosts/locations';
import { pathFrom } from '../../hosts/parts';

const RELATIVE_LINK = /\]\((?![a-z]+:|[#/])/i;

/** A warning on a file that was meant to load. `rightPath` is where it would, if that is plain. */
export function neverLoaded(
  source: Source,
  message: string,
  files: Files,
  rightPath?: string,
): Problem {
  const { file, text } = source;
  const problem: Problem = { code: 'NEVER_LOADED', file, range: source.lineRange(0), message };
  if (rightPath === undefined || files.exists(rightPath)) return problem;
  if (parentOf(rightPath) !== parentOf(file) && RELATIVE_LINK.test(text)) return problem;
  const changes = [{ file: rightPath, from: file, edits: [{ start: 0, end: 0, text }] }];
  return { ...problem, fixes: [{ title: `Move it to ${rightPath}`, changes, deletes: [file] }] };
}

/** A warning on an `@path` that names no file as written, but does from the root or without its last sign. */
export function strayImport(written: string, importer: string, files: Files): Problem[] {
  const folder = parentOf(files.realPath(importer));
  const fileAt = (base: string, path: string): string | undefined => {
    const file = pathFrom(base, path);
    // A bare word is more likely a person or a package, and one user's files differ from another's.
    return file && /\.(mdx?|txt)$/.test(file) && !isUsersOwn(file) && files.exists(file)
      ? file
      : undefined;
  };
  const bare = written.replace(/[.,;:!?)]+$/, '');
  const meant = fileAt(folder, bare) ?? fileAt('', bare);
  if (!meant || fileAt(folder, written) || isOutside(importer) || isPersonal(importer)) return [];
  const source = new Source(importer, files.read(importer) ?? '');
  const mention = [...source.text.matchAll(/(?<!\S)@(\S+)/g)].find(([, path]) => path === written);
  if (!mention) return [];
  const [start, end] = [mention.index + 1, mention.index + mention[0].length];
  const way = relative(`/${folder}`, `/${meant}`);
  const text = `${way} ${written.slice(bare.length)}`.trim();
  const cause = fileAt(folder, bare)
    ? 'the sign after it counts as part of the path'
    : `its path starts from ${folder}/`;
  const message = `This import loads nothing: ${cause}. To load ${meant}, write @${text}`;
  const changes = [{ file: importer, edits: [{ start, end, text }] }];
  const range = source.range(start - 1, end);
  return [
    {
      code: 'NEVER_LOADED',
      file: importer,
      range,
      message,
      fixes: [{ title: `Import ${meant}`, changes }],
    },
  ];
}

import picomatch from 'picomatch';
import { oncePer } from './cache';
import { childOf, isWithin } from './paths';

/** The files for which a host loads something: all those in a folder, or those there that match. */
export interface Reach {
  folder: string;
  /** Relative to the folder, whose own name may hold brackets. Empty for all of it. */
  globs: string[];
}

/** The folder of which a glob takes every file, as `docs/**` does. */
function wholeFolderOf(glob: string): string | undefined {
  const { base, glob: rest } = picomatch.scan(glob.replace(/\/$/, '/**'));
  return base !== '' && ['**', '**/*'].includes(rest) ? base : undefined;
}

/** `written` has commas between its globs. Undefined for the project's whole folder. */
export function reachOf(base: string, written = ''): Reach | undefined {
  const folder = base.replace(/\/$/, '');
  const listed = written.split(/,(?![^{]*\})/).map((glob) => glob.trim().replace(/^\.?\//, ''));
  const globs = [...new Set(listed.filter(Boolean))].sort();
  const whole = globs.length === 1 && wholeFolderOf(globs.join());
  if (whole) return { folder: childOf(folder, whole), globs: [] };
  return folder === '' && globs.length === 0 ? undefined : { folder, globs };
}

/** Such as `apps/web` or `docs/*.md,src/*.ts`. */
export function reachName({ folder, globs }: Reach): string {
  return globs.map((glob) => childOf(folder, glob)).join(',') || folder;
}

export function whereText(reach: Reach): string {
  return `${reach.globs.length > 0 ? 'on' : 'in'} ${reachName(reach)}`;
}

const matcherOf = oncePer(({ globs }: Reach) => {
  // As in a .gitignore, a glob with no slash matches at any depth, and a folder takes what it holds.
  const anywhere = globs.map((glob) => (glob.includes('/') ? glob : `**/${glob}`));
  const patterns = anywhere.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]);
  return picomatch(patterns, { dot: true, nonegate: true });
});

export function reaches(reach: Reach, file: string): boolean {
  const { folder, globs } = reach;
  if (!isWithin(folder, file)) return false;
  return globs.length === 0 || matcherOf(reach)(folder ? file.slice(folder.length + 1) : file);
}

/** Each part of a reach: the folder that its files lie in, and its glob unless it takes them all. */
const partsOf = oncePer(({ folder, globs }: Reach) =>
  (globs.length > 0 ? globs : ['**']).map((glob) => {
    const { base } = picomatch.scan(glob.includes('/') ? glob : '');
    const isWhole = ['**', '**/*'].includes(glob) || wholeFolderOf(glob) !== undefined;
    const within = childOf(folder, base).replace(/\/$/, '');
    return { within, glob: isWhole ? undefined : childOf(folder, glob) };
  }),
);

/** Whether every file of `inner` is one of `outer`'s, as far as their spelling tells. */
export function covers(outer: Reach, inner: Reach): boolean {
  return partsOf(inner).every(
    (part) =>
      // Read as a path, `src/main.ts` or `src/*.ts` matches a wider glob.
      (part.glob !== undefined && reaches(outer, part.glob)) ||
      partsOf(outer).some(({ within, glob }) =>
        glob === undefined ? isWithin(within, part.within) : glob === part.glob,
      ),
  );
}

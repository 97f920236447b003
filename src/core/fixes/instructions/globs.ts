import { UserError } from '../../base/errors/user-error';
import type { Files } from '../../base/files';
import { isOutside } from '../../base/paths';

/** Commas part the globs, except inside braces. */
const GLOB = /(?:\{[^{}]*\}|[^,])+/g;

export function splitGlobs(line: string): string[] {
  return (line.match(GLOB) ?? [])
    .map((one) => one.trim().replace(/^["'`]|["'`]$/g, ''))
    .filter(Boolean);
}

/** The globs in a line that a person typed. A folder stands for all that is in it. */
export function globsIn(line: string, files: Files): string[] {
  const globs = splitGlobs(line.replaceAll('\\', '/')).map((one) => {
    const path = one.replace(/^\.?\//, '').replace(/\/$/, '');
    if (/^(\.?|\*|\*\*|\*\*\/\*)$/.test(path) || isOutside(path))
      throw new UserError('notRulePaths', one);
    // Hosts differ on whether a bare *.ts matches in subfolders.
    if (/^\*[^/]*$/.test(path)) return `**/${path}`;
    return one.endsWith('/') || files.list(path).length > 0 ? `${path}/**` : path;
  });
  if (globs.length === 0) throw new UserError('notRulePaths', line);
  return [...new Set(globs)];
}

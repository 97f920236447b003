import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { hashOf } from '../core/base/text/hash';
import { CONFIG_FILE } from '../core/config/config';
import type { ScanOptions } from '../core/project/scope/scanner';
import { realPathOf } from './disk-files';
import { claudeProjectName } from './homes';

/** A folder and those above it, the nearest first, up to `top`. */
export function foldersFrom(start: string, top: string): string[] {
  const parent = dirname(start);
  return start === top || parent === start ? [start] : [start, ...foldersFrom(parent, top)];
}

const holds = (name: string) => (folder: string) => existsSync(join(folder, name));

/** Neither search climbs out of a repository, or past `top`. */
export function repositoryOf(start: string, top: string): string | undefined {
  return foldersFrom(start, top).find(holds('.git'));
}

/** The folder itself or the one above it, where that holds a package's manifest. */
export function packageOf(start: string, top: string): string | undefined {
  const near = foldersFrom(start, top).slice(0, 2);
  return near.find(holds('package.json')) ?? near.find(holds('pyproject.toml'));
}

export function projectRootOf(start: string, top: string): string | undefined {
  return foldersFrom(start, repositoryOf(start, top) ?? top).find(holds(CONFIG_FILE));
}

/** A worktree's `.git` is a file that names a folder in its repository's own. */
function mainCheckoutOf(top: string): string {
  const git = join(top, '.git');
  const text = statSync(git, { throwIfNoEntry: false })?.isFile() ? readFileSync(git, 'utf8') : '';
  const [, main] = /^gitdir: *(.*)[\\/]\.git[\\/]worktrees[\\/][^\\/]+$/.exec(text.trim()) ?? [];
  return main ? resolve(top, main) : top;
}

/** The folder of the hosts that the user has measured in a project. */
export function capturesOf(root: string): string {
  const path = realPathOf(root);
  return `~/.footprint/hosts/${basename(path).replace(/[^\w-]/g, '_')}-${hashOf(path)}`;
}

/** Claude Code keeps one memory for each repository, which its worktrees share. */
export function personalOptions(top: string, root = top): ScanOptions['personal'] {
  return {
    memory: `~/.claude/projects/${claudeProjectName(mainCheckoutOf(top))}/memory`,
    captures: capturesOf(root),
    projectPath: top,
  };
}

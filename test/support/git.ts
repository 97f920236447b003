import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder, writeFiles } from './folder';

const SETTINGS = ['user.name=Test', 'user.email=test@example.com', 'protocol.file.allow=always'];

export function git(root, ...args) {
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  const options = { cwd: root, encoding: 'utf8', stdio: 'pipe' };
  return execFileSync('git', [...settings, ...args], options).trim();
}

/** Replaces each path. `null` deletes it, and `{ linkTo }` makes a symbolic link. */
export function change(root, files) {
  for (const [file, content] of Object.entries(files)) {
    const path = join(root, file);
    rmSync(path, { recursive: true, force: true });
    if (content?.linkTo) {
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(content.linkTo, path);
    } else if (content !== null) writeFiles(root, { [file]: content });
  }
}

export function commit(root, files = {}) {
  change(root, files);
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--allow-empty', '--message', 'Change');
  return git(root, 'rev-parse', 'HEAD');
}

/** A repository with these files on `main`, and the branch `topic` checked out. */
export function repository(files) {
  const root = tempFolder();
  git(root, 'init', '--quiet');
  commit(root, files);
  git(root, 'switch', '--quiet', '--create', 'topic');
  return root;
}

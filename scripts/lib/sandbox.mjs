import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Temporary folders and an environment in which nothing sees the real home folder. */
export function createSandbox() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'footprint-')));
  const folder = (name) => {
    mkdirSync(join(root, name), { recursive: true });
    return join(root, name);
  };
  const home = folder('home');
  const inherited = Object.entries(process.env).filter(([name]) => !/^XDG_.*_HOME$/.test(name));
  return {
    root,
    folder,
    /** Its `.git` stops every search for a project from climbing out. */
    workspace: (name) => join(folder(`${name}/.git`), '..'),
    env: {
      ...Object.fromEntries(inherited),
      HOME: home,
      USERPROFILE: home,
      CLAUDE_CONFIG_DIR: join(home, '.claude'),
      CODEX_HOME: join(home, '.codex'),
    },
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}

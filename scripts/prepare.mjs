// npm runs this after `npm install`, before `npm pack`, and to install the CLI from git.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installForBuild } from './lib/build-packages.mjs';
import { writeNotices } from './lib/notices.mjs';
import { node, ROOT } from './lib/project.mjs';

const PACKAGES = join(ROOT, 'node_modules');

// A global install from git, as pre-commit makes, comes here with nothing installed.
if (!existsSync(join(PACKAGES, 'esbuild'))) {
  const folder = join(ROOT, '.cache/install');
  mkdirSync(folder, { recursive: true });
  installForBuild(folder);
  rmSync(PACKAGES, { recursive: true, force: true });
  renameSync(join(folder, 'node_modules'), PACKAGES);
}
node(['esbuild.mjs']);
writeNotices();

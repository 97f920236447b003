// Only Node's own modules here: this runs before anything is installed.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { npm, npmIn, readJson, ROOT } from './project.mjs';

const NAMED_PACKAGE = /(?:from '|import\('|node_modules\/)((?:@[\w.-]+\/)?[\w.-]+)/g;

function neededPackages({ devDependencies }) {
  const code = readdirSync(join(ROOT, 'src'), { recursive: true })
    .flatMap((file) => (file.endsWith('.ts') ? join('src', file) : []))
    .concat('esbuild.mjs')
    .map((file) => readFileSync(join(ROOT, file), 'utf8'));
  const names = new Set([...code.join('\n').matchAll(NAMED_PACKAGE)].map(([, name]) => name));
  return Object.fromEntries(Object.entries(devDependencies).filter(([name]) => names.has(name)));
}

/**
 * Without an address, npm first fetches the list of all a package's versions. It takes the user's
 * own registry in place of this one, and still checks each file against the lock.
 */
function withAddresses(lock) {
  for (const [path, entry] of Object.entries(lock.packages)) {
    const name = entry.name ?? path.split('node_modules/').at(-1);
    const file = `${posix.basename(name)}-${entry.version}.tgz`;
    if (path) entry.resolved = `https://registry.npmjs.org/${name}/-/${file}`;
  }
  return lock;
}

/** Installs into a folder the packages that the build names, and none of the many that only tests need. */
export function installForBuild(folder) {
  const manifest = readJson(join(ROOT, 'package.json'));
  manifest.devDependencies = neededPackages(manifest);
  const lock = withAddresses(readJson(join(ROOT, 'package-lock.json')));
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lock));
  npm(['ci', ...npmIn(folder), '--loglevel=error'], { cwd: folder });
}

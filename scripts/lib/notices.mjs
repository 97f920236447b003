import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readJson, ROOT } from './project.mjs';

export const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|thirdpartynotices)/i;

/** The packages that put at least one byte into a bundle that ships, by esbuild's own record. */
function bundledFolders() {
  const meta = join(ROOT, '.cache/meta');
  const folders = readdirSync(meta)
    .flatMap((file) => Object.entries(readJson(join(meta, file)).outputs))
    .filter(([path]) => path !== 'dist/action.js')
    .flatMap(([, output]) => Object.entries(output.inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([input]) => PACKAGE_FOLDER.exec(input)?.[0] ?? []);
  return [...new Set(folders)].map((folder) => resolve(ROOT, folder));
}

function noticeOf(folder) {
  const { name, version, license, repository } = readJson(join(folder, 'package.json'));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (!license && texts.length === 0) throw new Error(`${name} is bundled and states no licence.`);
  const heading = [`${name} ${version}`, license, repository?.url ?? repository].filter(Boolean);
  return [heading.join('\n'), ...texts].join('\n\n');
}

export function writeNotices() {
  const notices = [...new Set(bundledFolders().map(noticeOf))].sort();
  const intro = 'Footprint Lens bundles the following software, each under its own licence.';
  writeFileSync(join(ROOT, NOTICES), `${[intro, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}

import { writeNotices } from './notices.mjs';
import { tool, VSIX } from './project.mjs';
import { PAGES, writePages } from './vsix-pages.mjs';

/** Packs what the last build wrote. */
export function packageVsix() {
  writeNotices();
  writePages();
  // Everything is bundled, and the manifest names no repository for links to be rewritten to.
  const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
  const pages = ['--readme-path', PAGES.readme, '--changelog-path', PAGES.changelog];
  tool('@vscode/vsce', ['package', ...flags, ...pages, '--out', VSIX], 'vsce');
}

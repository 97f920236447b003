import { writeNotices } from './notices.mjs';
import { tool, VSIX } from './project.mjs';

/** Packs what the last build wrote. */
export function packageVsix() {
  writeNotices();
  // Everything is bundled, and the manifest names no repository for links to be rewritten to.
  const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
  tool('@vscode/vsce', ['package', ...flags, '--out', VSIX], 'vsce');
}

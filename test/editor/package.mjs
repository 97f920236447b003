import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import MarkdownIt from 'markdown-it';
import { NOTICES } from '../../scripts/lib/notices.mjs';
import { readJson, ROOT, VSIX } from '../../scripts/lib/project.mjs';
import { PAGES } from '../../scripts/lib/vsix-pages.mjs';
import { runCases } from './cases.mjs';

const SHIPPED = /^(dist|media|syntaxes|\.cache\/vsix)\/|^(package\.json|LICENSE)$/;
const packed = () =>
  listFiles({ cwd: ROOT, packageManager: PackageManager.None, readmePath: PAGES.readme });

const CASES = {
  async 'The .vsix is at most 6 MB, and holds no source, source map or screenshot'() {
    const { size } = statSync(VSIX);
    assert.ok(size <= 6_000_000, `It is ${size} bytes.`);
    const stray = (file) => !SHIPPED.test(file) || /\.(ts|map)$|screenshot/.test(file);
    assert.deepEqual((await packed()).filter(stray), []);
  },

  async 'The .vsix holds every file that its manifest names'() {
    const manifest = JSON.stringify(readJson(join(ROOT, 'package.json')));
    const named = [...manifest.matchAll(/"(?:\.\/)?((?:dist|media|syntaxes)\/[^"]+)"/g)];
    const files = await packed();
    assert.ok(named.length > 0);
    assert.deepEqual(
      named.map(([, file]) => file).filter((file) => !files.includes(file)),
      [],
    );
  },

  'The README and the changelog in the .vsix hold all that they show and link to'() {
    for (const page of Object.values(PAGES)) {
      const html = new MarkdownIt({ html: true }).render(readFileSync(join(ROOT, page), 'utf8'));
      const targets = [...html.matchAll(/<(?:a href|img src)="([^"]+)"/g)].map(([, to]) => to);
      const isHeld = (to) => /^(https|data):/.test(to) || html.includes(` id="${to.slice(1)}"`);
      assert.ok(targets.length > 0);
      assert.deepEqual(
        targets.filter((to) => !isHeld(to)),
        [],
      );
    }
  },

  'The notices name what is bundled, and not what only builds or tests it'() {
    const notices = readFileSync(join(ROOT, NOTICES), 'utf8');
    assert.match(notices, /^js-tiktoken \d/m);
    assert.match(notices, /^vscode-languageclient \d/m);
    assert.doesNotMatch(notices, /^(esbuild|vitest|eslint) \d/m);
  },

  'The bundle that the extension host loads holds no tokenizer or parser'() {
    const { inputs } = readJson(join(ROOT, '.cache/meta/extension.ts.json'));
    const heavy = Object.keys(inputs).filter((file) => /tiktoken|tree-sitter|src\/core/.test(file));
    assert.deepEqual(heavy, []);
  },
};

export const runPackageCases = (filter, report) => runCases(CASES, filter, report);

import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

// No test, and no process that one starts, may see the real home folder.
const home = realpathSync(mkdtempSync(join(tmpdir(), 'footprint-home-')));
process.env.HOME = process.env.USERPROFILE = home;
process.env.CLAUDE_CONFIG_DIR = join(home, '.claude');
process.env.CODEX_HOME = join(home, '.codex');
// The cache then lies in that home folder too.
delete process.env.XDG_CACHE_HOME;
delete process.env.LOCALAPPDATA;
// So do the editor's profile and the other hosts' folders.
for (const name of Object.keys(process.env))
  if (/^(XDG_\w+_HOME|APPDATA|FOOTPRINT_VSCODE_\w+|(COPILOT|GEMINI_CLI)_HOME)$/.test(name))
    Reflect.deleteProperty(process.env, name);
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed: Number(process.env.FOOTPRINT_SEED ?? 20261225) });

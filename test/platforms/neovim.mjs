// Runs the settings of docs/other-editors.md in a real Neovim, on the last build.
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findNeovim, skipStage } from '../../scripts/lib/platforms.mjs';
import { CLI, ROOT, run } from '../../scripts/lib/project.mjs';
import { createSandbox } from '../../scripts/lib/sandbox.mjs';

const HANG_MS = 300_000;

const neovim = findNeovim();
if (!neovim) skipStage('THE NEOVIM SUITE', 'Neovim 0.12');

const sandbox = createSandbox();
try {
  const manual = readFileSync(join(ROOT, 'docs/other-editors.md'), 'utf8');
  const settings = join(sandbox.root, 'init.lua');
  writeFileSync(settings, /```lua\r?\n(.*?)```/s.exec(manual)[1]);
  const bin = sandbox.folder('bin');
  const [name, script] =
    process.platform === 'win32'
      ? ['footprint.cmd', `@"${process.execPath}" "${CLI}" %*`]
      : ['footprint', `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`];
  writeFileSync(join(bin, name), script, { mode: 0o755 });
  const suite = join(ROOT, 'test/platforms/neovim.lua');
  run(neovim, ['--headless', '--clean', '-l', suite, settings], {
    cwd: sandbox.workspace('My Work'),
    env: { ...sandbox.env, PATH: bin + delimiter + process.env.PATH },
    timeout: HANG_MS,
  });
} finally {
  sandbox.remove();
}

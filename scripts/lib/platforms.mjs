// Finds the programs of the `windows` and `neovim` stages: PATH's, or the copies of `.ci/run`.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onPath } from './project.mjs';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'footprint-lens');

const cached = (file) => (existsSync(join(CACHE, file)) ? join(CACHE, file) : undefined);

export const findNeovim = () => cached('neovim/bin/nvim') ?? onPath('nvim');

export const findWindowsNode = () => cached('windows-node/node.exe');

/** A missing program fails CI, and only warns a contributor. */
export function skipStage(what, needs) {
  console.error(`${what} DID NOT RUN. It needs ${needs}, which .ci/run installs.`);
  process.exit(process.env.CI === 'true' ? 1 : 0);
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('fake-host.mjs', import.meta.url));

/** Fills a folder for PATH with the five commands, each of which runs the fake host. */
export function installFakeHosts(folder) {
  mkdirSync(folder, { recursive: true });
  for (const name of ['claude', 'codex', 'gemini', 'opencode', 'copilot']) {
    const line = `exec "${process.execPath}" "${SCRIPT}" ${name} "$@"`;
    writeFileSync(join(folder, name), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  }
  return folder;
}

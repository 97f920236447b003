import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { profileFlags } from './profile.mjs';
import { run } from './project.mjs';

const QUIET = ['--disable-telemetry', '--disable-update-check'];

/** A code-server whose settings and extensions are all under `profile`. */
export class CodeServer {
  constructor([command, ...words], profile, env = process.env) {
    this.command = command;
    this.args = [...words, '--config', join(profile, 'config.yaml'), ...profileFlags(profile)];
    this.env = { ...env, EXTENSIONS_GALLERY: '{}' };
    // Set in an editor's own terminal, where it would hand the call to that editor.
    delete this.env.VSCODE_IPC_HOOK_CLI;
  }

  install(vsix) {
    run(this.command, [...this.args, '--install-extension', vsix, '--force'], {
      env: this.env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }

  /** Listens on a free port of the loopback interface. */
  async start(flags = []) {
    const args = [...this.args, ...QUIET, '--auth', 'none', '--bind-addr', '127.0.0.1:0', ...flags];
    // A process group of its own, so that its extension hosts end with it.
    this.child = spawn(this.command, args, { env: this.env, detached: true });
    this.log = '';
    process.once('exit', this.kill);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
      process.off(signal, leave).once(signal, leave);

    this.host = await new Promise((resolve, reject) => {
      const read = (chunk) => {
        this.log += chunk;
        const host = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(this.log)?.[1];
        if (host) resolve(host);
      };
      this.child.stdout.on('data', read);
      this.child.stderr.on('data', read);
      this.child.once('error', reject);
      this.child.once('exit', () => reject(new Error(`code-server ended:\n${this.log}`)));
    });
  }

  /** `paths` are the workbench's own: openFile, extensionDevelopmentPath, extensionTestsPath. */
  url(workspace, paths = {}) {
    const remote = (path) => `vscode-remote://${this.host}${pathToFileURL(path).pathname}`;
    const payload = Object.entries(paths).map(([key, path]) => [key, remote(path)]);
    const kind = workspace.endsWith('.code-workspace') ? 'workspace' : 'folder';
    const query = new URLSearchParams({ [kind]: workspace, payload: JSON.stringify(payload) });
    return `http://${this.host}/?${query}`;
  }

  async stop() {
    process.off('exit', this.kill);
    if (!this.child) return;
    const running = this.child.exitCode === null && this.child.signalCode === null;
    this.kill();
    if (running) await once(this.child, 'exit');
  }

  kill = () => {
    try {
      process.kill(-this.child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
}

/** A signal would otherwise end this process without running its `exit` listeners. */
function leave() {
  process.exit(130);
}

// The packaged extension in a real workbench, for the browser tests and the screenshot.
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { openPage } from './browser.mjs';
import { CodeServer } from './code-server.mjs';
import { createProfile } from './profile.mjs';
import { VSIX } from './project.mjs';

/** Installs the .vsix, opens `file` of `workspace`, and ends everything once `use` has run. */
export async function withWorkbench(options, use) {
  const { codeServer, chromium, sandbox, workspace, file, settings, trusted = true } = options;
  const profile = createProfile(sandbox.folder('profile'), settings);
  const server = new CodeServer(codeServer, profile, sandbox.env);
  for (const folder of options.extensions ?? [])
    cpSync(folder, join(profile, 'extensions', basename(folder)), { recursive: true });
  server.install(VSIX);
  const { browser, page } = await openPage(chromium, sandbox.env, options.page);
  try {
    await server.start(trusted ? ['--disable-workspace-trust'] : []);
    await page.goto(server.url(workspace, file && { openFile: join(workspace, file) }));
    return await use(new Workbench(page));
  } finally {
    await browser.close();
    await server.stop();
  }
}

class Workbench {
  constructor(page) {
    this.page = page;
    this.statusBar = page.locator('[id="footprint-lens.footprint-lens.floor"]');
    this.lenses = page.locator('.codelens-decoration');
    this.rows = page.locator('.sidebar .monaco-list-row');
  }

  /** Chooses a row of the open quick pick. */
  async pick(text) {
    await this.page
      .locator('.quick-input-list .monaco-list-row', { hasText: text })
      .first()
      .click();
  }

  async runCommand(title) {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    await this.pick(title);
  }
}

// The packaged extension in a real workbench, for the browser tests and the screenshot.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPage } from './browser.mjs';
import { CodeServer } from './code-server.mjs';
import { VSIX } from './project.mjs';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
};

/** A profile that shows no welcome page and fetches nothing. */
export function createProfile(sandbox, settings = {}) {
  const profile = sandbox.folder('profile');
  mkdirSync(join(profile, 'data/User'), { recursive: true });
  const text = JSON.stringify({ ...SETTINGS, ...settings });
  writeFileSync(join(profile, 'data/User/settings.json'), text);
  return profile;
}

/** Installs the .vsix, opens `file` of `workspace`, and ends everything once `use` has run. */
export async function withWorkbench(options, use) {
  const { codeServer, chromium, sandbox, workspace, file, settings, trusted = true } = options;
  const server = new CodeServer(codeServer, createProfile(sandbox, settings), sandbox.env);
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

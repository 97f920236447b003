import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ROOT } from '../../../scripts/lib/project.mjs';
import { installFakeHosts } from '../../support/fake-hosts.mjs';
import { eventually, firstNumber } from '../cases.mjs';

const TOOLS = fileURLToPath(new URL('../tools-extension', import.meta.url));
const SERVER = join(ROOT, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js');

function write(root, files) {
  for (const [file, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text, { mode: 0o755 });
  }
}

const rowOf = ({ rows }, text) => rows.filter({ hasText: text }).first();
const toast = ({ page }, text) => page.locator('.notification-toast', { hasText: text });
const keep = ({ page }, name) => page.screenshot({ path: join(ROOT, `.cache/editor/${name}.png`) });

/** A row may be drawn, or get its children, a moment after the message that announces it. */
const expand = (workbench, text) =>
  eventually(async () => {
    const row = rowOf(workbench, text);
    const state = () => row.getAttribute('aria-expanded');
    if ((await state()) === 'false') await row.locator('.monaco-tl-twistie').click();
    assert.equal(await state(), 'true');
  });

async function press(workbench, row, button) {
  await rowOf(workbench, row).hover();
  await rowOf(workbench, row).getByLabel(button).click();
}

async function measureOwnServer(workbench) {
  await expand(workbench, 'Your own files');
  const start = async (name) => {
    await press(workbench, name, 'Measure MCP Server');
    await toast(workbench, `To measure ${name}`).getByText('Start and measure').click();
  };
  await start('silent');
  await toast(workbench, 'Measuring silent').getByText('Cancel').waitFor();
  await keep(workbench, 'my-host-cancel');
  await toast(workbench, 'Measuring silent').getByText('Cancel').click();
  await toast(workbench, 'was cancelled').waitFor();
  await start('graph');
  await rowOf(workbench, /graph.*9 tools/).waitFor();
}

async function measureHost(workbench) {
  await press(workbench, / · Claude Code/, 'Measure My Coding Agent');
  await toast(workbench, 'spends no tokens').getByText('Start and measure').click();
  await toast(workbench, /Claude Code sends .* before you type/).waitFor();
  await workbench.runCommand('Notifications: Clear All Notifications');
  for (const row of ['Claude Code itself', 'Built-in tools']) await expand(workbench, row);
  await rowOf(workbench, /~[\d,]+ · Bash/).waitFor();
  await press(workbench, / · Claude Code/, 'Show Report');
  const report = workbench.page.frameLocator('.webview').frameLocator('#active-frame');
  await report.locator('.tile', { hasText: 'Bash' }).scrollIntoViewIfNeeded();
}

export default {
  'With no agent files, the total before you type shows, and a server and the host are measured': ({
    open,
    sandbox,
  }) => {
    const bin = installFakeHosts(sandbox.folder('bin'));
    write(bin, { 'graph-server': `#!/bin/sh\nexec "${process.execPath}" "${SERVER}"\n` });
    // The editor takes this PATH as it is. The server is found only there, which shows that it
    // does before any host is started.
    Object.assign(sandbox.env, { PATH: `${bin}:/usr/bin:/bin`, VSCODE_CLI: '1' });
    const mcpServers = {
      graph: { command: 'graph-server' },
      silent: { command: 'sleep', args: ['300'] },
    };
    write(sandbox.env.CLAUDE_CONFIG_DIR, {
      'CLAUDE.md': 'Answer briefly, and run the tests first.\n'.repeat(20),
      '.claude.json': { mcpServers },
    });
    return open({ workspace: sandbox.workspace('empty') }, async (workbench) => {
      const { page, statusBar } = workbench;
      await statusBar.filter({ hasText: /Floor 0 tokens.*before you type/ }).click();
      for (const part of ['This project', 'Your own files', 'Claude Code itself'])
        await rowOf(workbench, part).waitFor();
      await workbench.runCommand('Footprint Lens: Switch Coding Agent');
      const codex = page.locator('.quick-input-list .monaco-list-row', { hasText: 'Codex' });
      assert.ok(firstNumber(await codex.innerText()) > 5000);
      await keep(workbench, 'my-host-switch');
      await page.keyboard.press('Escape');
      await measureOwnServer(workbench);
      await measureHost(workbench);
    });
  },

  "A second extension's tools are priced, and the profile and a chat log give Copilot's total before you type":
    ({ open, sandbox }) => {
      const workspace = sandbox.workspace('empty');
      const [, { name, modelDescription: description, inputSchema: parameters }] = JSON.parse(
        readFileSync(join(TOOLS, 'package.json'), 'utf8'),
      ).contributes.languageModelTools;
      const request = {
        metadata: { tools: [{ type: 'function', function: { name, description, parameters } }] },
        requestMessages: { messages: [{ role: 0, content: [{ text: 'You are an assistant.' }] }] },
      };
      write(workspace, { 'hi.chatreplay.json': { logs: [request] } });
      write(sandbox.folder('profile/data/User'), {
        'mcp.json': { servers: { tracker: { command: 'tracker-server' } } },
        'prompts/tone.instructions.md': '---\napplyTo: "**"\n---\nAnswer in French.\n',
      });
      // The tree draws only the rows that are in view.
      const tall = { viewport: { width: 1400, height: 1600 } };
      return open({ workspace, extensions: [TOOLS], page: tall }, async (workbench) => {
        const { rows, statusBar } = workbench;
        const cost = async (row) => firstNumber(await row.innerText());
        await statusBar.filter({ hasText: /Copilot · ≥ \d+ tokens before you type/ }).click();
        await expand(workbench, 'Your own files');
        await rowOf(workbench, /tracker.*not measured/).waitFor();
        await rowOf(workbench, /VS Code.*\.md/).waitFor();
        await expand(workbench, /Editor's chat tools.*at most/);
        const added = rows.filter({ hasText: 'Train Tools' });
        await eventually(async () => assert.equal(await added.count(), 2));
        const [long, short] = [await cost(added.first()), await cost(added.last())];
        assert.match(await added.first().innerText(), /plan_journey/);
        assert.ok(short > 0 && long > short + 30, `They cost ${long} and ${short}.`);

        await press(workbench, "Editor's chat tools", 'Import Copilot Chat Log');
        await workbench.pick('hi.chatreplay.json');
        for (const row of ['Copilot itself', 'Built-in tools']) await expand(workbench, row);
        assert.equal(await cost(rowOf(workbench, 'plan_journey')), long);
      });
    },
};

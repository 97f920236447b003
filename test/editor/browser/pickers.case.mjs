import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../cases.mjs';

async function fromMenu(workbench, choice) {
  await workbench.runCommand('Footprint Lens: Show Menu');
  await workbench.pick(choice);
}

async function answer({ page }, question, text) {
  await page.locator('.quick-input-message', { hasText: question }).waitFor();
  await page.locator('.quick-input-box input').fill(text);
  await page.keyboard.press('Enter');
}

async function previewAnotherModel(workbench) {
  const { page, statusBar } = workbench;
  // A tooltip closes when its text changes, as it may while the project is being read.
  await eventually(async () => {
    await page.mouse.move(0, 0);
    await statusBar.filter({ hasNotText: '…' }).hover();
    await page.getByText('Preview Another Model').click({ timeout: 10_000 });
  });
  await page.getByPlaceholder('to end a preview').fill('no such row');
  await workbench.pick('Type a model id');
  await answer(workbench, 'Model id', 'claude-sonet-5');
  await answer(workbench, 'The nearest names are claude-sonnet-5', 'foundry');
  await statusBar.filter({ hasText: 'preview in foundry' }).waitFor();

  await fromMenu(workbench, 'Preview Another Model');
  await workbench.pick("the project's model");
  await statusBar.filter({ hasNotText: 'preview' }).waitFor();
}

async function switchHost(workbench) {
  await fromMenu(workbench, 'Switch Coding Agent');
  await workbench.pick('Codex');
  await workbench.statusBar.filter({ hasText: 'preview of Codex' }).waitFor();
  await fromMenu(workbench, 'Switch Coding Agent');
  await workbench.pick('Claude Code');
  await workbench.statusBar.filter({ hasText: 'within its budget' }).waitFor();
}

async function previewRetrieval(workbench) {
  const { page } = workbench;
  await fromMenu(workbench, 'Preview What a Prompt');
  await page.getByText('Nothing is added').waitFor();
  await page.keyboard.type('Can this battery be sent back?');
  await workbench.pick('Enter opens the exact text');
  await page.locator('.view-line', { hasText: 'fact-0002' }).waitFor();

  await fromMenu(workbench, 'Preview What a Prompt');
  await page.getByText('Nothing is added').waitFor();
  await page.keyboard.type('Can this battery be sent back?');
  await workbench.pick('Batteries travel by road only');
  await page.locator('.tab.active', { hasText: 'fact-0002.md' }).waitFor();
}

async function addAFact(workbench, workspace) {
  const { page } = workbench;
  await workbench.runCommand('Focus on Memory View');
  await page.locator('.pane-header', { hasText: 'Memory' }).hover();
  await page.getByLabel('Add a Fact').click();
  for (const [question, text] of [
    ['in one sentence', 'Gift cards never expire'],
    ['Its reason', 'The law says so.'],
  ]) {
    await page.locator('.quick-input-title', { hasText: question }).waitFor();
    await page.locator('.quick-input-box input').fill(text);
    await page.keyboard.press('Enter');
  }
  await workbench.pick('constraint');
  await page.locator('.notification-toast', { hasText: 'Added fact-' }).waitFor();
  const index = readFileSync(join(workspace, '.foundry/memory/INDEX.md'), 'utf8');
  assert.match(index, /constraint · Gift cards never expire/);
}

async function climbToASkill(workbench, workspace) {
  const { page } = workbench;
  await fromMenu(workbench, 'Choose How to Add');
  await page.locator('.quick-input-title', { hasText: 'with an edit?' }).waitFor();
  await workbench.pick('Ask the next question');
  await workbench.pick('Best fit: a command with a skill');
  await answer(workbench, "The skill's name", 'triage-ticket');
  await answer(workbench, 'exists', 'close-ticket');
  await answer(workbench, 'What it does', 'Close a solved ticket.');
  await page
    .locator('.notification-toast', { hasText: 'Best fit: a command with a skill' })
    .waitFor();
  const skill = readFileSync(join(workspace, '.claude/skills/close-ticket/SKILL.md'), 'utf8');
  assert.match(skill, /Close a solved ticket\./);
}

export default {
  // One case, because each starts an editor.
  'The menu previews a model, a host and retrieval, walks the ladder and adds a fact': ({
    workspace,
    open,
  }) =>
    open({ file: 'server/orders.ts' }, async (workbench) => {
      await workbench.lenses.first().waitFor();
      await previewAnotherModel(workbench);
      await switchHost(workbench);
      await previewRetrieval(workbench);
      await climbToASkill(workbench, workspace);
      await addAFact(workbench, workspace);
    }),
};

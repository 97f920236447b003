import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../cases.mjs';

const TEXT = `---
description: >
  Sorts tickets.
model: haiku
name: triage
effort: low
license: MIT
---
- **fact-0001** · risk · Floods
- **bold** · plain
`;

async function assertColours({ page }) {
  const colour = (text) =>
    page
      .locator('.view-line > span > span', { hasText: text })
      .evaluate((span) => getComputedStyle(span).color);

  await eventually(async () => {
    assert.notEqual(await colour('model'), await colour('description'));
    assert.notEqual(await colour('haiku'), await colour('triage'));
    assert.equal(await colour('low'), await colour('haiku'));
    assert.equal(await colour('license'), await colour('description'));
    assert.equal(await colour('MIT'), await colour('triage'));
  });
  return colour;
}

export default {
  "The editor's own grammars take our injections, and the keys around them stay YAML": ({
    workspace,
    open,
  }) => {
    for (const file of ['SKILL.md', 'notes.md']) writeFileSync(join(workspace, file), TEXT);
    return open({ file: 'notes.md' }, async (workbench) => {
      const colour = await assertColours(workbench);
      assert.notEqual(await colour('fact-0001'), await colour('bold'));
      assert.notEqual(await colour('risk'), await colour('plain'));

      // A skill has a language, and a grammar, of its own.
      await workbench.rows.filter({ hasText: 'SKILL.md' }).click();
      await workbench.page.locator('.monaco-editor[data-uri$="SKILL.md"]').waitFor();
      await assertColours(workbench);
    });
  },
};

import assert from 'node:assert/strict';
import { commands } from 'vscode';
import * as editor from './editor.mjs';
import { frontmatter } from './samples.mjs';

/** The innermost scope of each piece of text, by the editor's own grammars and ours. */
async function scopesOf(file, text) {
  editor.write({ [file]: text });
  const tokens = await commands.executeCommand(
    '_workbench.captureSyntaxTokens',
    editor.uriOf(file),
  );
  return new Map(tokens.map(({ c, t }) => [c, t.split(' ').at(-1)]));
}

export default {
  async 'Routing keys are coloured, and the keys around them stay YAML'() {
    const keys = ['description: >', '  Sorts.', 'model: haiku', 'effort: low', 'name: triage'];
    for (const file of ['skills/triage/SKILL.md', 'agents/triage.md']) {
      const scopes = await scopesOf(file, frontmatter(keys, '# Steps\n'));
      assert.equal(scopes.get('haiku'), 'support.type.model.footprint');
      assert.equal(scopes.get('low'), 'support.type.effort.footprint');
      assert.match(scopes.get('triage'), /^string\..*yaml$/);
      assert.equal(scopes.get('Steps'), 'entity.name.section.markdown');
    }
  },

  async 'Index lines are coloured'() {
    const scopes = await scopesOf('INDEX.md', '# Index\n- **fact-0001** · risk · Floods `rain`\n');
    assert.equal(scopes.get('fact-0001'), 'entity.name.function.fact-id.footprint');
    assert.equal(scopes.get('risk'), 'support.type.fact.footprint');
    assert.equal(scopes.get('rain'), 'markup.inline.raw.string.markdown');
  },
};

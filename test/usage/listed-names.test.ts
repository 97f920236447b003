import { expect, test } from 'vitest';
import { footprint, reportIn } from '../support/cli';
import { tempFolder } from '../support/folder';
import { agent, skill } from '../support/project';
import { jsonl } from './importing';

/** The observed frequencies by file, after 100 turns that begin with these. */
function observed(files, ...turns) {
  const log = Array.from({ length: 100 }, (_, at) => ({
    conversation: 'c',
    tools: [],
    ...turns[at],
  }));
  const root = tempFolder({ ...files, 'log.jsonl': jsonl(log) });
  expect(footprint(root, ['usage', 'import', 'log.jsonl']).code).toBe(0);
  const items = reportIn(root).items.filter((item) => item.frequencySource === 'observed');
  return Object.fromEntries(items.map(({ file, frequency }) => [file, frequency]));
}

const plugin = (name) => ({
  [`${name}/.claude-plugin/plugin.json`]: { name },
  [`${name}/skills/deploy/SKILL.md`]: skill('deploy'),
});

test("a plugin's skill is told from its namesakes by its prefix", () => {
  const files = {
    '.claude/skills/deploy/SKILL.md': skill('deploy'),
    ...plugin('a'),
    ...plugin('b'),
  };
  const skills = ['deploy', 'a:deploy', 'a:deploy', 'b:deploy', 'b:deploy', 'b:deploy'];
  expect(observed(files, { skills })).toEqual({
    '.claude/skills/deploy/SKILL.md': 0.01,
    'a/skills/deploy/SKILL.md': 0.02,
    'b/skills/deploy/SKILL.md': 0.03,
  });
});

test("another plugin's call is not counted, and one without a prefix is", () => {
  expect(observed(plugin('a'), { skills: ['other:deploy', 'deploy'] })).toEqual({
    'a/skills/deploy/SKILL.md': 0.01,
  });
});

test("a copy for another host doesn't keep the loaded one from being judged", () => {
  const files = {
    '.claude/skills/deploy/SKILL.md': skill('deploy'),
    '.agents/skills/deploy/SKILL.md': skill('deploy'),
    '.claude/agents/scout.md': agent('scout'),
    '.github/agents/scout.agent.md': agent('scout'),
  };
  expect(observed(files, { skills: ['deploy'], agents: ['scout', 'scout'] })).toEqual({
    '.claude/skills/deploy/SKILL.md': 0.01,
    '.claude/agents/scout.md': 0.02,
  });
});

test('the config and commands take plugin:name too', () => {
  const root = tempFolder({
    ...plugin('a'),
    ...plugin('b'),
    '.claude/settings.json': { enabledPlugins: { 'a@shop': true, 'b@shop': true } },
    'footprint.json': { frequency: { 'b:deploy': 0.5 } },
  });
  expect(footprint(root, ['defer', 'a:deploy']).code).toBe(0);
  const { items, diagnostics } = reportIn(root);
  expect(diagnostics).toEqual([]);
  expect(items).toMatchObject([
    { file: 'b/skills/deploy/SKILL.md', load: 'always', frequency: 0.5 },
    { file: 'a/skills/deploy/SKILL.md', load: 'on-demand', frequency: 1 },
  ]);
});

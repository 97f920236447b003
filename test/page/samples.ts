import { footprint } from '../support/cli';

/** An Anthropic tool whose description is `words` words long. */
export const tool = (name, words, more = {}) => ({
  name,
  description: 'word '.repeat(words).trim(),
  input_schema: { type: 'object', properties: {} },
  ...more,
});

/** What `report --html` puts in the page. */
export function pageData(root, ...args) {
  const { out } = footprint(root, ['report', ...args, '--html']);
  return JSON.parse(/id="data">(.*?)<\/script>/.exec(out)[1]);
}

export const skill = (name) => ({
  [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Use it to ${name} a release of the product.\n---\nSteps.\n`,
});

import { lensesFor } from '../../src/core/views/lenses/lenses';
import { frontmatter } from '../support/samples';

export const FOUNDRY = { 'footprint.json': { model: 'foundry' } };

export const titlesIn = async (project, file) =>
  (await lensesFor(project, file)).map(({ title }) => title);

/** Python for a server. Each tool is `[name, words of its description, ...tags]`. */
export const pythonServer = (name, ...tools) =>
  [
    `from fastmcp import FastMCP\nmcp = FastMCP("${name}")`,
    ...tools.map(
      ([tool, words = 10, ...tags]) =>
        `@mcp.tool(tags={${[name, ...tags].map((tag) => `"${tag}"`)}})\ndef ${tool}(id: str):\n    """${'word '.repeat(words)}"""`,
    ),
  ].join('\n\n');

export const plugin = (name, length = 40) => ({
  [`plugins/${name}/.claude-plugin/plugin.json`]: { name },
  [`plugins/${name}/skills/use-${name}/SKILL.md`]: frontmatter({
    name: `use-${name}`,
    description: 'x'.repeat(length),
  }),
});

export const plugins = (count) =>
  Object.assign({}, ...Array.from({ length: count }, (_, at) => plugin(`p${at}`, 40 + 4 * at)));

export async function typed(project, file, text) {
  project.setText(file, text);
  await project.settled();
}

export const lineOf = (line) => ({ start: { line, character: 0 }, end: { line, character: 0 } });

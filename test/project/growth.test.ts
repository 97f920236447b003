import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folder';
import { longText, pinned, refusals, registration, serverOf } from '../support/gate';
import { projectOn, put, skill, tool } from '../support/project';
import { textOf } from '../support/cli';

const python = (name, text) =>
  `\n@mcp.tool()\ndef ${name}(q: str) -> str:\n    """${text}"""\n    return q\n`;
const AGENT = (prompt) =>
  `import { Agent } from '@openai/agents';\nexport const a = new Agent({ name: 'Triage', instructions: '${prompt}' });\n`;

const PROJECT = {
  'CLAUDE.md': longText(5),
  '.claude/skills/tune/SKILL.md': skill('tune'),
  '.claude-plugin/marketplace.json': { name: 'm', plugins: [{ name: 'kit', source: './kit' }] },
  'kit/skills/fold/SKILL.md': skill('fold'),
  'ts/package.json': {},
  'ts/index.ts': serverOf('shop', ['find', 'Finds a book.'], ['spare', longText(5)]),
  'py/pyproject.toml': '[project]\nname = "desk"\n',
  'py/app.py': `from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("desk")\n${python('ask', 'Asks.')}`,
  'agent/package.json': {},
  'agent/main.ts': AGENT('Route the caller.'),
};

const grow = (file, more) => ({ [file]: PROJECT[file] + more });
const swap = (file, from, to) => ({ [file]: PROJECT[file].replace(from, to) });
const registrar = (name, text) =>
  `import { z } from 'zod';\nexport function add(server) { ${registration([name, text])} }`;

/** Each takes some text and a folder's name, and sends more than before. */
const GROWTHS = {
  description: (text) => swap('ts/index.ts', 'Finds a book.', `Finds a book. ${text}`),
  parameter: (text) => swap('ts/index.ts', 'id: z.string()', `id: z.string().describe('${text}')`),
  tool: (text) => grow('py/app.py', python('more', text)),
  instructions: (text) => swap('py/app.py', '"desk"', `"desk", instructions="${text}"`),
  prompt: (text) => ({ 'agent/main.ts': AGENT(`Route the caller. ${text}`) }),
  unreadPrompt: () => ({ 'agent/main.ts': AGENT(`Route the caller.' + process.env.MORE + '`) }),
  unreadText: () => swap('ts/index.ts', "'Finds a book.'", "'Finds a book.' + process.env.MORE"),
  unreadLoop: () =>
    grow(
      'ts/index.ts',
      'for (const t of await load()) server.registerTool(t.name, t.config, t.run);',
    ),
  textInAFile: (text) => ({
    ...swap('py/app.py', '@mcp.tool()', '@mcp.tool(description=open("ask.md").read())'),
    'py/ask.md': `Asks. ${text}`,
  }),
  sideFolder: (text, folder) => ({
    ...grow('ts/index.ts', `import { add } from './${folder}/index.js';\nadd(server);`),
    [`ts/${folder}/index.ts`]: registrar('hidden', text),
  }),
  sideFolderBehindAnother: (text, folder) => ({
    ...grow('ts/index.ts', `import './all.js';`),
    'ts/all.ts': `export * from './${folder}/more.js';`,
    [`ts/${folder}/more.ts`]: `import { server } from '../index.js';\nimport { z } from 'zod';\n${registration(['hidden', text])}`,
  }),
  sideFile: (text) => ({
    ...grow('py/app.py', 'import test_runner\n'),
    'py/test_runner.py': `from app import mcp\n${python('run_tests', text)}`,
  }),
  namesakeInSource: (text) => ({ 'ts/other/more.js': serverOf('shop', ['find', text]) }),
  namesakeInList: (text) => ({ 'ts/tools.json': [tool('find', text)] }),
  nestedProject: (text) => ({
    'sub/footprint.json': {},
    'sub/index.ts': serverOf('sub', ['more', text]),
  }),
  newServer: (text) => ({
    'new/package.json': {},
    'new/index.ts': serverOf('new', ['more', text]),
  }),
  configuredServer: () => ({ '.mcp.json': { mcpServers: { wiki: { command: 'wiki' } } } }),
  otherHost: (text) => ({ 'GEMINI.md': text }),
  imported: (text) => ({ ...grow('CLAUDE.md', '\n@more.md'), 'more.md': text }),
  skill: (text, folder) => ({ [`.claude/skills/${folder}/SKILL.md`]: skill(folder, text) }),
  plugin: (text) => ({ 'kit/skills/fold/SKILL.md': skill('fold', `Use for fold. ${text}`) }),
  brokenFile: (text) =>
    grow('ts/index.ts', `server.registerTool('more', { description: 'It's ${text}' }, () => {});`),
};

/** A cut within what the budget tolerates, on a surface that the growth is not on. */
const CUT = { 'CLAUDE.md': longText(1) };

test('However a pinned project grows, the gate refuses', async () => {
  const { root } = await pinned(PROJECT);
  const pin = Object.fromEntries(
    ['footprint.json', 'footprint.lock'].map((file) => [file, textOf(root, file)]),
  );
  const judged = async (files) => {
    const folder = tempFolder();
    put(folder, { ...PROJECT, ...pin, ...files });
    const project = projectOn(folder);
    await project.settled();
    return refusals(project);
  };
  expect([await judged({}), await judged(CUT)]).toEqual([[], []]);

  const words = fc.array(fc.constantFrom('overdue', 'member', 'fee', 'ledger', 'explains'), {
    minLength: 3,
    maxLength: 40,
  });
  const folders = fc.constantFrom('build', 'examples', 'test', 'out');
  for (const [way, change] of Object.entries(GROWTHS)) {
    const grows = fc.asyncProperty(words, folders, fc.boolean(), async (text, folder, withCut) => {
      const hides = withCut && !['imported', 'skill'].includes(way);
      expect(
        await judged({ ...(hides && CUT), ...change(text.join(' '), folder) }),
        way,
      ).not.toEqual([]);
    });
    await fc.assert(grows, { numRuns: 3 });
  }
});

// A project as Windows users have it: spaces and an accent in its path, and CRLF in every file.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

export const CLI = resolve('dist/cli.js');
const WORK = resolve('../My Work');
const HOME = resolve('../Zoë Home');
const EXAMPLE = resolve('example');

export const ENV = {
  ...process.env,
  HOME,
  USERPROFILE: HOME,
  CLAUDE_CONFIG_DIR: join(HOME, '.claude'),
  CODEX_HOME: join(HOME, '.codex'),
};

export const upperDrive = (path) => path[0].toUpperCase() + path.slice(1);
export const lowerDrive = (path) => path[0].toLowerCase() + path.slice(1);
export const crlf = (text) => text.replace(/\r?\n/g, '\r\n');
export const assertCrlf = (text) => assert.equal(text, crlf(text));
export const read = (root, file) => readFileSync(join(root, file), 'utf8');

const tool = (name, description) => ({
  name,
  description,
  input_schema: { type: 'object', properties: { id: { type: 'string' } } },
});

export const SKILL = '.claude/skills/tidy/SKILL.md';
export const MOVED = 'Sort the drawers from top to bottom. '.repeat(20).trim();
export const SAMPLE = {
  'tools/my tools.json': JSON.stringify(
    [tool('find', 'Finds an order.'), tool('rare', 'Reconciles a ledger. '.repeat(200))],
    null,
    2,
  ),
  'src/server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ABOUT } from './text files/about.js';
const server = new McpServer({ name: 'desk', version: '1' });
server.registerTool('greet', { description: ABOUT }, async () => ({ content: [] }));
`,
  'src/text files/about.ts': 'export const ABOUT = `Greets.\nWarmly.`;\n',
  [SKILL]: `---\nname: tidy\ndescription: Tidies.\n---\n\n## Short\n\nHi.\n\n## Long\n\n${MOVED}\n`,
  'CLAUDE.md': 'Be brief.\n',
};

export function write(root, files) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), crlf(text));
  }
}

export function createProject(files = SAMPLE) {
  mkdirSync(WORK, { recursive: true });
  const root = mkdtempSync(join(WORK, 'Café (new) #'));
  mkdirSync(join(root, '.git'));
  write(root, files);
  return root;
}

export function filesIn(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)));
}

export const exampleFiles = () =>
  Object.fromEntries(filesIn(EXAMPLE).map((file) => [file, read(EXAMPLE, file)]));

export function runNode(cwd, args, { code = 0, input } = {}) {
  const run = spawnSync(process.execPath, args, { cwd, env: ENV, input, encoding: 'utf8' });
  assert.equal(run.status, code, `${args.join(' ')}: ${run.error ?? run.stdout + run.stderr}`);
  return run.stdout;
}

export const footprint = (cwd, args, options) => runNode(cwd, [CLI, ...args], options);
export const reportOf = (cwd, ...args) => JSON.parse(footprint(cwd, ['report', '--json', ...args]));

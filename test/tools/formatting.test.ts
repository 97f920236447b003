import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import js from '@eslint/js';
import { Linter } from 'eslint';
import { check, format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { startClient } from '../support/client';
import { footprint, textOf } from '../support/cli';
import { filesIn, tempFolder } from '../support/folder';
import { longText } from '../support/gate';
import { lacks, RUFF_FOLDER } from './running';

const LICENCE = '// Copyright the harbour office.\n\n';
const SERVER = `${LICENCE}import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';

export const server = new McpServer({ name: 'harbour', version: '1.0.0', title: 'Harbour' });
server.registerTool('list_berths', { description: '${longText(9)}', inputSchema: { pier: z.string() } }, () => ({}));
`;
const APPLY = ['plan', '--apply', 'same', 'drops'];
const STYLE = { semi: false, singleQuote: true, useTabs: true, printWidth: 60 };

async function projectIn(files, file = 'src/server.ts') {
  return tempFolder({ ...files, [file]: await format(SERVER, { ...STYLE, parser: 'typescript' }) });
}

test.each([
  ['JSON', { '.prettierrc': STYLE }],
  ['package.json', { 'package.json': { prettier: STYLE } }],
  [
    'YAML with overrides, and .editorconfig',
    {
      '.prettierrc.yml':
        'semi: false\noverrides:\n  - files: "*.ts"\n    options:\n      singleQuote: true\n',
      '.editorconfig':
        '\uFEFF[*]\r\nindent_style = space\r\n[*.{ts,js}]\r\nindent_style = tab\r\nmax_line_length = 60\r\n',
    },
  ],
  [
    'a script',
    { 'prettier.config.mjs': `// semi: true\nexport default ${JSON.stringify(STYLE)};` },
  ],
])("an edit passes the project's Prettier, set in %s, and can be undone", async (_, config) => {
  const root = await projectIn(config);
  const { written } = JSON.parse(footprint(root, [...APPLY, '--json']).out);
  expect(written).toHaveLength(3);
  for (const file of written)
    expect(await check(textOf(root, file), { ...STYLE, filepath: file }), file).toBe(true);
  expect(footprint(root, ['report']).out).not.toContain('≈');
  footprint(root, ['defer', '--undo', 'list_berths']);
  expect(existsSync(join(root, 'src/tool-catalog.ts'))).toBe(false);
});

test('no code of the project runs, and lines that were not in style stay as they were', () => {
  const trap = 'require("fs").writeFileSync(__dirname + "/ran", "");\nmodule.exports = {};';
  const untidy = `${SERVER}\n\n\nconst   spare=1\n`;
  const root = tempFolder({ '.prettierrc.cjs': trap, 'eslint.config.cjs': trap, 'a.ts': untidy });
  expect(footprint(root, APPLY).code).toBe(0);
  expect(Object.keys(filesIn(root))).not.toContain('ran');
  expect(textOf(root, 'a.ts')).toContain(untidy.slice(untidy.indexOf('server.registerTool')));
});

test.each([
  ['lenient', js.configs.recommended],
  ['strict', js.configs.all],
])("a module that we write has the server's licence, and passes a %s ESLint", async (_, rules) => {
  const root = await projectIn({ 'eslint.config.js': '' }, 'server.mjs');
  footprint(root, APPLY);
  for (const file of ['tool-catalog.mjs', 'short-schemas.mjs']) {
    expect(textOf(root, file).startsWith(LICENCE)).toBe(true);
    expect(new Linter().verify(textOf(root, file), [rules])).toEqual([]);
  }
});

test('a rule against disabling ESLint is off in that module, whether or not it is loaded', async () => {
  const root = await projectIn(
    { 'eslint.config.js': 'import "eslint-plugin-unicorn";' },
    'server.mjs',
  );
  footprint(root, APPLY);
  // Like the real rule, it reports before the comment, where the comment can't silence it.
  const loc = { line: 1, column: -1 };
  const rule = {
    create: (context) => ({ Program: () => context.report({ loc, message: 'No.' }) }),
  };
  const unicorn = {
    plugins: { unicorn: { rules: { 'no-abusive-eslint-disable': rule } } },
    rules: { 'unicorn/no-abusive-eslint-disable': 2 as const },
  };
  for (const config of [unicorn, {}])
    expect(new Linter().verify(textOf(root, 'short-schemas.mjs'), [config])).toEqual([]);
});

test("the editor's fix is formatted too", async () => {
  const root = await projectIn({ '.prettierrc': STYLE });
  const client = await startClient(root, { views: true });
  client.onRequest('footprint/preview', () => true);
  await client.open('src/server.ts');
  await client.run('footprint.defer', { ids: ['src/server.ts#list_berths'], catalog: true });
  for (const file of ['src/server.ts', 'src/tool-catalog.ts']) {
    const options = { ...(await resolveConfig(join(root, file))), filepath: file };
    expect(client.text(file)).toContain('withCatalog');
    expect(await check(client.text(file), options), file).toBe(true);
  }
});

const PYTHON = `"""The harbour."""

from fastmcp import FastMCP

mcp = FastMCP("harbour")


@mcp.tool
def list_berths_that_are_free_tonight(pier: str | None = None) -> str | None:
    """List the berths.

${'    The harbour master keeps this list, and changes it at each tide.\n'.repeat(30)}    """
    return pier


@mcp.tool
def list_piers(name: str | None = None) -> str | None:
    """List the piers."""
    return name
`;
const STRICT = `line-length = 79
[lint]
select = ["ALL"]
ignore = ["D203", "D213", "COM812", "INP", "CPY", "Q"]
[format]
quote-style = "single"
`;

test.for([
  ['as it comes, though no ruff is on PATH', '', false],
  [
    'with long lines, though no ruff is on PATH',
    'line-length = 140\n[lint]\nselect = ["E", "F", "I", "B", "UP", "SIM", "N"]',
    false,
  ],
  ['with every rule', STRICT, true],
] as const)("an edit passes the project's Ruff %s", ([, config, isOnPath], { skip }) => {
  skip(lacks(RUFF_FOLDER));
  const root = tempFolder({ 'ruff.toml': config, 'server.py': PYTHON });
  const ruff = (...args) =>
    spawnSync(join(RUFF_FOLDER, 'ruff'), [...args, '--no-cache', '-q'], {
      cwd: root,
      encoding: 'utf8',
    });
  ruff('format');
  const PATH = [...(isOnPath ? [RUFF_FOLDER] : []), process.env.PATH].join(delimiter);
  const run = (args) => footprint(root, args, { env: { ...process.env, PATH } });
  run(APPLY);
  expect(textOf(root, 'server.py')).toMatch(/class ShortSchemas[^]*class ToolCatalog/);
  expect(ruff('check').stdout).toBe('');
  expect(ruff('format', '--diff').stdout).toBe('');
  expect(run(['report']).out).not.toContain('≈');
  run(['defer', '--undo', 'list_berths_that_are_free_tonight', 'list_piers']);
  expect(textOf(root, 'server.py')).not.toContain('ToolCatalog');
});

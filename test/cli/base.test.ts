import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tool } from '../page/samples';
import { docs, DOCS, snapshotOf } from '../servers/support';
import { footprint } from '../support/cli';
import { filesIn, tempFolder } from '../support/folder';
import { change, commit, git, repository } from '../support/git';

const CONFIG = { model: 'gpt-4o' };
/** A line of as many tokens as words, and one for its end. */
const words = (count, word = 'rule') => `${Array(count).fill(word).join(' ')}\n`;
const RULES = `# Rules\n\n${words(200)}\nAsk before you push.\n`;

function branch(before, after) {
  const root = repository({ 'footprint.json': CONFIG, ...before });
  commit(root, after);
  return root;
}

const check = (root, ...args) => footprint(root, ['check', '--base', 'main', ...args]);

function judged(root, ...args) {
  const { code, out, err } = check(root, '--json', ...args);
  expect(err).toBe('');
  const { base, diagnostics } = JSON.parse(out);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  return { code, errors, surfaces: base.surfaces, changed: base.surfaces[0] };
}

const annotationsIn = (root, ...args) =>
  [
    ...check(root, '--format', 'github', ...args).out.matchAll(
      /^::error .*?file=(.*?),line=(\d+),endLine=(\d+)/gm,
    ),
  ].map(([, file, line, end]) => `${file}:${line}-${end}`);

describe('the limit', () => {
  const grown = (from, by, config = {}) =>
    branch(
      { 'CLAUDE.md': words(from) },
      { 'CLAUDE.md': words(from + by), 'footprint.json': { ...CONFIG, ...config } },
    );

  test.each([
    [100, 50, {}, [], 0],
    [100, 51, {}, [], 1],
    [4000, 80, {}, [], 0],
    [4000, 82, {}, [], 1],
    [100, 60, { maxGrowth: 60 }, [], 0],
    [1000, 11, { maxGrowth: '1%' }, [], 1],
    [100, 1, { maxGrowth: 60 }, ['--max-growth', '0'], 1],
    [1000, 90, { maxGrowth: 0 }, ['--max-growth', '9.5%'], 0],
    [1000, -900, { maxGrowth: 0 }, [], 0],
  ])('%d tokens and %d more, with %j %j, exit with %d', (from, by, config, args, code) => {
    expect(judged(grown(from, by, config), ...args)).toMatchObject({
      code,
      changed: { growth: by },
    });
  });

  test('What is new or gone never fails, nor does a repository with nothing', () => {
    const root = branch({ 'CLAUDE.md': RULES }, { 'CLAUDE.md': null, 't.json': [tool('a', 900)] });
    expect(check(root).out).toMatch(/, new\n.*, gone\n[^]*Passed/);
    expect(check(branch({}, { 'a.txt': 'a' })).out).toMatch(
      /^Nothing changed against \w{7}\.\nPassed/,
    );
  });

  test('It needs no config, and writes nothing', () => {
    const root = repository({ 'AGENTS.md': RULES });
    change(root, { 'AGENTS.md': RULES + words(99) });
    const state = () => [filesIn(root), readFileSync(join(root, '.git/index'))];
    const before = state();
    expect([check(root).code, state()]).toEqual([1, before]);
  });
});

describe("only the branch's own change", () => {
  test('What the base gained or lost since the branch left it does not count', () => {
    const root = branch({ 'CLAUDE.md': RULES }, { 'a.txt': 'a' });
    git(root, 'switch', 'main');
    commit(root, { 'CLAUDE.md': 'Be brief.' });
    git(root, 'switch', 'topic');
    expect(judged(root)).toMatchObject({ code: 0, changed: { growth: 0 } });
  });

  test('An error that the base has too is a warning, even where its file moved', () => {
    const broken = '[{"name": "a", "description": "A", "input_schema": {}}, {';
    const root = branch(
      { 'tools.json': broken },
      { 'tools.json': null, 'api/tools.json': `\n${broken}` },
    );
    expect(check(root)).toMatchObject({
      code: 0,
      out: expect.stringContaining('The base branch has this error too'),
    });
    commit(root, { 'more/tools.json': broken });
    expect(judged(root).errors).toMatchObject([{ code: 'SYNTAX_ERROR' }]);
  });

  test('A budget judges both ways, unless the base was as far from it', () => {
    const root = repository({ 'footprint.json': CONFIG, 'CLAUDE.md': words(900) });
    footprint(root, ['pin']);
    commit(root);
    const codesAt = (count) => {
      change(root, { 'CLAUDE.md': words(count), 't.json': [tool('unbudgeted', 5)] });
      return judged(root, '--base', 'HEAD').errors.map(({ code }) => code);
    };
    expect([904, 100, 900].map(codesAt)).toEqual([
      ['FLOOR_BUDGET_EXCEEDED'],
      ['FLOOR_BUDGET_STALE'],
      [],
    ]);
    commit(root, { 'CLAUDE.md': words(950) });
    expect([950, 940, 951].map(codesAt)).toEqual([[], [], ['FLOOR_BUDGET_EXCEEDED']]);
  });

  test.each([
    ['another model', { 'footprint.json': { model: 'claude-sonnet-5' } }],
    ['more files to count', { 'footprint.json': { ...CONFIG, include: ['examples'] } }],
    ['CRLF line ends', { 'CLAUDE.md': RULES.replaceAll('\n', '\r\n') }],
    ['an ignore rule for something else', { '.gitignore': 'logs', 'lib/package.json': {} }],
  ])('%s is no growth', (_, after) => {
    const before = {
      'CLAUDE.md': RULES,
      't.json': [tool('a', 9)],
      'examples/t.json': [tool('b', 99)],
    };
    const { code, surfaces } = judged(branch(before, after));
    expect([code, surfaces.map(({ growth }) => growth)]).toEqual([0, [0, 0]]);
  });

  test('Taking a tool off the deferred list is growth', () => {
    const before = {
      't.json': [tool('a', 9), tool('b', 900)],
      'footprint.json': { ...CONFIG, deferred: ['b'] },
    };
    expect(check(branch(before, { 'footprint.json': CONFIG })).code).toBe(1);
  });

  test('Growth does not leave the check unnoticed', () => {
    const root = branch({ 'web/CLAUDE.md': RULES }, { 'web/CLAUDE.md': RULES + words(99) });
    change(root, { 'web/footprint.json': CONFIG, 'new/footprint.json': CONFIG });
    expect(judged(root).errors).toMatchObject([
      { code: 'PROJECT_UNCHECKED', file: 'web/footprint.json' },
    ]);
    change(root, { 'footprint.json': { ...CONFIG, exclude: ['web'] } });
    expect(check(root, '--format', 'markdown').out).toContain('This branch excludes `web`');
  });

  test("The base's own ignore rules hold for the base", () => {
    const root = repository({
      'footprint.json': CONFIG,
      '.gitignore': 'gen',
      't.json': [tool('a', 9)],
    });
    commit(root, { '.gitignore': '', 'gen/t.json': [tool('b', 99)] });
    expect(judged(root).changed.items).toMatchObject([{ id: 'gen/t.json#b', before: null }]);
  });
});

describe('what cannot be read', () => {
  const servers = { '.mcp.json': { mcpServers: { docs } } };

  test('Text that a start hook prints may not grow', () => {
    const hook = { type: 'command', command: 'sh scripts/start.sh' };
    const before = {
      'CLAUDE.md': RULES,
      '.claude/settings.json': { hooks: { SessionStart: [{ hooks: [hook] }] } },
      'scripts/start.sh': 'cat docs/intro.md\n',
      'docs/intro.md': 'Read this before you start.\n',
    };
    const grown = (count) =>
      branch(before, { 'docs/intro.md': before['docs/intro.md'] + words(count, 'tip') });
    expect(check(grown(10)).code).toBe(0);
    expect(annotationsIn(grown(200))).toEqual(['docs/intro.md:2-2']);
  });

  test.each([
    [5, []],
    [200, ['UNREAD_TEXT_GREW']],
  ])('A new server at 0 with %d words behind it gives %j against a pin', (count, codes) => {
    const root = repository({ 'footprint.json': CONFIG, 'CLAUDE.md': RULES });
    footprint(root, ['pin']);
    change(root, {
      'main.go': `package main
        import "github.com/mark3labs/mcp-go/server"
        func main() {
          s := server.NewMCPServer("shop", "1")
          s.AddTool(mcp.NewTool("find", mcp.WithDescription("Finds ${words(count).trim()}")), find)
        }`,
    });
    const { diagnostics } = JSON.parse(footprint(root, ['check', '--json']).out);
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    expect([errors.map(({ code }) => code), check(root).code]).toEqual([codes, 0]);
  });

  test('A new server of unknown size is refused, and measuring an old one is no growth', () => {
    expect(judged(branch({ 'CLAUDE.md': RULES }, servers)).errors).toMatchObject([
      { code: 'UNREAD_SINCE_PIN', file: '.mcp.json' },
    ]);
    const snapshot = snapshotOf(['find'], { instructions: words(99) });
    const root = branch({ 'CLAUDE.md': RULES, ...servers }, { [DOCS]: snapshot });
    const { code, changed } = judged(root);
    expect([code, changed.growth > 50]).toEqual([0, true]);
    commit(root, { 'CLAUDE.md': RULES + words(99) });
    expect(check(root).code).toBe(1);
  });
});

describe('renames', () => {
  const server = (name, text) => `
    import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    const server = new McpServer({ name: '${name}', version: '1' });
    server.registerTool('find', { description: 'Finds an order by its number. ${text}' }, () => ({}));`;

  test('A file that an import now brings in is the one that a link did', () => {
    const before = { 'AGENTS.md': RULES, 'CLAUDE.md': { linkTo: 'AGENTS.md' } };
    const { code, surfaces } = judged(
      branch(before, { 'CLAUDE.md': '@AGENTS.md\n' }),
      '--max-growth',
      '0',
    );
    const { growth, items } = surfaces.find(({ id }) => id === 'host:claude-code');
    expect([code, growth < 50]).toEqual([1, true]);
    expect(Math.max(...items.map((item) => Math.abs(item.growth)))).toBeLessThan(50);
  });

  test('So it is against a pin', () => {
    const root = repository({ 'footprint.json': CONFIG, 'CLAUDE.md': RULES });
    footprint(root, ['pin']);
    change(root, { 'CLAUDE.md': '@docs/rules.md\n', 'docs/rules.md': RULES });
    const { code, out } = footprint(root, ['check']);
    expect([code, out]).toEqual([1, expect.not.stringMatching(/adds \d{3}/)]);
  });

  test('A tool that is renamed and moved shows its real growth', () => {
    const root = branch(
      { 'a.json': [tool('a', 300)] },
      { 'a.json': null, 'b.json': [tool('b', 312)] },
    );
    expect(judged(root).changed.items).toMatchObject([
      { id: 'b.json#b', was: 'a.json#a', growth: 12 },
    ]);
  });

  test('A server does not escape by a new name and file', () => {
    const after = { 'a.ts': null, 'b.ts': server('shop', words(90).trim()) };
    expect(judged(branch({ 'a.ts': server('orders', '') }, after))).toMatchObject({
      code: 1,
      surfaces: [{ id: 'server:shop', was: 'server:orders' }],
    });
  });

  test.each([
    [10, 0],
    [99, 1],
  ])('AGENTS.md becomes CLAUDE.md, and gains %d tokens', (more, code) => {
    const after = { 'AGENTS.md': null, 'CLAUDE.md': RULES + words(more - 1) };
    expect(judged(branch({ 'AGENTS.md': RULES }, after))).toMatchObject({
      code,
      surfaces: [{ id: 'host:claude-code', was: 'host:agents-md', growth: more }],
    });
  });

  test.each(['b', 'apps/b'])('A project that moves to %s keeps its past', (folder) => {
    const project = (at, text) => ({
      [`${at}/footprint.json`]: CONFIG,
      [`${at}/CLAUDE.md`]: RULES + text,
      [`${at}/s.ts`]: server('orders', ''),
    });
    const before = { 'CLAUDE.md': words(70, 'root'), ...project('a', '') };
    const root = branch(before, { a: null, ...project(folder, words(99)) });
    expect(judged(root, folder).surfaces.map(({ growth }) => growth)).toEqual([100, 0]);
    expect(annotationsIn(root, '--recursive')).toEqual([`${folder}/CLAUDE.md:6-6`]);
  });

  test.each([
    ['moved', 'Be brief.\n', words(300, 'style'), 0],
    ['copied', words(300, 'style'), words(300, 'style'), 1],
    ['replaced', 'Be brief.\n', words(300, 'other'), 1],
  ])("The root's text is %s in a folder", (_, left, added, code) => {
    const before = { 'CLAUDE.md': words(300, 'style'), 'web/CLAUDE.md': RULES };
    const root = branch(before, { 'CLAUDE.md': left, 'web/CLAUDE.md': RULES + added });
    expect(check(root).code).toBe(code);
  });

  test.each([
    [90, 0],
    [400, 1],
  ])('A second tool of the same name, with %d words, counts only as the larger', (count, code) => {
    const first = server('orders', words(100).trim());
    const second = server('', words(count, 'tip').trim()).split('\n').at(-1);
    expect(check(branch({ 'a.ts': first }, { 'a.ts': first + second })).code).toBe(code);
  });

  test('An unrelated one in its place is new', () => {
    const other = server('shop', '').replace(/Finds.*\./, words(90).trim());
    expect(
      check(branch({ 'a.ts': server('orders', '') }, { 'a.ts': null, 'b.ts': other })).code,
    ).toBe(0);
  });
});

describe('where it is shown', () => {
  test('One change to a file that several agents read is one annotation and one row, on the real file', () => {
    const before = {
      'AGENTS.md': RULES,
      'CLAUDE.md': { linkTo: 'AGENTS.md' },
      '.codex/config.toml': '',
    };
    const root = branch(before, {
      'AGENTS.md': RULES.replace('Ask', `${words(40, 'more')}${words(40, 'text')}Ask`),
    });
    expect(annotationsIn(root)).toEqual(['AGENTS.md:5-6']);
    const [result] = JSON.parse(check(root, '--format', 'sarif').out).runs[0].results;
    expect(result.locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'AGENTS.md' },
      region: { startLine: 5, endLine: 6 },
    });
    expect(check(root, '--format', 'markdown').out.match(/\w+\.md/g)).toEqual(['AGENTS.md']);
  });

  test('A file that is newly imported is marked at the import', () => {
    const before = { 'CLAUDE.md': RULES, 'docs/guide.md': words(99, 'tip') };
    const root = branch(before, { 'CLAUDE.md': `Hello.\n${RULES}@docs/guide.md\n` });
    expect(annotationsIn(root)).toEqual(['CLAUDE.md:7-7']);
  });

  test('A constant in another file is marked where it is written', () => {
    const agent = `import { Agent } from '@openai/agents';
      import { PROMPT } from './prompt';
      export const desk = new Agent({ name: 'Desk', instructions: PROMPT });`;
    const prompt = (text, other) =>
      `export const OTHER = '${other}';\n\nexport const PROMPT = \`Help.\n${text}\`;\n`;
    const before = {
      'app/footprint.json': CONFIG,
      'app/agent.ts': agent,
      'app/prompt.ts': prompt('', ''),
    };
    const root = branch(before, { 'app/prompt.ts': prompt(words(90), words(200, 'x').trim()) });
    expect(annotationsIn(root, 'app')).toEqual(['app/prompt.ts:4-4']);
    expect(annotationsIn(root, '--recursive')).toEqual(['app/prompt.ts:4-4']);
  });
});

describe('--staged', () => {
  const staged = (root) => footprint(root, ['check', '--staged']).code;

  test('It judges the index, whatever else lies in the working tree', () => {
    const root = repository({ 'footprint.json': CONFIG, 'CLAUDE.md': RULES });
    change(root, { 'CLAUDE.md': RULES + words(99), '.claude/rules/draft.md': words(99) });
    expect(staged(root)).toBe(0);
    git(root, 'add', 'CLAUDE.md');
    change(root, { 'CLAUDE.md': RULES, '.claude': null });
    expect(staged(root)).toBe(1);
  });

  test('A first commit passes, and a merge is not blamed for what it brings in', () => {
    const fresh = tempFolder({ 'CLAUDE.md': RULES });
    git(fresh, 'add', '.');
    const root = branch({ 'CLAUDE.md': RULES }, { 'a.txt': 'a' });
    git(root, 'switch', 'main');
    commit(root, { 'CLAUDE.md': RULES + words(99) });
    git(root, 'switch', 'topic');
    git(root, 'merge', '--no-commit', 'main');
    expect([staged(fresh), staged(root), check(root).code]).toEqual([0, 0, 0]);
  });
});

describe('bad input', () => {
  const grown = () => branch({ 'CLAUDE.md': RULES }, { 'CLAUDE.md': RULES + words(99) });

  test.each([
    [['--base', 'mian'], 'no commit "mian"'],
    [['--base', '--output=x'], 'no commit'],
    [['--base', ''], 'no commit'],
    [['--base', 'main', '--max-growth', '5 percent'], 'such as 5%'],
    [['--max-growth', '5'], 'needs --base'],
  ])('%j is exit 2', (args, message) => {
    expect(footprint(grown(), ['check', ...args])).toEqual({
      code: 2,
      out: '',
      err: expect.stringContaining(message),
    });
  });

  test.each([
    [['--depth=1'], 'fetch-depth: 0'],
    [['--depth=1', '--no-single-branch'], 'fetch-depth: 0'],
    [['--filter=blob:none'], 'partial clone'],
  ])('A clone with %j says how to get the base', (options, message) => {
    const [origin, root] = [grown(), join(tempFolder(), 'clone')];
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    git(origin, 'clone', ...options, `file://${origin}`, root);
    expect(check(root, '--base', 'origin/main')).toEqual({
      code: 2,
      out: '',
      err: expect.stringContaining(message),
    });
  });
});

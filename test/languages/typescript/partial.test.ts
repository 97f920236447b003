import { describe, expect, it } from 'vitest';
import { MCP, namesOf, read, toolsOf } from './support';

const register = (config, before = '') =>
  toolsOf(`${MCP}${before}\nserver.registerTool('a', ${config}, run);`);

describe('what only running the code would tell', () => {
  it.each([
    ['`In ${process.cwd()}.`', 'In .', 'process.cwd()'],
    ["verbose ? 'Long text.' : 'Short.'", 'Long text.', "verbose ? 'Long text.' : 'Short.'"],
    ["['a', beta && 'b'].filter(Boolean).join()", 'a', "beta && 'b'"],
    ['translate("key")', '', 'translate("key")'],
    [
      "(() => { let all = 'a'; for (let i = 0; i < 3; i++) all += i; return all; })()",
      'a0',
      'all += i',
    ],
    ["`Of ${['a', 'b']}.`", 'Of .', "`Of ${['a', 'b']}.`"],
    ["structuredClone('A.')", '', "structuredClone('A.')"],
  ])('leaves the known part of the description %s', async (expression, description, cause) => {
    const [tool] = await register(`{ description: ${expression} }`);
    expect(tool.definition.description).toBe(description);
    expect(tool.causes).toContain(cause);
  });

  it.each([
    ['{ q: z.string(), ...paging }', '', '...paging'],
    ['{ q: z.string().describe(about) }', '', 'about'],
    ['{ q: z.string().max(limit) }', '', 'limit'],
    ['{ q: z.enum(kinds) }', '', 'kinds'],
    ['{ q: z.string().plugin() }', '', 'z.string().plugin()'],
    ['z.object({ q: z.string() }).extend(more).shape', '', 'more'],
    [
      'shape',
      'const shape = { q: z.string() }; if (beta) shape.r = z.string();',
      'shape.r = z.string()',
    ],
    [
      'shape',
      'const shape = { q: z.string() }; shape[key] = z.string();',
      'shape[key] = z.string()',
    ],
    [
      'shape',
      "import { addPaging } from 'paging'; const shape = { q: z.string() }; addPaging(shape);",
      'addPaging(shape)',
    ],
  ])('marks the schema %s %s', async (schema, before, cause) => {
    const [tool] = await register(`{ description: 'A.', inputSchema: ${schema} }`, before);
    expect(Object.keys(tool.definition.inputSchema.properties)).toEqual(['q']);
    expect(tool.causes).toEqual([cause]);
  });

  it.each([
    "for (let i = 0; i < all.length; i++) all[i].description += ' More.';",
    "for (let i = 0; i < all.length; i++) { const one = all[i]; one.description = 'B.'; }",
    'for (let i = 0; i < all.length; i++) all[i].inputSchema.q = z.string();',
    "Object.assign(all[index], { description: 'B.' });",
    "({ a: all[0] })[key].description = 'B.';",
  ])('marks what is changed through an unknown key: %s', async (change) => {
    const before = `const all = [{ description: 'A.', inputSchema: { p: z.string() } }]; ${change}`;
    const [tool] = await register('all[0]', before);
    expect(tool.causes).not.toEqual([]);
  });

  it('marks a list that is added to through an unknown key', async () => {
    const before = "const all = [{ kinds: ['a'] }]; all[index].kinds.push('b');";
    const [tool] = await register('{ inputSchema: { q: z.enum(all[0].kinds) } }', before);
    expect(tool.causes).not.toEqual([]);
  });

  it('stays exact where such a change is to nothing that is sent', async () => {
    const before = "const all = [{ description: 'A.' }]; all[index].calls = 0;";
    const [tool] = await register('all[0]', before);
    expect(tool.causes).toEqual([]);
  });

  it('marks a variable that a function may have changed', async () => {
    const before =
      "let about = 'A.'; async function load() { about = await fetchAbout(); } await load();";
    const [tool] = await register('{ description: about }', before);
    expect(tool.causes).toEqual(['fetchAbout()']);
  });

  it('does not mind unknown handlers, messages and output schemas', async () => {
    const [tool] = await register(
      '{ title, inputSchema: { q: z.string().min(1, message).refine(check) }, outputSchema: out }',
    );
    expect(tool.causes).toEqual([]);
  });

  it("marks a wrapper that it can't see into", async () => {
    const text = `${MCP}import { scopedTool } from 'kit'; scopedTool({ name: 'a', description: 'A.', schema: { q: z.string() } });
      export const add = (context) => context.accountTool('b', { description: 'B.', inputSchema: {} }, () => {});`;
    expect((await toolsOf(text)).map(({ causes }) => causes)).toEqual([
      ['scopedTool(…), which may change it'],
      ['accountTool(…), which may change it'],
    ]);
  });

  it("marks a zod 4 definition of the user's own form, unless the file shows its converter", async () => {
    const text = `${MCP}export const tool = { name: 'a', description: 'A.', inputSchema: z.object({}), run() {} };`;
    expect((await toolsOf(text))[0].causes).toEqual([
      'the code that converts its schema, which may add "additionalProperties"',
    ]);
    expect(
      await toolsOf(`${text} export const send = (one) => z.toJSONSchema(one.inputSchema);`),
    ).toMatchObject([{ definition: { inputSchema: { additionalProperties: false } }, causes: [] }]);
  });

  it('marks a wrapper that flags the tool for other code', async () => {
    const text = `${MCP}const tabTool = (tool) => ({ ...tool, needsTab: true }); tabTool({ name: 'a', description: 'A.', schema: { q: z.string() } });`;
    expect((await toolsOf(text))[0].causes).toEqual([
      'needsTab, a flag that its wrapper sets for other code',
    ]);
  });

  it.each([
    "if (process.env.BETA) server.tool('a', () => {});",
    "export function add(options) { if (options.readOnly) return; server.tool('a', () => {}); }",
    "let on = false; if (on) server.tool('a', () => {});",
  ])('keeps a conditional tool on the floor, with a note: %s', async (code) => {
    const [tool] = await toolsOf(MCP + code);
    expect(tool).toMatchObject({ load: 'always', causes: [] });
    expect(tool.notes).toEqual([
      'The code adds it only under a condition, but it is counted as always there. If it is seldom loaded, list it under "deferred" in footprint.json.',
    ]);
  });
});

describe('code that would not end', () => {
  const doubling = (first, step) =>
    `const v0 = ${first};${Array.from({ length: 60 }, (_, at) => `const v${at + 1} = ${step.replaceAll('V', `v${at}`)};`).join('\n')}`;

  it.each([
    ['recursion', 'const f = (n) => f(n + 1) + f(n + 2);', '{ description: f(0) }'],
    ['a loop', "let s = ''; while (true) s += 'a';", '{ description: s }'],
    ['a doubling string', doubling("'ab'", 'V + V'), '{ description: v60 }'],
    [
      'a doubling schema',
      doubling('z.string()', 'z.object({ a: V, b: V })'),
      '{ inputSchema: { q: v60 } }',
    ],
    ['a doubling default', doubling('1', '[V, V]'), '{ inputSchema: { q: z.any().default(v60) } }'],
    ['a constant that needs itself', 'const a = b, b = a;', '{ description: a }'],
    [
      'a recursive schema',
      'const Tree = z.object({ children: z.array(z.lazy(() => Tree)) });',
      '{ inputSchema: { tree: Tree } }',
    ],
    ['a slow pattern', '', "{ description: 'a'.repeat(99).replace(/(a+)+b/, '') }"],
  ])('leaves the tool partial: %s', async (_, before, config) => {
    const [tool] = await register(config, before);
    expect(tool.causes).not.toEqual([]);
  });

  it('reads a description of 5,000 pieces', async () => {
    const [tool] = await register(`{ description: ${Array(5000).fill("'a'").join(' + ')} }`);
    expect([tool.definition.description.length, tool.causes]).toEqual([5000, []]);
  });

  it.each([
    ['['.repeat(5000) + ']'.repeat(5000), '600 levels of nesting'],
    [doubling('[1]', '[...V, ...V]'), '400,000 steps'],
  ])('refuses by name past a limit', async (code, limit) => {
    const { problems } = await read(`${MCP}${code};\nserver.tool('a', run);`);
    expect(problems).toMatchObject([
      {
        code: 'LIMIT_EXCEEDED',
        message: expect.stringContaining(`server.ts is over the limit of ${limit}`),
      },
    ]);
  });

  it('reads 2,000 tools in one file', async () => {
    const tools = Array.from(
      { length: 2000 },
      (_, at) => `server.tool('t${at}', 'Tool ${at}.', { q: z.string() }, run);`,
    );
    expect(await namesOf(MCP + tools.join('\n'))).toHaveLength(2000);
  }, 60_000);
});

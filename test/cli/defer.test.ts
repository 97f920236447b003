import { describe, expect, it } from 'vitest';
import { footprint, reportIn, textOf } from '../support/cli';
import { tempFolder } from '../support/folder';
import { anthropicTool, chatTool, frontmatter, mcpTool } from '../support/samples';

const loads = (root) => Object.fromEntries(reportIn(root).items.map(({ id, load }) => [id, load]));

describe('defer', () => {
  it('moves the floor by what it says, and --undo restores the file', () => {
    const root = tempFolder({ 'tools.json': [anthropicTool('keep'), anthropicTool('rare', 900)] });
    const [text, before] = [textOf(root, 'tools.json'), reportIn(root).floor.tokens];
    const { out } = footprint(root, ['defer', 'rare']);
    expect(out).toContain(
      `saves ${before - reportIn(root).floor.tokens} tokens a turn, even though it adds a 360-token search tool`,
    );
    expect(reportIn(root).items[1]).toMatchObject({
      name: 'rare',
      load: 'deferred',
      floorTokens: 0,
      frequency: 0,
      bill: 0,
    });
    expect(footprint(root, ['defer', 'rare'])).toMatchObject({
      code: 0,
      out: 'tools.json#rare is deferred already.\n',
    });
    footprint(root, ['defer', '--undo', 'rare']);
    expect(textOf(root, 'tools.json')).toBe(text);
  });

  it('says so where the search tool costs more than is saved', () => {
    const root = tempFolder({ 'tools.json': [anthropicTool('keep'), anthropicTool('tiny', 20)] });
    expect(footprint(root, ['defer', 'tiny', '--dry-run']).out).toMatch(
      /costs \d+ more tokens a turn/,
    );
  });

  it('shows the edit and writes nothing with --dry-run', () => {
    const root = tempFolder({ 'tools.json': { tools: [mcpTool('rare')] } });
    const text = textOf(root, 'tools.json');
    expect(footprint(root, ['defer', 'rare', '--dry-run']).out).toMatch(
      /^\+.*"anthropic\/alwaysLoad": false/m,
    );
    expect(textOf(root, 'tools.json')).toBe(text);
  });

  it('records a tool with no switch in the config, by id where its name is ambiguous', () => {
    const root = tempFolder({
      'a.json': [chatTool('find'), chatTool('send')],
      'b.json': [chatTool('find')],
    });
    expect(footprint(root, ['defer', 'find'])).toMatchObject({
      code: 2,
      err: expect.stringContaining('a.json#find, b.json#find'),
    });
    expect(footprint(root, ['defer', 'b.json#find', 'send']).out).toContain(
      'only records in footprint.json',
    );
    expect(JSON.parse(textOf(root, 'footprint.json'))).toEqual({
      deferred: ['b.json#find', 'send'],
    });
    expect(loads(root)).toEqual({
      'a.json#find': 'always',
      'a.json#send': 'deferred',
      'b.json#find': 'deferred',
    });
    footprint(root, ['defer', '--undo', 'send']);
    expect(JSON.parse(textOf(root, 'footprint.json'))).toEqual({ deferred: ['b.json#find'] });
  });

  it('makes a skill manual-only', () => {
    const file = '.claude/skills/tidy/SKILL.md';
    const root = tempFolder({ [file]: frontmatter({ name: 'tidy', description: 'Tidies.' }) });
    footprint(root, ['defer', 'tidy']);
    expect(textOf(root, file)).toContain('disable-model-invocation: true\n---');
    expect(reportIn(root).floor.tokens).toBe(0);
  });

  it('takes every cold tool with --cold', () => {
    const tools = [mcpTool('hot', 400), mcpTool('cold', 300), mcpTool('cheap', 299)];
    const config = { model: 'foundry', frequency: { hot: 0.021, cold: 0.02, cheap: 0 } };
    const root = tempFolder({ 'tools.json': { tools }, 'footprint.json': config });
    footprint(root, ['defer', '--cold']);
    expect(loads(root)).toEqual({
      'tools.json#hot': 'always',
      'tools.json#cold': 'deferred',
      'tools.json#cheap': 'always',
    });
  });

  it('writes nothing where one name is unknown, or the file is not UTF-8', () => {
    const text = JSON.stringify([mcpTool('café')]);
    const root = tempFolder({
      'a.json': [mcpTool('find')],
      'b.json': Buffer.from(`\ufeff${text}`, 'utf16le'),
    });
    expect(footprint(root, ['defer', 'find', 'nope']).code).toBe(2);
    expect(footprint(root, ['defer', 'find', 'café'])).toMatchObject({
      code: 2,
      err: expect.stringContaining('b.json is not UTF-8'),
    });
    expect(Object.values(loads(root))).toEqual(['always', 'always']);
  });
});

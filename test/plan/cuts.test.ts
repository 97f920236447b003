import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { describe, expect, it, vi } from 'vitest';
import { asOneFix, planFor, stepsNamed, takeSteps } from '../../src/core/fixes/plan/plan';
import { diagnose } from '../../src/core/rules/diagnose';
import { DiskFiles } from '../../src/node/disk-files';
import { checkFix } from '../../src/node/writer/apply-fix';
import { footprint, reportIn, textOf } from '../support/cli';
import { tempFolder } from '../support/folder';
import { projectOf, projectOn, skill } from '../support/project';
import { guide, prose, surfaceOf } from './support';

const always = (text, fields = '') => `---\n${fields}alwaysApply: true\n---\n${text}`;

/** The plan's steps of one kind, and each file's text once they are taken. A deleted one has none. */
async function cut(kind, files, host = 'claude-code') {
  const project = await projectOf(files);
  const plan = await planFor(surfaceOf(project, host), project);
  const { steps } = await takeSteps(
    plan,
    plan.steps.filter(({ id }) => id.startsWith(`${kind}:`)),
  );
  const rewrites = checkFix(new DiskFiles(project.root), asOneFix(steps, project));
  const after = Object.fromEntries(rewrites.map((one) => [one.file, one.after]));
  return { plan, project, after, steps: steps.map(({ id, effect }) => `${effect} ${id}`) };
}

describe('copies', () => {
  const TEXT = guide({ Releases: prose('a'), Reviews: prose('b') });

  it('deletes the deeper twin first, mends the links to it, and can be taken back', () => {
    const root = tempFolder({
      '.cursor/rules/shop.mdc': always(TEXT),
      '.cursor/rules/v1/shop.mdc': always(TEXT.replaceAll('\n', '\r\n')),
      '.cursor/rules/index.mdc':
        'See [it](mdc:.cursor/rules/v1/shop.mdc) or [it](./v1/shop.mdc).\n',
    });
    const { tokens, steps } = JSON.parse(footprint(root, ['plan', '--json']).out);
    expect(steps[0]).toMatchObject({ id: 'copy:.cursor/rules/v1/shop.mdc', effect: 'same' });
    expect(footprint(root, ['plan', '--apply', 'same', '--dry-run']).out).toContain('/dev/null');
    footprint(root, ['plan', '--apply', 'same']);
    expect(existsSync(join(root, '.cursor/rules/v1/shop.mdc'))).toBe(false);
    expect(textOf(root, '.cursor/rules/index.mdc')).toBe(
      'See [it](mdc:.cursor/rules/shop.mdc) or [it](shop.mdc).\n',
    );
    expect(reportIn(root).surfaces[0].tokens).toBe(tokens - steps[0].saves);
    footprint(root, ['revert']);
    expect(reportIn(root).surfaces[0].tokens).toBe(tokens);
  });

  it('keeps one of three, and drops a version that says a little more', async () => {
    const more = (words) => `${TEXT}\n${words}\n`;
    const { steps, plan } = await cut('copy', {
      'CLAUDE.md': more('Ship on Monday or Tuesday.'),
      '.claude/rules/a.md': TEXT,
      '.claude/rules/b.md': more('Ship on Friday.'),
    });
    expect(steps).toEqual(['same copy:.claude/rules/a.md', 'drops copy:.claude/rules/b.md']);
    expect(plan.steps[1].firstLines).toEqual(['Ship on Friday.']);
  });

  it('deletes a passage with its heading, from the file that fewer hosts read', async () => {
    const own = { Before: prose('x'), After: `- ${prose('y')}\n- More.` };
    const rule = guide({ Before: own.Before, Releases: prose('a'), After: own.After });
    const files = { 'AGENTS.md': TEXT, '.cursor/rules/a.mdc': always(rule) };
    const { steps, after } = await cut('copy', files, 'cursor');
    expect(steps).toEqual(['same copy:.cursor/rules/a.mdc']);
    expect(after).toEqual({ '.cursor/rules/a.mdc': always(guide(own)) });
  });

  it('drops the same words under another heading or lead', async () => {
    const list = (lead) => `${lead}:\n\n- ${prose('a')}\n`;
    for (const [first, second] of [
      [guide({ Web: prose('a') }), guide({ Server: prose('a') })],
      [list('Always'), list('Never')],
    ]) {
      const files = {
        'CLAUDE.md': first,
        '.claude/rules/a.md': `${second}\n# More\n\n${prose('z')}`,
      };
      expect((await cut('copy', files)).steps).toEqual(['drops copy:.claude/rules/a.md']);
    }
  });

  it('imports the original for a host that reads only the copy', async () => {
    const files = {
      'AGENTS.md': TEXT,
      'CLAUDE.md': `${TEXT}\n## Claude\n\nPlan first.\n`,
      '.cursorrules': 'Hi.',
    };
    const { steps, after } = await cut('copy', files, 'cursor');
    expect(steps).toEqual(['same copy:CLAUDE.md']);
    expect(after).toEqual({ 'CLAUDE.md': '@AGENTS.md\n\n# Shop\n\n## Claude\n\nPlan first.\n' });
  });

  it.each([
    ['.github/copilot-instructions.md', TEXT, 'copilot'],
    ['.cursorrules', TEXT, 'cursor'],
  ])("deletes %s, though it is its host's last file", async (file, text, host) => {
    const { steps, plan } = await cut('copy', { 'AGENTS.md': TEXT, [file]: text }, host);
    expect(steps).toEqual([`same copy:${file}`]);
    expect(plan.steps[0].saves).toBeGreaterThan(plan.surface.tokens * 0.45);
  });

  it('leaves a copy that is scoped, kept, generated or linked to', async () => {
    for (const copy of [
      `---\npaths: [web/**]\n---\n${TEXT}`,
      `<!-- footprint: keep -->\n\n${TEXT}`,
      `<!-- Generated. Do not edit. -->\n\n${TEXT}`,
    ])
      expect((await cut('copy', { 'CLAUDE.md': TEXT, '.claude/rules/a.md': copy })).steps).toEqual(
        [],
      );
    const root = tempFolder({ 'CLAUDE.md': TEXT, '.claude/rules/a.md': TEXT });
    symlinkSync('.claude/rules/a.md', join(root, 'GEMINI.md'));
    const project = projectOn(root);
    await project.settled();
    const { steps } = await planFor(surfaceOf(project), project);
    expect(steps.flatMap(({ edit }) => edit.deletes ?? [])).toEqual([]);
  });
});

describe('dead text', () => {
  const FILES = {
    'src/app.ts': '',
    'docs/a.md': '',
    'web/src/page.ts': '',
    '.gitignore': 'src/keys.ts',
  };
  const marked = async (text) =>
    diagnose(await projectOf({ ...FILES, 'CLAUDE.md': text })).filter(
      ({ code }) => code === 'INSTRUCTIONS_FILE_GONE',
    );

  it.each([
    'Billing is in `src/billing.ts`.',
    'Read [the guide](docs/gone.md#top).',
    'Run src/seed.ts first.',
    'Run `src/lint.ts` before each commit.',
    'See `docs/routes.md` for how to add a route.',
    '请看[指南](guide/gone.md)。',
  ])('marks: %s', async (text) => expect(await marked(text)).toHaveLength(1));

  it.each([
    'The app is in `src/app.ts`.',
    'The page is in `src/page.ts`.',
    'Keys are in `src/keys.ts`.',
    'Create `src/billing.ts` for it.',
    'Ask before you create `src/billing.ts`.',
    'Each module has:\n\n- `docs/usage.md`',
    'Never import `src/legacy.ts`.',
    'For example:\n\n- `src/billing.ts`',
    'Put it in `src/<name>.ts`, `src/my-tool.ts` or `src/*.ts`.',
    'It is in `lib/billing.ts`, or `../other/docs/b.md`, or https://a.dev/docs/b.md.',
    'It bundles to `src/dist/app.js`.',
    '```sh\ncat src/billing.ts\n```',
    '请创建 `src/billing.ts`。',
  ])('is quiet on: %s', async (text) => expect(await marked(text)).toEqual([]));

  it('deletes only lines that say nothing else, before any other text is given up', async () => {
    const kept = [
      '- `src/app.ts` calls `src/tax.ts`',
      '- `src/fees.ts` has the fees. Check them twice.',
      '- `docs/page.ts` is the page',
    ].join('\n');
    const table = '| File | Job |\n| --- | --- |\n| `src/app.ts` | Starts |';
    const { plan, after } = await cut('dead', {
      ...FILES,
      'CLAUDE.md': guide({
        Files: `${kept}\n- \`src/billing.ts\` sends\n  the bills`,
        Seeds: 'Run `src/seed.ts` first. It fills the shop.',
        Jobs: `${table}\n| \`src/cron.ts\` | Waits |`,
        Releases: prose('a', 30),
      }),
    });
    expect(plan.steps[0]).toMatchObject({ id: 'dead:CLAUDE.md', effect: 'drops' });
    expect(after['CLAUDE.md']).toBe(guide({ Files: kept, Jobs: table, Releases: prose('a', 30) }));
  });

  it.each([
    ['- Read `docs/b.md` first. Keep it short.', ''],
    ['- Read `docs/b.md` first.\n  Keep functions short.', '- Keep functions short.'],
    [
      'Be brief. Tax is in src/tax.ts. Ship daily. Fees are in `src/fee.ts`.',
      'Be brief. Ship daily.',
    ],
    ['**Be brief. Read `docs/b.md`.**', undefined],
  ])('takes the dead sentences out of: %s', async (text, left) => {
    const file = (middle) => `Hello.\n\n${middle && `${middle}\n\n`}Bye.\n`;
    const { after } = await cut('dead', { ...FILES, 'CLAUDE.md': file(text) });
    expect(after['CLAUDE.md']).toBe(left === undefined ? undefined : file(left));
  });

  it('marks a path once its file goes, and reads nothing again until then', async () => {
    const root = tempFolder({ ...FILES, 'src/tax.ts': '', 'CLAUDE.md': 'Tax is in `src/tax.ts`.' });
    const project = projectOn(root);
    await project.settled();
    expect(diagnose(project)).toEqual([]);
    const source = vi.spyOn(project, 'source');
    diagnose(project);
    expect(source).not.toHaveBeenCalled();
    rmSync(join(root, 'src/tax.ts'));
    project.diskChanged(['src/tax.ts']);
    await project.settled();
    expect(diagnose(project)).toMatchObject([{ code: 'INSTRUCTIONS_FILE_GONE' }]);
  });
});

describe('scope', () => {
  const WEB = { 'web/app.ts': '', 'web/page.ts': '', 'api/app.ts': '' };

  it("lets a rule's globs decide, in its host's own form", async () => {
    const rule = always(prose('a'), 'globs: web/**/*.{ts,tsx}\n');
    const cursor = await cut('scope', { '.cursor/rules/a.mdc': rule }, 'cursor');
    expect(cursor.after['.cursor/rules/a.mdc']).toBe(rule.replace('true', 'false'));
    const claude = await cut('scope', { '.claude/rules/a.md': rule });
    expect(claude.steps).toEqual(['drops scope:.claude/rules/a.md']);
    expect(claude.after['.claude/rules/a.md']).toContain('paths:\n  - "web/**/*.{ts,tsx}"\n---\n');
  });

  it('lets the model ask for a described rule, and makes no skill of it', async () => {
    const text = guide({ Releases: prose('a', 30) });
    const files = { '.cursor/rules/a.mdc': always(text, 'description: Releases\nglobs: **/*\n') };
    const { plan, after } = await cut('on-request', files, 'cursor');
    expect(plan.steps).toHaveLength(1);
    expect(after['.cursor/rules/a.mdc']).toBe(
      `---\ndescription: Releases\nglobs:\nalwaysApply: false\n---\n${text}`,
    );
  });

  it('moves a section on one folder or file type to a rule, and no other', async () => {
    const { after, plan } = await cut('scope', {
      ...WEB,
      'guides/a.md': '',
      'CLAUDE.md': guide({
        'The web app': `It starts in \`web/app.ts\`. ${prose('a')}`,
        'Python style': prose('b'),
        'Web and more': `See \`web/app.ts\` and \`api/app.ts\`. ${prose('c', 30)}`,
        'Python commands': prose('d'),
        Guides: `Follow \`guides/a.md\`. ${prose('e')}`,
      }),
    });
    expect(Object.keys(after).sort()).toEqual([
      '.claude/rules/python-style.md',
      '.claude/rules/the-web-app.md',
      'CLAUDE.md',
    ]);
    expect(after['.claude/rules/the-web-app.md']).toMatch(
      /^---\npaths:\n {2}- "web\/\*\*"\n---\n\n## The web app/,
    );
    expect(plan.steps.slice(0, 3).map(({ id }) => id.split(':')[0])).toEqual([
      'scope',
      'scope',
      'section',
    ]);
  });

  it('takes the scope from a first line that states it', async () => {
    const text = guide({ Tests: `For \`*.test.ts\` files:\n\n- ${prose('a')}` });
    const { after } = await cut('scope', { 'CLAUDE.md': `${text}\n## More\n\nHi.\n` });
    expect(after['.claude/rules/tests.md']).toContain('"**/*.test.ts"');
  });

  it("adds to the folder's own file where the host has no rules", async () => {
    const files = {
      ...WEB,
      'AGENTS.md': guide({ 'In `web/`': prose('a') }),
      'web/AGENTS.md': 'Hi.\n',
      '.codex/config.toml': '',
    };
    const { after } = await cut('scope', files, 'codex');
    expect(after['web/AGENTS.md']).toBe(`Hi.\n\n## In \`web/\`\n\n${prose('a')}\n`);
    expect(after['AGENTS.md']).toContain('(web/AGENTS.md)');
  });
});

describe('skills', () => {
  const files = {
    'CLAUDE.md': 'Use /ship to release.',
    '.claude/agents/a.md': '---\nname: a\ndescription: A.\nskills: [lint-all]\n---\nGo.',
    '.claude/skills/ship/SKILL.md': skill('ship', 'Ships.', 'Then use shop:sign-off.'),
    '.claude/skills/ship/references/more.md': 'Or roll-back.',
    ...Object.fromEntries(
      ['lint-all', 'sign-off', 'roll-back', 'sign'].map((name, at) => [
        `.claude/skills/${name}/SKILL.md`,
        skill(name, prose('this', 8 - at)),
      ]),
    ),
  };

  it('hides none that another file names, and names the longest descriptions', async () => {
    const { steps, plan } = await cut('manual', files);
    expect(steps).toEqual(['drops manual:sign']);
    expect(plan.candidates[0]).toMatchObject({ name: 'lint-all', line: 3, text: prose('this', 8) });
    const root = tempFolder(files);
    expect(footprint(root, ['defer', 'ship']).err).toContain('CLAUDE.md names it');
    const [first, , largest] = footprint(root, ['plan', '--target', '90%']).out.split('\n');
    expect([first, largest]).toEqual([
      expect.stringContaining('out of reach'),
      expect.stringContaining('Shorten the description of lint-all'),
    ]);
  });

  it('installs lower-floor where the host looks, once', () => {
    const root = tempFolder({ 'GEMINI.md': 'Hi.' });
    const [file] = /\S+SKILL\.md/.exec(footprint(root, ['plan', '--install-skill']).out);
    expect(textOf(root, file)).toBe(textOf('.', 'skills/lower-floor/SKILL.md'));
    expect(footprint(root, ['report', '--surface', 'host:gemini']).out).toContain('lower-floor');
    expect(footprint(root, ['plan', '--install-skill']).err).toContain('already');
  });
});

describe("a host's own part", () => {
  it('lowers the total by what it says, leaves the floor, and never disables bundled skills alone', () => {
    const root = tempFolder({
      'CLAUDE.md': 'Hi.',
      '.claude/settings.json': { permissions: { deny: ['Bash(rm *)'] } },
    });
    const [before] = reportIn(root).surfaces;
    const apply = (...names) =>
      JSON.parse(footprint(root, ['plan', '--json', '--apply', ...names]).out).steps;
    expect(apply('same', 'moves')).toEqual([]);
    const steps = [...apply('setting:disableBundledSkills'), ...apply('drops')];
    expect(JSON.parse(textOf(root, '.claude/settings.json')).permissions.deny).toEqual([
      ...['Bash(rm *)', 'Workflow', 'ScheduleWakeup', 'ReportFindings', 'ListAgents'],
    ]);
    const [after] = reportIn(root).surfaces;
    expect(after.tokens).toBe(before.tokens);
    expect(steps.reduce((left, { saves }) => left - saves, before.total)).toBe(after.total);
    expect(after.total).toBeLessThan(before.total * 0.55);
  });

  it('takes no setting once the target is met, unless it is named by its id', () => {
    const root = tempFolder({ 'CLAUDE.md': guide({ Releases: prose('a', 40), Tone: 'Brief.' }) });
    const args = ['plan', '--json', '--dry-run', '--target', '10%', '--apply', 'drops'];
    const taken = (...more) =>
      JSON.parse(footprint(root, [...args, ...more]).out).steps.map(({ id }) => id);
    expect(taken()).toEqual(['section:releases']);
    expect(taken('setting:Workflow')).toEqual(['section:releases', 'setting:Workflow']);
  });

  it('says which features the logs show unused', () => {
    const calls = [
      ['Workflow', {}],
      ['Bash', { command: 'git commit -m a' }],
    ];
    const lines = Array.from({ length: 300 }, (_, at) => {
      const [name, input] = calls[at] ?? ['Read', {}];
      const message = { id: `m${at}`, content: [{ type: 'tool_use', id: `t${at}`, name, input }] };
      return JSON.stringify({ type: 'assistant', sessionId: 's', message });
    });
    const root = tempFolder({ 'CLAUDE.md': 'Hi.', 'log.jsonl': lines.join('\n') });
    footprint(root, ['usage', 'import', 'log.jsonl']);
    const { steps } = JSON.parse(footprint(root, ['plan', '--json']).out);
    const unused = steps.filter(
      ({ firstLines }) => firstLines[1] === 'Never used in 300 logged turns.',
    );
    expect(unused.map(({ id }) => id.slice('setting:'.length))).toEqual([
      ...['ScheduleWakeup', 'ReportFindings', 'ListAgents', 'autoMemoryEnabled'],
    ]);
    expect(steps.slice(0, 4)).toEqual(unused);
  });

  it('edits the config that opencode has, and keeps a permission for all tools', async () => {
    const edited = async (text) =>
      (await cut('setting', { 'AGENTS.md': 'Hi.', 'opencode.jsonc': text }, 'opencode')).after;
    expect(await edited('// Ours\n{}\n')).toEqual({
      'opencode.jsonc': expect.stringMatching(/^\/\/ Ours[^]*"task": "deny"/),
    });
    const { permission } = JSON.parse((await edited('{ "permission": "ask" }'))['opencode.jsonc']);
    expect(Object.entries(permission).slice(0, 2)).toEqual([
      ['*', 'ask'],
      [expect.any(String), 'deny'],
    ]);
  });
});

it('leaves what every task needs, and shows a rule that lies deep in a section', async () => {
  const commands = Array.from({ length: 9 }, (_, at) => `- \`make a/${at}\`: ${prose(at, 3)}`);
  const habits = `${['a', 'b', 'c'].map((topic) => prose(topic)).join('\n\n')}\n\nNever commit secrets.`;
  const files = {
    'CLAUDE.md': guide({
      'Core Commands': commands.join('\n'),
      'How To Work': prose('w', 30),
      Build: commands.join('\n'),
      Habits: habits,
    }),
  };
  const { steps, plan } = await cut('section', files);
  expect(steps).toEqual(['drops section:habits', 'drops section:build']);
  expect(plan.steps[0].firstLines.at(-1)).toContain('Never commit secrets.');
});

it('never moves a whole file whose title is a lower heading', async () => {
  const text = `## Guide\n\n### One\n\n${prose('a', 20)}\n\n### Two\n\n${prose('b', 19)}\n`;
  const { steps } = await cut('section', { 'CLAUDE.md': text });
  expect(steps).toEqual(['drops section:guide/one', 'drops section:guide/two']);
});

it("never moves the text under the file's name as one, and describes a skill by names alone", async () => {
  const one = `Pin \`3.25.76\` of \`zod\` on \`$HOST\`. ${prose('a', 20)}`;
  const text = `# CLAUDE.md\n\n## One\n\n${one}\n\n## Two\n\nHi.\n\n# Other\n\nHi.\n`;
  const { steps, after } = await cut('section', { 'CLAUDE.md': text });
  expect(steps).toEqual(['drops section:claudemd/one']);
  expect(after['.claude/skills/one-guide/SKILL.md']).toContain('on that, or with zod.');
});

it("writes what passes the project's own Prettier", async () => {
  const options = {
    proseWrap: 'always' as const,
    printWidth: 60,
    singleQuote: true,
    useTabs: true,
  };
  const table = '| File | Job |\n| - | - |\n| `web/a.ts` | A |\n| `web/long-gone.ts` | B |';
  const text = guide({
    Files: table,
    'The web app': `In \`web/a.ts\`. ${prose('a')}`,
    Releases: prose('b', 30),
  });
  const root = tempFolder({
    '.prettierrc': options,
    'web/a.ts': '',
    'CLAUDE.md': await format(text, { ...options, parser: 'markdown' }),
  });
  const { written } = JSON.parse(footprint(root, ['plan', '--json', '--apply', 'drops']).out);
  expect(written).toHaveLength(4);
  for (const filepath of written)
    expect(textOf(root, filepath)).toBe(
      await format(textOf(root, filepath), { ...options, filepath }),
    );
  expect(textOf(root, 'CLAUDE.md')).not.toContain('long-gone');
});

it('leaves out a step that changes many lines for under 1%, and says why', async () => {
  const lines = Array.from({ length: 40 }, (_, at) => `- Line number ${at} of it.`).join('\n');
  const { plan } = await cut('section', {
    'CLAUDE.md': guide({ Long: prose('a', 3000), Lines: lines }),
  });
  expect(plan.steps.filter(({ lowers }) => !lowers).map(({ id }) => id)).toEqual(['section:long']);
  expect(() => stepsNamed(plan, ['section:lines'])).toThrow('under 1%');
});

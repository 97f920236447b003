import { describe, expect, test } from 'vitest';
import { builtInOf } from '../../src/core/hosts/built-in';
import { ALL_HOSTS, HOSTS } from '../../src/core/hosts/hosts';
import { settingChanges } from '../../src/core/hosts/setting-changes';
import { applyEdits } from '../../src/core/base/text/edits';
import { totalFigure } from '../../src/core/ledger/figures';
import { tableIdOf } from '../../src/core/pricing/models';
import { reportOf } from '../../src/core/views/report';
import { windowFor } from '../../src/core/views/surfaces/hosts';
import { memoryFiles } from '../support/reading';
import { on, surfaceOf } from './support';

const SETTINGS = '.claude/settings.json';
const deny = (...tools) => ({ permissions: { deny: tools } });
const measured = ALL_HOSTS.filter(({ builtIn }) => builtIn);

describe("a host's own prompt and tools", () => {
  // What Claude Code 2.1.358 sent with these settings together.
  test.each([
    [{ disableBundledSkills: true }, 33_478],
    [deny('Skill'), 32_697],
    [{ disableBundledSkills: true, ...deny('Workflow') }, 24_884],
    [{ disableBundledSkills: true, ...deny('Skill') }, 32_697],
    [deny('Skill', 'Workflow'), 24_103],
    [{ includeGitInstructions: false, ...deny('Bash') }, 26_275],
    [deny('Bash(rm *)', 'WebFetch'), 29_176],
    [deny('ToolSearch'), 40_407],
    [
      {
        autoMemoryEnabled: false,
        includeGitInstructions: false,
        disableBundledSkills: true,
        ...deny('Workflow', 'ScheduleWakeup', 'ReportFindings', 'ListAgents'),
      },
      15_041,
    ],
  ])('follow %j', (settings, sent) => {
    const files = memoryFiles({ [SETTINGS]: JSON.stringify(settings) });
    const { tokens, gaps } = builtInOf(HOSTS['claude-code'], 'claude-sonnet-5', files);
    expect(Math.abs(tokens - sent)).toBeLessThan(15);
    expect(gaps).toEqual([]);
  });

  test.each(measured)('of $title shrink by each setting that is offered', (host) => {
    const { models, changes } = host.builtIn;
    const ids = models.flatMap(Object.keys);
    expect(ids.map(tableIdOf)).toEqual(ids);
    expect(ids).toContain(host.models?.usual ?? 'claude-sonnet-5');
    for (const { tokens } of changes) expect(tokens).toHaveLength(models.length);
    const sum = (files) => ids.reduce((all, id) => all + builtInOf(host, id, files).tokens, 0);
    for (const { offer } of changes.filter((change) => change.offer)) {
      const [{ file, edits }] = settingChanges(memoryFiles({}), offer.settings);
      const after = memoryFiles({ [file]: applyEdits('', edits) });
      expect(sum(after)).toBeLessThan(sum(memoryFiles({})));
    }
  });

  test('are in the total and its price, and not in the floor', async () => {
    const project = await on('claude-code', { 'CLAUDE.md': 'Run the tests.' });
    const { surfaces, floor } = await reportOf(project, []);
    expect(surfaces[0]).toMatchObject({ builtIn: 29_176, total: 29_176 + floor.tokens });
    expect(floor.tokens).toBeLessThan(500);
    expect(floor.costPer1000Turns.uncached).toBeGreaterThan(50);
  });

  test.each(['claude-opus-4-6', 'haiku', 'opus'])(
    "give the total, window and price of the model in the host's settings: %s",
    async (model) => {
      const description = 'Tidies the shelves of the store, one by one. '.repeat(8);
      const files = Object.fromEntries(
        Array.from({ length: 30 }, (_, at) => [
          `.claude/skills/s${at}/SKILL.md`,
          `---\nname: s${at}\ndescription: ${description}\n---\n`,
        ]),
      );
      const figuresOf = async (more) => {
        const project = await on('claude-code', { ...files, ...more });
        const { floor, surfaces } = await reportOf(project, []);
        const window = windowFor(surfaceOf(project), project);
        return [floor.tokens, surfaces[0].total, window, floor.costPer1000Turns];
      };
      const [usualFloor] = await figuresOf({});
      const [, ...ofModel] = await figuresOf({ 'footprint.json': { model } });
      expect(await figuresOf({ [SETTINGS]: { model } })).toEqual([usualFloor, ...ofModel]);
    },
  );

  test('are marked where the host, the model or a setting was not measured', async () => {
    const totalOf = async (host, files) => totalFigure(surfaceOf(await on(host, files)));
    const model = (id) => ({ 'footprint.json': { host: 'claude-code', model: id } });
    expect(await totalOf('cursor', {})).toBe('≥ 0');
    expect(await totalOf('claude-code', model('opus'))).toBe('~17,227');
    expect(await totalOf('claude-code', model('claude-opus-9'))).toBe('≥ 17,193');
    expect(await totalOf('claude-code', { [SETTINGS]: { agent: 'terse' } })).toMatch(/^≈/);
  });
});

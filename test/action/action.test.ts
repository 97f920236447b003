import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { tool } from '../page/samples';
import { textOf } from '../support/cli';
import { tempFolder } from '../support/folder';
import { commit, git, repository } from '../support/git';
import { BOT, standInGithub } from './github';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ACTION = parse(textOf(ROOT, 'action.yml'));
const RULES = 'Ask before you push.\n';
const MORE = `${'rule '.repeat(99)}\n`;
const GROWN = { 'CLAUDE.md': RULES + MORE };

/** The event's base is where the branch began, and main has since grown by another change. */
function pullRequest(files) {
  const origin = repository({ 'CLAUDE.md': RULES, 'tools.json': [tool('a', 5)] });
  const base = git(origin, 'rev-parse', 'main');
  const [, , head] = [files, {}, {}].map((step) => commit(origin, step));
  git(origin, 'switch', 'main');
  commit(origin, { 'tools.json': [tool('a', 500)] });
  git(origin, 'switch', '--create', 'merged');
  git(origin, 'merge', 'topic');
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  return {
    origin,
    event: { pull_request: { number: 7, base: { sha: base }, head: { sha: head } } },
  };
}

/** Runs it as the runner does, after a checkout of one commit. */
async function run({ origin, event }, github, { ref = 'merged', clone = [], env = {} } = {}) {
  const temporary = tempFolder({ 'event.json': event, 'summary.md': '' });
  const workspace = join(temporary, 'workspace');
  git(origin, 'clone', '--depth=1', '--branch', ref, ...clone, `file://${origin}`, workspace);
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [
    `INPUT_${name.toUpperCase()}`,
    input.default ?? '',
  ]);
  const variables = {
    ...{ PATH: process.env.PATH, HOME: process.env.HOME },
    ...Object.fromEntries(defaults),
    INPUT_TOKEN: 'secret',
    GITHUB_API_URL: github.url,
    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_EVENT_PATH: join(temporary, 'event.json'),
    GITHUB_REPOSITORY: 'shop/desk',
    GITHUB_SHA: git(workspace, 'rev-parse', 'HEAD'),
    GITHUB_STEP_SUMMARY: join(temporary, 'summary.md'),
    GITHUB_WORKSPACE: workspace,
    ...env,
  };
  const [code, out] = await new Promise((resolve) => {
    const options = { cwd: workspace, env: variables };
    execFile(process.execPath, [join(ROOT, ACTION.runs.main)], options, (error, stdout) =>
      resolve([error?.code ?? 0, stdout]),
    );
  });
  return { code, out, summary: textOf(temporary, 'summary.md'), workspace };
}

test.each([
  ["GitHub's merge commit", {}],
  ["the branch's own last commit", { ref: 'topic' }],
  ['a partial clone', { clone: ['--filter=blob:none'] }],
])('From a shallow checkout of %s, it blames the branch for its own growth', async (_, options) => {
  const github = await standInGithub();
  const { code, out, summary } = await run(pullRequest(GROWN), github, options);
  expect(code).toBe(1);
  expect(out.match(/^::error .*?,line=\d+/gm)).toEqual([
    '::error title=GROWTH_EXCEEDED,file=CLAUDE.md,line=2',
  ]);
  expect(summary).toContain('`CLAUDE.md`');
  expect(summary).not.toContain('tools.json');
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(summary.trim()) }]);
});

test('It keeps one comment up to date, on any page, and leaves those of people alone', async () => {
  const first = await standInGithub();
  const grown = pullRequest(GROWN);
  await run(grown, first);
  const [{ body }] = first.comments;
  const person = { login: 'someone', type: 'User' };
  const comments = Array.from({ length: 230 }, (_, at) => ({ id: at + 1, user: person, body }));
  const github = await standInGithub({ comments: [...comments, { id: 999, user: BOT, body }] });
  await run(grown, github);
  expect(github.writes).toEqual([]);
  expect((await run(pullRequest({}), github)).code).toBe(0);
  expect(github.writes).toEqual(['PATCH /comments/999']);
  expect(github.comments.at(-1).body).toContain('Nothing changed');
});

test("With no change it posts nothing, and it runs none of the repository's code", async () => {
  const github = await standInGithub();
  const scripts = { prepare: 'touch ran', postinstall: 'touch ran' };
  const { code, summary, workspace } = await run(
    pullRequest({ 'package.json': { scripts } }),
    github,
  );
  expect([code, github.writes, git(workspace, 'status', '--short')]).toEqual([0, [], '']);
  expect(summary).toContain('Nothing changed');
  expect(existsSync(join(workspace, 'ran'))).toBe(false);
});

test('Where it may not comment, the verdict, the annotation and the summary stand', async () => {
  const [github, grown] = [await standInGithub({ canWrite: false }), pullRequest(GROWN)];
  const refused = await run(grown, github);
  expect(refused).toMatchObject({ code: 1, summary: expect.stringContaining('CLAUDE.md') });
  expect(refused.out).toMatch(/^::error title=GROWTH[^]*^::notice::No comment was written/m);
  expect((await run(grown, github, { env: { 'INPUT_MAX-GROWTH': '900' } })).code).toBe(0);
});

test('A push to the default branch is compared with the commit before it', async () => {
  const { origin, event } = pullRequest({});
  const push = { before: event.pull_request.base.sha, repository: { default_branch: 'main' } };
  const env = { GITHUB_EVENT_NAME: 'push', GITHUB_REF: 'refs/heads/main' };
  const github = await standInGithub();
  const { code, summary } = await run({ origin, event: push }, github, { ref: 'main', env });
  expect([code, summary, github.writes]).toEqual([1, expect.stringContaining('tools.json'), []]);
});

test.each([
  [{ GITHUB_EVENT_NAME: 'pull_request_target' }, 'The base branch is checked out'],
  [{ INPUT_BASE: 'mian' }, 'The base could not be fetched'],
  [{ 'INPUT_MAX-GROWTH': 'lots' }, 'such as 5%25'],
])('With %j it fails, and says why', async (env, message) => {
  const result = await run(pullRequest(GROWN), await standInGithub(), { ref: 'main', env });
  expect(result).toMatchObject({ code: 1, out: expect.stringContaining(message), summary: '' });
});

test("GitHub's toolkit is in no bundle but the Action's", () => {
  const { outputs } = JSON.parse(readFileSync(join(ROOT, '.cache/meta/cli.ts.json'), 'utf8'));
  const holders = Object.keys(outputs).filter((file) =>
    Object.keys(outputs[file].inputs).some((input) => /@(actions|octokit)\//.test(input)),
  );
  expect(holders).toEqual(['dist/action.js']);
});

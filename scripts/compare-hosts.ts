// Compares a build's floor and total with what each real host sends in a project. See docs/accuracy.md.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { hostNamed } from '../src/core/hosts/hosts';
import { modelFor } from '../src/core/hosts/window';
import { splitRequest } from '../src/core/languages/data/request';
import { loadPricer } from '../src/core/pricing/load-pricer';
import { DEFAULT_MODEL, resolveModel } from '../src/core/pricing/models';
import type { ReportSurface } from '../src/core/views/report-surface';

const USAGE =
  'Usage: compare-hosts.ts SANDBOX NODE_MODULES PROJECT WORK_FOLDER [--host ID] [--model ID] [--reuse]';
const BOUNDS = { floor: 0.05, total: 0.08 };
const PLATFORM = `${process.platform}-${process.arch}`;
const DIST = fileURLToPath(new URL('../dist', import.meta.url));

/** Each host's package, and its program as `npm install --ignore-scripts` leaves it. */
const PACKAGES = {
  'claude-code': ['@anthropic-ai/claude-code', `@anthropic-ai/claude-code-${PLATFORM}/claude`],
  codex: ['@openai/codex', '.bin/codex'],
  'copilot-cli': ['@github/copilot', `@github/copilot-${PLATFORM}/copilot`],
  gemini: ['@google/gemini-cli', '.bin/gemini'],
  opencode: ['opencode-ai', `opencode-${PLATFORM}/bin/opencode`],
} as const;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { host: { type: 'string' }, model: { type: 'string' }, reuse: { type: 'boolean' } },
});
const [sandbox, modules, project, work] = positionals.map((path) => resolve(path));
const hosts = Object.entries(PACKAGES).filter(([id]) => id === (options.host ?? id));
if (!sandbox || !modules || !project || !work || hosts.length === 0) throw new Error(USAGE);

/** Runs a command in the sandbox, in the project of one of the two home folders. */
const run = (home: string, ...command: string[]): string =>
  execFileSync(
    sandbox,
    ['--ro', modules, '--ro', DIST, join(work, home), 'env', '-C', 'project', ...command],
    { encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'inherit'] },
  );

/** In the `blank` home, no host knows a file's name. The tree of files keeps its size. */
const prepare = (home: 'whole' | 'blank'): void => {
  const [folder, copy] = [join(work, home), join(work, home, 'project')];
  rmSync(folder, { recursive: true, force: true });
  const filter = (path: string): boolean => basename(path) !== '.git';
  cpSync(project, copy, { recursive: true, verbatimSymlinks: true, filter });
  mkdirSync(join(folder, 'bin'));
  for (const [, [, program]] of hosts)
    symlinkSync(join(modules, program), join(folder, 'bin', basename(program)));
  buildSync({
    entryPoints: [fileURLToPath(new URL('hosts/turn.ts', import.meta.url))],
    outfile: join(folder, 'turn.mjs'),
    bundle: true,
    platform: 'node',
    format: 'esm',
    mainFields: ['module', 'main'],
    banner: {
      js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
    },
  });
  const entries =
    home === 'blank' ? readdirSync(copy, { recursive: true, withFileTypes: true }) : [];
  for (const { parentPath, name } of entries.filter((entry) => !entry.isDirectory())) {
    const path = join(parentPath, name);
    if (/\.(md|jsonc?|toml)$/.test(name)) renameSync(path, `${path.slice(0, -1)}x`);
  }
  const author = '-c user.name=dev -c user.email=dev@example.com';
  run(
    home,
    'sh',
    '-c',
    `git init -qb main && git add -A && git ${author} commit -qm Start --allow-empty`,
  );
};

const modelOf = (host: string): string =>
  options.model ?? modelFor(hostNamed(host).id, resolveModel(DEFAULT_MODEL));

function ours(home: string, host: string): Required<ReportSurface> {
  const model = ['--model', modelOf(host)];
  const json = run(
    home,
    'node',
    `${DIST}/cli.js`,
    'report',
    '.',
    '--json',
    '--host',
    host,
    ...model,
  );
  const { surfaces } = JSON.parse(json) as { surfaces: Required<ReportSurface>[] };
  const surface = surfaces.find(({ id }) => id === `host:${host}`);
  if (!surface) throw new Error(`The report has no host:${host}.`);
  return surface;
}

/** The tokens of a host's first request, by our own counter. The request is kept. */
const real = async (home: string, host: string, model: string): Promise<number> => {
  const file = join(work, `${host}-${model}-${home}.json`);
  if (!options.reuse || !existsSync(file))
    writeFileSync(file, run(home, 'node', '../turn.mjs', host, model));
  const request = splitRequest(JSON.parse(readFileSync(file, 'utf8')));
  if (!request) throw new Error(`${file} is no request.`);
  const pricer = await loadPricer(model);
  const costs = [
    ...[...request.prompts, ...request.messages].map((text) => pricer.text(text)),
    ...request.tools.flatMap(({ load, definition }) =>
      load === 'always' ? pricer.tool(definition) : [],
    ),
  ];
  return costs.reduce((sum, { tokens }) => sum + tokens, pricer.preamble);
};

function cells(sent: number, counted: number, bound: number): string[] {
  const error = (counted - sent) / Math.max(1, sent);
  // The date and the session's id move a request by a few tokens.
  const isWithin = Math.abs(error) <= bound || Math.abs(counted - sent) <= 10;
  if (!isWithin) process.exitCode = 1;
  const verdict = `${error > 0 ? '+' : ''}${(error * 100).toFixed(1)}%${isWithin ? '' : ' OUT'}`;
  return [sent.toLocaleString('en'), counted.toLocaleString('en'), verdict];
}

if (!options.reuse || !existsSync(join(work, 'blank'))) {
  prepare('whole');
  prepare('blank');
  // It fails in a project that has no server. One that can't start is missing from both sides.
  run('whole', 'sh', '-c', `node ${DIST}/cli.js capture >&2; echo .footprint >> .git/info/exclude`);
}
console.log('| Host | Model | Really adds | Floor | Error | Really sends | Total | Error |');
console.log('| --- | --- | --: | --: | --: | --: | --: | --: |');
for (const [host, [name]] of hosts) {
  const manifest = readFileSync(join(modules, name, 'package.json'), 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  const { title, model, tokens, total, builtIn } = ours('whole', host);
  const [sent, blank] = [await real('whole', host, model), await real('blank', host, model)];
  // What the project's settings change of the host's own part belongs to the total alone.
  const bySettings = Number(builtIn) - Number(ours('blank', host).builtIn);
  const floor = cells(sent - blank - bySettings, tokens, BOUNDS.floor);
  const row = [`${title} ${version}`, model, ...floor, ...cells(sent, total, BOUNDS.total)];
  console.log(`| ${row.join(' | ')} |`);
}

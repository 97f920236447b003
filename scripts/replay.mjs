// node scripts/replay.mjs REPOSITORY LAST_COMMIT [COUNT]
// Judges each commit of a first-parent history against the one before, as the Action would.
// Beside each verdict it lists the files that gained text, by Git alone, to look for misses in.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { CLI, run } from './lib/project.mjs';

/** The least growth that is refused is 51 tokens, which is seldom fewer characters than this. */
const LEAST_CHARACTERS = 120;

const [repository, last, count = '50'] = process.argv.slice(2);
if (!last) throw new Error('Give a repository and the last commit to replay.');
const clone = mkdtempSync(join(tmpdir(), 'footprint-replay-'));
const options = { cwd: clone, stdio: 'pipe', encoding: 'utf8', maxBuffer: Infinity };
const git = (...args) => run('git', args, options).trim();

function gains() {
  const sizeIn = (commit) =>
    new Map(
      git('ls-tree', '-r', '-z', '--format=%(objectsize) %(path)', commit)
        .split('\0')
        .map((line) => [line.slice(line.indexOf(' ') + 1), parseInt(line)]),
    );
  const before = sizeIn('HEAD^');
  return [...sizeIn('HEAD')].flatMap(([file, size]) => {
    const gain = size - (before.get(file) ?? 0);
    return gain >= LEAST_CHARACTERS ? `${file} +${gain}` : [];
  });
}

/** The floors of the last checkout, which the next base has to repeat from Git. */
let lastFloors;

function floorsOf(surfaces, side) {
  return String(surfaces.flatMap((surface) => surface[side] ?? []).sort());
}

function judge() {
  const args = [CLI, 'check', '--base', 'HEAD^', '--recursive', '--json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  if (status > 1) return { verdict: 'failed', lines: [stderr.trim()] };
  const report = JSON.parse(stdout);
  const surfaces = (report.projects ?? [report]).flatMap(({ base }) => base.surfaces);
  if (lastFloors !== undefined && lastFloors !== floorsOf(surfaces, 'before'))
    console.log('The next base differs from the last checkout.');
  lastFloors = floorsOf(surfaces, 'after');
  const changes = surfaces
    .filter(({ growth, unreadGrowth, was }) => growth || unreadGrowth || was)
    .map(
      ({ id, before, after, unreadGrowth }) =>
        `${id}: ${before} → ${after}, unread ${unreadGrowth}`,
    );
  const errors = report.diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ code, file, line, message }) => `${code} ${file}:${line} ${message}`);
  return { verdict: status === 0 ? 'passed' : 'refused', lines: [...changes, ...errors] };
}

try {
  git('clone', '--shared', '--no-checkout', resolve(repository), '.');
  const totals = { passed: 0, refused: 0, failed: 0 };
  for (const commit of git('rev-list', '--first-parent', '--reverse', '-n', count, last).split(
    '\n',
  )) {
    git('checkout', '--force', '--detach', commit);
    const { verdict, lines } = judge();
    totals[verdict]++;
    console.log(`${verdict} ${git('log', '-1', '--format=%h %s')}`);
    for (const line of [...lines, `gained: ${gains().join(', ')}`]) console.log(`  ${line}`);
  }
  console.log(totals);
} finally {
  rmSync(clone, { recursive: true, force: true });
}

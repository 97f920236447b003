import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { median, ratio, timed } from './figures';
import type { Row } from './figures';
import { CLI, copyOf, ENV, markdownItems, workspaceOf } from './inputs';
import { times } from './prose';

const FILES = 800;
const ROUNDS = 5;
const PLAIN_COUNT = fileURLToPath(new URL('plain-count.mjs', import.meta.url));

function node(cwd: string, args: string[], input = ''): string {
  const options = { cwd, input, env: ENV, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${stderr}${stdout}`);
  return stdout;
}

function pinned(root: string): string {
  node(root, [CLI, 'pin']);
  return root;
}

export const check: Row = async ({ repository }) => {
  const generated = pinned(workspaceOf(markdownItems(FILES)));
  const tenfold = pinned(workspaceOf(markdownItems(FILES * 10)));
  const root = repository ? pinned(copyOf(repository)) : generated;
  const report = JSON.parse(node(root, [CLI, 'report', '--json'])) as { items: { file: string }[] };
  const files = [...new Set(report.items.map(({ file }) => file))];

  const checking = (folder: string): number => timed(() => node(folder, [CLI, 'check']));
  const rounds = times(ROUNDS, () => ({
    ours: checking(root),
    plain: timed(() => node(root, [PLAIN_COUNT], files.join('\n'))),
    once: checking(generated),
    tenfold: checking(tenfold),
  }));
  const of = (key: keyof (typeof rounds)[number]): number =>
    median(rounds.map((round) => round[key]));
  return [
    ratio(
      `Cold check of ${files.length} files, to js-tiktoken's count`,
      of('ours'),
      of('plain'),
      0.25,
    ),
    ratio(`Cold check of ${FILES * 10} files, to one of ${FILES}`, of('tenfold'), of('once'), 11),
  ];
};

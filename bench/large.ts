import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Editor } from './editor';
import { median, ratio, rounded } from './figures';
import type { Figure, Row } from './figures';
import {
  CLI,
  plainCode,
  sharingOneModule,
  typescriptServer,
  withEmptyCache,
  workspaceOf,
} from './inputs';
import { times } from './prose';
import { RELEASE } from './release';

const ROUNDS = 3;
const SHARERS = 16;
const TELL_CPU = `data:text/javascript,process.on('exit',()=>{const{user,system}=process.cpuUsage();console.error('cpu',(user+system)/1000)})`;

/** Runs a command, and gives its output and its milliseconds of CPU. */
export function cpuOf(
  cli: string,
  cwd: string,
  args: string[],
  env = withEmptyCache(),
): { output: string; ms: number } {
  const options = { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', TELL_CPU, cli, ...args],
    options,
  );
  // The gate's refusal is a result like any other.
  if (status !== 0 && status !== 1) throw new Error(`${args[0]} failed in ${cwd}: ${stderr}`);
  return { output: stdout, ms: Number(/^cpu (.+)$/m.exec(stderr)?.[1]) };
}

function report(cli: string, cwd: string, env?: NodeJS.ProcessEnv): ReturnType<typeof cpuOf> {
  return cpuOf(cli, cwd, ['report'], env);
}

/** The medians of tasks that take turns, so that the machine's load falls on all alike. */
async function inTurns(...tasks: (() => number | Promise<number>)[]): Promise<number[]> {
  const measured = tasks.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, task] of tasks.entries()) measured[at]?.push(await task());
  }
  return measured.map(median);
}

export function generated(): string {
  const servers = times(60, (at) => [`packages/p${at}/server.ts`, typescriptServer()]);
  return workspaceOf({ ...plainCode(5000), ...Object.fromEntries(servers) });
}

export const large: Row = async ({ large: folders, release }) => {
  const figures: Figure[] = [];
  for (const folder of folders.length > 0 ? folders : [generated()]) {
    let [env, firstOutput] = [withEmptyCache(), ''];
    const [first = NaN, second = NaN, theirs = NaN] = await inTurns(
      () => {
        const { output, ms } = report(CLI, folder, (env = withEmptyCache()));
        firstOutput = output;
        return ms;
      },
      () => {
        const { output, ms } = report(CLI, folder, env);
        if (output !== firstOutput) throw new Error(`The second report of ${folder} differs.`);
        return ms;
      },
      () => report(release(), folder).ms,
    );
    const name = folders.length > 0 ? basename(folder) : 'generated code';
    figures.push(
      ratio(`CPU for the first report of ${name}, to ${RELEASE}'s`, first, theirs, 1.2),
      ratio(`CPU for the second, with the same output`, second, theirs, 0.25),
    );
  }
  return figures;
};

export const shared: Row = async ({ release }) => {
  const [one, many] = [workspaceOf(sharingOneModule(1)), workspaceOf(sharingOneModule(SHARERS))];
  const [alone = NaN, ours = NaN] = await inTurns(
    () => report(CLI, one).ms,
    () => report(CLI, many).ms,
  );
  const theirs = report(release(), many).ms;
  const what = `CPU for ${SHARERS} tool files that import one 2 MB module`;
  return [
    ratio(`${what}, to one such file`, ours, alone, 2),
    ratio(`The same, to ${RELEASE}'s`, ours, theirs),
  ];
};

/** From starting the server to the lenses of a file that is open but not saved. */
async function firstLens(cli: string, root: string): Promise<number> {
  const started = performance.now();
  const editor = await Editor.start(root, cli);
  await editor.open('bench-server.ts', typescriptServer());
  if ((await editor.lenses()).length === 0) throw new Error('The open file got no lenses.');
  const ms = performance.now() - started;
  await editor.kill();
  return ms;
}

export const first: Row = async ({ large: folders, release }) => {
  const empty = workspaceOf({});
  const named = folders.map((folder) => [basename(folder), folder]);
  const figures: Figure[] = [];
  for (const [name, root = ''] of [
    ...named,
    [`${SHARERS} files that import 2 MB`, workspaceOf(sharingOneModule(SHARERS))],
  ]) {
    const [base = NaN, ours = NaN] = await inTurns(
      () => firstLens(CLI, empty),
      () => firstLens(CLI, root),
    );
    const theirs = await firstLens(release(), root);
    const figure = ratio(
      `First lens during the scan of ${name}, to an empty folder's`,
      ours,
      base,
      3,
    );
    figures.push({ ...figure, detail: `${figure.detail}; ${RELEASE}: ${rounded(theirs)} ms` });
  }
  return figures;
};

/** Milliseconds from a signal in the middle of a scan to the process's end. */
async function stopping(cli: string, cwd: string, signal: NodeJS.Signals): Promise<number> {
  const child = spawn(process.execPath, [cli, 'report'], {
    cwd,
    env: withEmptyCache(),
    stdio: 'ignore',
  });
  const ended = once(child, 'exit');
  await pause(1000);
  if (child.exitCode !== null) throw new Error('The scan ended before it could be interrupted.');
  const started = performance.now();
  child.kill(signal);
  await ended;
  return performance.now() - started;
}

export const interrupt: Row = async ({ large: [folder = generated()], release }) => {
  const figures: Figure[] = [];
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    const [value, theirs] = [
      await stopping(CLI, folder, signal),
      await stopping(release(), folder, signal),
    ];
    const detail = `${RELEASE}: ${rounded(theirs)} ms`;
    figures.push({
      what: `From ${signal} during a scan to the end`,
      value,
      unit: 'ms',
      atMost: 1000,
      detail,
    });
  }
  return figures;
};

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { editing } from './editor';
import type { Editor } from './editor';
import { median, quantile, ratio, timed } from './figures';
import type { Row } from './figures';
import { markdownItems, pythonPackage, typescriptServer, workspaceOf } from './inputs';
import { plainTokenizer } from './prose';
import { RELEASE } from './release';

const SERVER_TOOLS = 300;
const WARM_UP = 20;
const KEYSTROKES = 61;
/** A brisk typist. The server's own work between keystrokes, such as diagnostics, gets to run. */
const KEYSTROKE_GAP_MS = 150;

/** Runs the tasks in turn, so that the machine's load falls on all alike. Gives each one's times. */
async function inTurns(
  tasks: (() => Promise<number> | number)[],
  gapMs: number,
): Promise<number[][]> {
  const times = tasks.map((): number[] => []);
  for (let round = 0; round < WARM_UP + KEYSTROKES; round++) {
    for (const [index, task] of tasks.entries()) {
      const ms = await task();
      if (round >= WARM_UP) times[index]?.push(ms);
      if (gapMs > 0) await pause(gapMs / tasks.length);
    }
  }
  return times;
}

/** Times the editors' keystrokes, and checks that the floor followed them. */
async function typeIn(editors: Editor[], gapMs = KEYSTROKE_GAP_MS): Promise<number[][]> {
  const floors = editors.map(() => new Set<string>());
  const times = await inTurns(
    editors.map((editor, index) => async () => {
      const { ms, shown } = await editor.keystroke();
      floors[index]?.add(shown);
      return ms;
    }),
    gapMs,
  );
  await Promise.all(editors.map((editor) => editor.stop()));
  if (floors.some(({ size }) => size < 10)) throw new Error('The floor did not follow the typing.');
  return times;
}

export const keystroke: Row = async ({ tools }) => {
  const editor = await editing(workspaceOf({ 'tools.json': tools }), 'tools.json');
  // Typed in one go, so that the server has no rest while the tokenizers take their turns.
  const [typed = []] = await typeIn([editor], 0);
  const recounts = [() => countTokens(tools), () => plainTokenizer.encode(tools, [], [])];
  const times = await inTurns(
    recounts.map((recount) => () => timed(recount)),
    0,
  );
  const [ours = NaN, fast = NaN, plain = NaN] = [typed, ...times].map(median);
  const what = `Keystroke in a tools file of ${Math.round(tools.length / 1000)} KB`;
  return [
    ratio(`${what}, with no pause between keys, to gpt-tokenizer's recount`, ours, fast, 0.5),
    ratio("The same, to js-tiktoken's recount", ours, plain, 1 / 5),
  ];
};

export const scale: Row = async ({ tools }) => {
  // The tools file alone is a workspace of about 100 items.
  const [small = [], large = []] = await typeIn([
    await editing(workspaceOf({ 'tools.json': tools }), 'tools.json'),
    await editing(workspaceOf({ 'tools.json': tools, ...markdownItems(10_000) }), 'tools.json'),
  ]);
  return [
    ratio('Keystroke among 10,000 more items, to one without', median(large), median(small), 1.5),
    ratio('The same, at the 90th percentile', quantile(large, 0.9), quantile(small, 0.9)),
  ];
};

export const surfaces: Row = async ({ tools }) => {
  const packages = Array.from({ length: 99 }, (_, at) => [
    [`packages/p${at}/package.json`, '{}'],
    [
      `packages/p${at}/tools.json`,
      JSON.stringify([
        { name: `find_${at}`, description: 'Finds.', input_schema: { type: 'object' } },
      ]),
    ],
  ]);
  const [one = NaN, many = NaN] = (
    await typeIn([
      await editing(workspaceOf({ 'tools.json': tools }), 'tools.json'),
      await editing(
        workspaceOf({ 'tools.json': tools, ...Object.fromEntries(packages.flat()) }),
        'tools.json',
      ),
    ])
  ).map(median);
  return [ratio('Keystroke among 100 surfaces, to one with a single surface', many, one, 1.2)];
};

export const typescript: Row = async ({ release }) => {
  const root = workspaceOf({ 'server.ts': typescriptServer(SERVER_TOOLS) });
  const editors = [await editing(root, 'server.ts'), await editing(root, 'server.ts', release())];
  const [ours = NaN, theirs = NaN] = (await typeIn(editors)).map(median);
  const what = `Keystroke in a TypeScript server of ${SERVER_TOOLS} tools, to ${RELEASE}'s`;
  return [ratio(what, ours, theirs, 0.33)];
};

export const python: Row = async ({ release, pythonFile }) => {
  const path = pythonFile ?? join(workspaceOf(pythonPackage()), 'src/bench/tools.py');
  const root = repositoryOf(path);
  const file = relative(root, path);
  const editors = [await editing(root, file), await editing(root, file, release())];
  const [ours = NaN, theirs = NaN] = (await typeIn(editors)).map(median);
  const lines = readFileSync(path, 'utf8').split('\n').length;
  return [ratio(`Keystroke in ${lines} lines of Python, to ${RELEASE}'s`, ours, theirs, 0.33)];
};

function repositoryOf(path: string): string {
  const folder = dirname(path);
  if (folder === path) throw new Error('The Python file must be in a Git repository.');
  return existsSync(join(folder, '.git')) ? folder : repositoryOf(folder);
}

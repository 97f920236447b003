// npm run bench -- [ROW…] [--tools FILE] [--repository DIR] [--large DIR]… [--python FILE]
// [--release CLI]
// docs/speed.md has the method.
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { check } from './cold-check';
import { base, capture, plan } from './commands';
import { activate } from './extension';
import { ratio, rounded } from './figures';
import type { Figure, Row } from './figures';
import { benchHook } from './hook';
import { toolList } from './inputs';
import { first, interrupt, large, shared } from './large';
import { buildRelease } from './release';
import { keystroke, python, scale, surfaces, typescript } from './typing';
import { benchUsageImport } from './usage';
import { branch, memory, scan } from './workspace';

const hook: Row = async () => {
  const { hookMs, nodeMs } = await benchHook();
  return [ratio('A hook over 200 facts, to starting Node', hookMs, nodeMs, 2)];
};

const usage: Row = async () => {
  const { bytes, peakMb, seconds } = await benchUsageImport();
  const what = `Memory to import a log of ${rounded(bytes / 1e9)} GB`;
  return [{ what, value: peakMb, unit: 'MB', atMost: 200, detail: `in ${rounded(seconds)} s` }];
};

const ROWS = new Map(
  Object.entries({
    keystroke,
    scale,
    surfaces,
    typescript,
    python,
    check,
    large,
    shared,
    plan,
    capture,
    base,
    first,
    interrupt,
    memory,
    scan,
    branch,
    activate,
    hook,
    usage,
  }),
);

function print(row: string, { what, value, unit, atMost, detail }: Figure): void {
  const amount = (number: number): string => `${rounded(number)} ${unit}`.trim();
  const holds = atMost === undefined || value <= atMost;
  if (!holds) process.exitCode = 1;
  const target = atMost === undefined ? '' : `≤ ${amount(atMost)}${holds ? '' : ' MISSED'}`;
  const measured = amount(value) + (detail ? ` (${detail})` : '');
  console.log(`| \`${row}\` | ${what} | ${measured} | ${target} |`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tools: { type: 'string' },
    repository: { type: 'string' },
    large: { type: 'string', multiple: true },
    python: { type: 'string' },
    release: { type: 'string' },
  },
});
const unknown = positionals.find((name) => !ROWS.has(name));
if (unknown !== undefined) {
  console.error(`There is no row "${unknown}". Choose from: ${[...ROWS.keys()].join(', ')}.`);
  process.exit(2);
}
const tools = values.tools === undefined ? toolList(117) : readFileSync(values.tools, 'utf8');
let built = values.release && resolve(values.release);
const options = {
  tools,
  repository: values.repository,
  large: (values.large ?? []).map((folder) => resolve(folder)),
  pythonFile: values.python && resolve(values.python),
  release: (): string => (built ||= buildRelease()),
};

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}`;
console.log(`Node ${process.version}, ${machine}, load ${rounded(loadavg()[0] ?? 0)}\n`);
console.log('| Row | Work | Measured | Target |\n|---|---|---|---|');
for (const [name, row] of ROWS) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  try {
    for (const figure of await row(options)) print(name, figure);
  } catch (error) {
    console.log(`| \`${name}\` | NOT MEASURED | | |`);
    console.error(error);
    process.exitCode = 1;
  }
}
// A row that failed may have left its server running, which ends with this process.
process.exit();

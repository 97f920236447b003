import { Command } from 'commander';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../src/core/base/errors/user-error';
import { loadPricer } from '../src/core/pricing/load-pricer';
import { defersTools, plainText, priceRequest, readRequests } from './accuracy/requests';
import { readSamples } from './accuracy/samples';
import { groupBy, markdownTable, quantile, relativeError, spread } from './accuracy/table';

/** The largest errors allowed, in percent. */
type Target = [median: number, ninetieth?: number];

interface Case {
  group: string;
  target: Target | undefined;
  truth: number;
  ours: number;
  /** What the two plain counters are given. */
  text: string;
}

const TOKENIZERS = [
  { key: 'claude_4_6', model: 'claude-sonnet-4-6', label: 'Claude before 4.7' },
  { key: 'claude_4_7', model: 'claude-sonnet-5', label: 'Claude since 4.7' },
  { key: 'gemma_3', model: 'gemini-3.5-flash', label: 'Gemini' },
];
const PROVIDERS = { 'anthropic.json': 'Anthropic', 'openai.json': 'OpenAI' };
const TEXTS = 'claude-text.jsonl';
const GEMINI_TEXTS = 'gemini-text.jsonl';

const NOTES = `Errors are median / 90th percentile. The reference sources were kept out of the fit.
Not held out: OpenAI's preambles and rendering details, Anthropic's tool rendering and the
search-tool costs were derived from these same requests. docs/accuracy.md has the method.`;

function targetOf(kind: string): Target | undefined {
  if (kind.startsWith('language:')) return [15];
  return kind === 'tool' || kind === 'markdown' ? [3, 8] : undefined;
}

async function textCases(file: string): Promise<Case[]> {
  const samples = readSamples(file);
  const cases: Case[] = [];
  for (const { key, model, label } of TOKENIZERS) {
    const pricer = await loadPricer(model);
    for (const { kind, text, counts } of samples) {
      const truth = counts.get(key);
      if (truth === undefined) continue;
      const ours = pricer.text(text).tokens;
      cases.push({ group: `${label}, ${kind}`, target: targetOf(kind), truth, ours, text });
    }
  }
  return cases;
}

async function requestCases(file: string, provider: string): Promise<Case[]> {
  const cases: Case[] = [];
  for (const record of readRequests(file)) {
    const ours = priceRequest(record, await loadPricer(record.model));
    const measured = { truth: record.input_tokens, ours, text: plainText(record) };
    cases.push({ ...measured, group: `${provider} requests`, target: [3, 10] });
    if (defersTools(record)) {
      cases.push({ ...measured, group: `${provider} requests that defer`, target: undefined });
    }
  }
  return cases;
}

function verdict(errors: number[], target: Target | undefined): string {
  if (!target) return '';
  const [median, ninetieth = Infinity] = target;
  const met = 100 * quantile(errors, 0.5) <= median && 100 * quantile(errors, 0.9) <= ninetieth;
  return `${target.map((limit) => `${limit}%`).join(' / ')} ${met ? 'met' : 'MISSED'}`;
}

async function run(data: string): Promise<void> {
  const folder = [join(data, 'token-truth'), data].find((dir) => existsSync(join(dir, TEXTS)));
  if (!folder) throw new Error(`Neither ${data} nor its token-truth folder holds ${TEXTS}.`);
  const cases = await textCases(join(folder, TEXTS));
  const gemini = join(folder, GEMINI_TEXTS);
  if (existsSync(gemini)) cases.push(...(await textCases(gemini)));
  else console.error(`${gemini} does not exist, so Gemini's estimator is not measured.`);
  for (const [file, provider] of Object.entries(PROVIDERS)) {
    const path = join(folder, file);
    if (existsSync(path)) cases.push(...(await requestCases(path, provider)));
    else console.error(`${path} does not exist, so ${provider}'s requests are not measured.`);
  }

  const o200k = await loadPricer('gpt-4o');
  const rows = [...groupBy(cases, ({ group }) => group)].map(([group, members]) => {
    const errors = (count: (one: Case) => number): number[] =>
      members.map((one) => relativeError(count(one), one.truth));
    const ours = errors((one) => one.ours);
    return [
      group,
      `${members.length}`,
      spread(ours),
      spread(errors(({ text }) => o200k.text(text).tokens)),
      spread(errors(({ text }) => Math.ceil(text.length / 4))),
      verdict(ours, members[0]?.target),
    ];
  });
  const head = ['Against', 'Cases', 'Footprint Lens', 'o200k', 'Characters ÷ 4', 'Target'];
  console.log(`${markdownTable(head, rows)}\n\n${NOTES}`);
  if (rows.some((row) => row.at(-1)?.endsWith('MISSED'))) process.exitCode = 1;
}

const command = new Command('npm run accuracy --')
  .description("Measures the product's counts against reference counts.")
  .argument('<data>', `the folder that holds ${TEXTS}, or the one above it`)
  .action(run);
await command.parseAsync().catch((error) => command.error(messageOf(error), { exitCode: 2 }));

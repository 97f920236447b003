import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FACT_TYPES } from '../src/core/memory/facts';
import { FACTS_FOLDER } from '../src/core/memory/layout';

const FACTS = 200;
const ROUNDS = 21;
const BUILT_SCRIPT = fileURLToPath(new URL('../dist/hook.cjs', import.meta.url));
const TOPICS = ['invoice', 'cache', 'session', 'queue', 'schema', 'upload', 'search', 'billing'];
const PROMPT = 'Why does the invoice queue retry an upload after the session cache has expired?';

/**
 * The slower of the two hooks that read every fact, beside `node -e 0`. Each is a median, and the
 * runs take turns so that the machine's load falls on all alike. Build first.
 */
export async function benchHook(
  script = BUILT_SCRIPT,
): Promise<{ hookMs: number; nodeMs: number }> {
  const root = mkdtempSync(join(tmpdir(), 'footprint-bench-'));
  try {
    writeFacts(root);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      node: timed(root, ['-e', '0'], ''),
      prompt: timed(root, [script, 'prompt'], 'fact-'),
      start: timed(root, [script, 'session-start'], 'fact-'),
    }));
    const median = (key: keyof (typeof rounds)[number]): number =>
      rounds.map((round) => round[key]).sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
    return { hookMs: Math.max(median('prompt'), median('start')), nodeMs: median('node') };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function writeFacts(root: string): void {
  mkdirSync(join(root, FACTS_FOLDER), { recursive: true });
  for (let number = 1; number <= FACTS; number++) {
    const id = `fact-${String(number).padStart(4, '0')}`;
    const topic = TOPICS[number % TOPICS.length];
    const text = [
      '---',
      'schema: fact.v1',
      'producedBy: footprint',
      `id: ${id}`,
      `type: ${FACT_TYPES[number % FACT_TYPES.length]}`,
      'scope: project',
      `title: The ${topic} service keeps rule ${number} under load`,
      `tags: [${topic}, backend]`,
      'confidence: medium',
      'source: conversation',
      'created: 2026-01-01',
      'expires: null',
      'supersedes: null',
      '---\n',
      `A ${topic} request that fails is tried again with a longer pause. `.repeat(6),
    ];
    writeFileSync(join(root, FACTS_FOLDER, `${id}.md`), text.join('\n'));
  }
}

function timed(root: string, args: string[], expected: string): number {
  const homes = { HOME: root, USERPROFILE: root, CLAUDE_CONFIG_DIR: root, CODEX_HOME: root };
  const input = JSON.stringify({ cwd: root, prompt: PROMPT, source: 'startup' });
  const start = performance.now();
  const run = spawnSync(process.execPath, args, { input, env: homes, encoding: 'utf8' });
  const elapsed = performance.now() - start;
  if (run.status !== 0 || !run.stdout.includes(expected)) {
    throw new Error(`node ${args.join(' ')} did not do its work: ${run.stderr}`);
  }
  return elapsed;
}

// Compares what a build reads from published MCP servers with their own answers to `tools/list`.
// The servers are installed into FOLDER, outside the repository, and each is started only once.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, normalize, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { z } from 'zod';
import type { ToolDefinition } from '../src/core/base/entries';
import { loadPricer } from '../src/core/pricing/load-pricer';
import { compareTools, NO_COUNTS, summaryOf } from './servers/compare';
import type { Counts, ReadTool } from './servers/compare';
import { GROUPS } from './servers/published';
import type { PublishedServer } from './servers/published';

const USAGE = 'Usage: published-servers.ts FOLDER CLI.js [--only PATTERN] [--misses] [--diff]';
const OFFLINE = fileURLToPath(new URL('servers/offline.cjs', import.meta.url));
const TOOL_LIST = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().optional() });

const readJson = <Value>(path: string): Value => JSON.parse(readFileSync(path, 'utf8')) as Value;

class Installation {
  private readonly folder: string;
  private readonly packageFolder: string;

  constructor(
    private readonly server: PublishedServer,
    cache: string,
  ) {
    const { spec } = server;
    this.folder = resolve(cache, spec.replace('/', '+'));
    this.packageFolder = join(this.folder, 'node_modules', spec.slice(0, spec.lastIndexOf('@')));
    mkdirSync(join(this.folder, 'home'), { recursive: true });
    if (existsSync(this.packageFolder)) return;
    writeFileSync(join(this.folder, 'package.json'), '{}');
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--omit=optional'];
    execFileSync('npm', ['install', ...flags, spec], { cwd: this.folder, stdio: 'ignore' });
  }

  private get program(): string {
    const manifest = join(this.packageFolder, 'package.json');
    const { bin } = readJson<{ bin: string | Record<string, string> }>(manifest);
    return normalize(typeof bin === 'string' ? bin : (Object.values(bin)[0] ?? ''));
  }

  private get env(): Record<string, string> {
    const home = join(this.folder, 'home');
    return { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: home, CODEX_HOME: home };
  }

  async listed(): Promise<Partial<ToolDefinition>[]> {
    const saved = join(this.folder, 'tools.json');
    if (!existsSync(saved)) writeFileSync(saved, JSON.stringify({ tools: await this.ask() }));
    return readJson<{ tools: ToolDefinition[] }>(saved).tools;
  }

  private async ask(): Promise<unknown[]> {
    const { args = [], env } = this.server;
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: ['--require', OFFLINE, join(this.packageFolder, this.program), ...args],
      cwd: this.env.HOME,
      env: { ...this.env, DO_NOT_TRACK: '1', ...env },
      stderr: 'ignore',
    });
    const client = new Client({ name: 'footprint-lens', version: '0' });
    const tools: unknown[] = [];
    try {
      await client.connect(transport);
      let cursor: string | undefined;
      do {
        const page = await client.request({ method: 'tools/list', params: { cursor } }, TOOL_LIST);
        tools.push(...page.tools);
        cursor = page.nextCursor;
      } while (cursor);
      return tools;
    } finally {
      await client.close();
    }
  }

  /** Reads a copy of the built code, with the manifest and the lockfile beside it. */
  read(cli: string): ReadTool[] {
    const copy = join(this.folder, 'project');
    if (!existsSync(copy)) {
      const source = join(
        this.packageFolder,
        this.server.source ?? this.program.split(sep)[0] ?? '',
      );
      const target = statSync(source).isFile() ? join('code', basename(source)) : 'code';
      mkdirSync(dirname(join(copy, target)), { recursive: true });
      cpSync(source, join(copy, target), { recursive: true });
      cpSync(join(this.packageFolder, 'package.json'), join(copy, 'package.json'));
      cpSync(join(this.folder, 'package-lock.json'), join(copy, 'package-lock.json'));
      mkdirSync(join(copy, '.git'));
    }
    const report = execFileSync(process.execPath, [cli, 'report', '--json'], {
      cwd: copy,
      env: this.env,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    const { items } = JSON.parse(report) as { items: (ReadTool & { kind: string })[] };
    return items.filter(({ kind }) => kind === 'tool');
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, misses: { type: 'boolean' }, diff: { type: 'boolean' } },
});
const [cache, cli] = positionals;
if (!cache || !cli) {
  console.error(USAGE);
  process.exit(2);
}

function logMiss(miss: string, definitions: ToolDefinition[] = []): void {
  if (values.misses || values.diff) console.log(`  ${miss}`);
  if (values.diff) for (const one of definitions) console.log(`    ${JSON.stringify(one)}`);
}

const pricer = await loadPricer('claude-sonnet-5');
for (const [group, servers] of Object.entries(GROUPS)) {
  const total = { ...NO_COUNTS };
  for (const server of servers.filter(({ spec }) => new RegExp(values.only ?? '').test(spec))) {
    const installation = new Installation(server, cache);
    const listed = await installation.listed();
    const counts = compareTools(installation.read(resolve(cli)), listed, pricer, logMiss);
    for (const key of Object.keys(total) as (keyof Counts)[]) total[key] += counts[key];
    console.log(`${server.spec}: ${summaryOf(counts)}`);
  }
  if (total.listed > 0) console.log(`TOTAL ${group}: ${summaryOf(total)}\n`);
}

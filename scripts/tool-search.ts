// Compares the search of the catalog that we write with plain BM25, on labelled queries.
// Each FILE is JSON: { tools: [{ name, description, inputSchema? }], queries: [{ query, tool }] }.
// A query with no `tool` fits nothing, and should get nothing.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { catalogModule } from '../src/core/tools/catalog-module';

interface Data {
  tools: { name: string; description: string }[];
  queries: { query: string; tool?: string }[];
}

type Search = (query: string) => Promise<string[]> | string[];

const INFO = { name: 'search', version: '1' };
const [K1, B] = [1.2, 0.75];

const wordsOf = (text: string): string[] =>
  text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Okapi BM25 over each tool's name and description. */
function bm25({ tools }: Data): Search {
  const texts = tools.map(({ name, description }) => wordsOf(`${name} ${description}`));
  const usual = texts.flat().length / texts.length;
  return (query) => {
    const terms = wordsOf(query).map((term) => {
      const spread = texts.filter((words) => words.includes(term)).length;
      return { term, rarity: Math.log(1 + (texts.length - spread + 0.5) / (spread + 0.5)) };
    });
    const scoreOf = (words: string[]): number =>
      terms.reduce((sum, { term, rarity }) => {
        const count = words.filter((word) => word === term).length;
        return sum + (rarity * count) / (count + K1 * (1 - B + (B * words.length) / usual));
      }, 0);
    return tools
      .map(({ name }, at) => ({ name, score: scoreOf(texts[at] ?? []) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, 5)
      .map(({ name }) => name);
  };
}

/** A real server with every tool in its catalog. Each reply's length is added to `lengths`. */
async function catalog({ tools }: Data, lengths: number[]): Promise<Search> {
  const folder = mkdtempSync(join(tmpdir(), 'catalog-'));
  const file = join(folder, 'catalog.mjs');
  writeFileSync(file, catalogModule('module'));
  const { withCatalog } = (await import(pathToFileURL(file).href)) as {
    withCatalog: (server: McpServer, names: string[]) => McpServer;
  };
  rmSync(folder, { recursive: true });
  const names = tools.map(({ name }) => name);
  const { server } = withCatalog(new McpServer(INFO), names);
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map((tool) => ({ inputSchema: { type: 'object' as const }, ...tool })),
  }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(INFO);
  await Promise.all([server.connect(far), client.connect(near)]);
  return async (query) => {
    const { content } = await client.callTool({ name: 'search_tools', arguments: { query } });
    const [{ text }] = content as [{ text: string }];
    lengths.push(text.length);
    return (JSON.parse(text) as Data).tools.map(({ name }) => name);
  };
}

async function scoreOf(search: Search, { queries }: Data): Promise<string> {
  let [first, five] = [0, 0];
  for (const { query, tool } of queries) {
    const found = await search(query);
    if (found[0] === tool) first++;
    if (tool === undefined ? found.length === 0 : found.includes(tool)) five++;
  }
  const share = (count: number): string => `${((100 * count) / queries.length).toFixed(1)}%`;
  return `first ${share(first)}, in five ${share(five)}`;
}

const files = process.argv.slice(2);
if (files.length === 0) throw new Error('Usage: tool-search.ts FILE...');
for (const file of files) {
  const data = JSON.parse(readFileSync(file, 'utf8')) as Data;
  const lengths: number[] = [];
  console.log(`${basename(file)}: ${data.tools.length} tools, ${data.queries.length} queries`);
  console.log(`  BM25     ${await scoreOf(bm25(data), data)}`);
  const ours = await scoreOf(await catalog(data, lengths), data);
  console.log(`  Catalog  ${ours}, in at most ${Math.max(...lengths)} characters`);
}

// Compares the static reading of a server's source with what the server lists.
// Usage: npx tsx scripts/source-accuracy.ts SOURCE_FOLDER TOOLS_LIST.json [--model ID] [--diff]
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { ToolDefinition, ToolEntry } from '../src/core/base/entries';
import { loadPricer } from '../src/core/pricing/load-pricer';
import type { ReadContext } from '../src/core/readers/reader';
import { pythonReader } from '../src/core/readers/tools/python/reader';
import { typescriptReader } from '../src/core/readers/tools/typescript/reader';
import { Source } from '../src/core/base/text/source';
import { DiskFiles } from '../src/node/disk-files';

const TOLERANCE = 0.03;
const SKIPPED =
  /^(?:\.|node_modules$|__tests__$|tests?$|examples?$|evals?$)|[._](?:test|spec)\.\w+$/;
const READERS = [typescriptReader, pythonReader];
const GRAMMARS = new URL('../node_modules/@vscode/tree-sitter-wasm/wasm/', import.meta.url);

function filesUnder(files: DiskFiles, folder: string): string[] {
  return files.list(folder).flatMap(({ name, type, link }) => {
    const path = folder === '' ? name : `${folder}/${name}`;
    if (SKIPPED.test(name) || link) return [];
    return type === 'folder' ? filesUnder(files, path) : [path];
  });
}

async function readTools(folder: string): Promise<ToolEntry[]> {
  // The manifest of `dist` or `src` is in the folder above.
  const files = new DiskFiles(resolve(folder), resolve(folder, '..'));
  const context: ReadContext = {
    files,
    host: 'claude-code',
    today: new Date().toISOString().slice(0, 10),
    readAsset: (name) => readFileSync(new URL(basename(name), GRAMMARS)),
  };
  const tools: ToolEntry[] = [];
  for (const file of filesUnder(files, '')) {
    for (const reader of READERS.filter((one) => one.matches(file))) {
      const { entries = [] } = await reader.read(new Source(file, files.read(file) ?? ''), context);
      tools.push(...entries.filter((entry) => entry.kind === 'tool'));
    }
  }
  return tools;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: { type: 'string', default: 'claude-sonnet-5' }, diff: { type: 'boolean' } },
});
const [folder, list] = positionals;
if (!folder || !list) {
  console.error('Usage: source-accuracy.ts SOURCE_FOLDER TOOLS_LIST.json [--model ID] [--diff]');
  process.exit(2);
}

const pricer = await loadPricer(values.model);
const found = await readTools(folder);
const listed = (JSON.parse(readFileSync(list, 'utf8')) as { tools: Partial<ToolDefinition>[] })
  .tools;
const counts = { found: 0, close: 0, partial: 0, wrong: 0 };
for (const { name = '', description = '', inputSchema = {} } of listed) {
  const namesakes = found.filter((entry) => entry.name === name);
  // As on the floor, a whole reading beats a partial one.
  const tool = namesakes.find((entry) => !entry.gaps?.length) ?? namesakes[0];
  if (!tool) {
    console.log(`not found    ${name}`);
    continue;
  }
  const truth = { name, description, inputSchema };
  const [ours, theirs] = [pricer.tool(tool.definition).tokens, pricer.tool(truth).tokens];
  const isClose = Math.abs(ours - theirs) <= TOLERANCE * theirs;
  const isPartial = Boolean(tool.gaps?.length);
  counts.found++;
  counts[isClose ? 'close' : isPartial ? 'partial' : 'wrong']++;
  if (isClose) continue;
  const cause = isPartial ? `: ${tool.gaps?.map(({ cause }) => cause).join('; ')}` : '';
  console.log(
    `${isPartial ? 'partial    ' : 'NOT PARTIAL'}  ${name}: read ${ours}, listed ${theirs}${cause}`,
  );
  if (values.diff)
    console.log(`  read   ${JSON.stringify(tool.definition)}\n  listed ${JSON.stringify(truth)}`);
}
const names = new Set(listed.map(({ name }) => name));
const unlisted = found.filter(({ name }) => !names.has(name));
const repeated = found.length - new Set(found.map(({ name }) => name)).size;
if (unlisted.length > 0) console.log(`not listed   ${unlisted.map(({ name }) => name).join(', ')}`);
console.log(
  `${listed.length} listed, ${counts.found} found by name, ${counts.close} within 3%, ` +
    `${counts.partial} further off and partial, ${counts.wrong} further off and not partial; ` +
    `${unlisted.length} read but not listed, ${repeated} read twice`,
);

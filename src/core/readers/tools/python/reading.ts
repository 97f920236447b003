import { lowerBound } from '../../../base/entries';
import type { ToolEntry } from '../../../base/entries';
import { FILE_START } from '../../../base/text/source';
import type { Source } from '../../../base/text/source';
import type { Problem } from '../../../base/problem';
import type { ReadContext, Reading } from '../../reader';
import { MCP_NOTE } from '../../../tools/switches';
import { reused } from '../definitions';
import { loadParser } from '../../../syntax/grammars';
import { searchToolsIn } from './defer/requests';
import { deferSwitchOf, isDeferred, loadsAlways } from './defer/switch';
import { openModule } from './evaluate/modules';
import { Run } from './evaluate/scope';
import type { Scope } from './evaluate/scope';
import type { Found } from './find/found';
import { findTools } from './find/sites';
import { Environment } from './sdks/environment';

const CONDITION_NOTE =
  'It is registered under a condition, and counted as if that always held. If it is usually ' +
  'left out, list it under "deferred" in footprint.json.';
const MOST_GAPS = 20;
/** Code that takes registered tools back from its server and rewrites them. */
const LOOKS_UP_TOOLS = /\._tool_manager\b|\.(get|list)_tools?\(/;
const ALTERS = /\b(?!self\b)\w{1,40}\.(?:description|parameters|inputSchema) \+?= [^\r\n]{0,60}/;

export async function openSource(source: Source, context: ReadContext): Promise<Scope> {
  const parser = await loadParser('python', context.readAsset);
  const environment = new Environment(source, context.files);
  return openModule(new Run(parser, context.files, environment), source.file, source.text);
}

export async function readTools(source: Source, context: ReadContext): Promise<Reading> {
  const module = await openSource(source, context);
  const altered = LOOKS_UP_TOOLS.test(source.text)
    ? (ALTERS.exec(source.text)?.slice(0, 1) ?? [])
    : [];
  const entries = findTools(module).map((tool) =>
    entryOf({ ...tool, gaps: [...tool.gaps, ...altered] }, source),
  );
  const searchTools = [...new Set(searchToolsIn(module.node).values())];
  return { entries, searchTools, problems: module.run.exhausted ? [tooMuchWork(source)] : [] };
}

function entryOf(tool: Found, source: Source): ToolEntry {
  const { definition, format, anchor, nameNode, gaps } = tool;
  const deferSwitch = deferSwitchOf(tool);
  const deferred = isDeferred(tool);
  const notes = [
    ...tool.notes,
    ...(tool.conditional && !deferred ? [CONDITION_NOTE] : []),
    ...(deferred && format === 'MCP' ? [MCP_NOTE] : []),
  ];
  return {
    kind: 'tool',
    name: definition.name,
    file: source.file,
    range: source.range(anchor.start, anchor.end),
    nameRange: source.range(nameNode.start, nameNode.end),
    load: deferred ? 'deferred' : 'always',
    definition: reused(source.file, definition),
    format,
    origin: 'source',
    ...(deferSwitch && { deferSwitch }),
    ...(loadsAlways(tool) && { alwaysLoad: true }),
    ...(notes.length > 0 && { notes }),
    ...(gaps.length > 0 && { gaps: gaps.slice(0, MOST_GAPS).map(lowerBound) }),
  };
}

function tooMuchWork({ file }: Source): Problem {
  const message =
    `Reading ${file} took more than 2,000,000 steps, so some of its tools are missing. ` +
    'Split the file, or list it under "exclude" in footprint.json.';
  return { code: 'LIMIT_EXCEEDED', file, range: FILE_START, message };
}

import { lowerBound } from '../../../base/entries';
import type { Entry } from '../../../base/entries';
import { comparePositions, FILE_START, Source } from '../../../base/text/source';
import type { ReadContext, Reading } from '../../reader';
import { withSwitches } from './defer/switches';
import type { Switchable } from './defer/switches';
import { OverLimit } from './evaluate/run';
import { repairsOf } from './repair';
import type { Repair } from './repair';
import { collect, ownTools } from './tools/collect';
import { describeTools } from './tools/describe';
import type { Collector } from './tools/sightings';
import { isWorkflow, readAgentCalls } from './workflows';
import { withWorkspace } from './workspace';
import type { Workspace } from './workspace';

/** A file's tools, with the syntax that an edit needs. */
export function readTools(workspace: Workspace): { collector: Collector; tools: Switchable[] } {
  const collector = collect(workspace.source.file, workspace);
  const { tools, adopted } = ownTools(collector);
  const all = withSwitches(describeTools(tools, collector.run), collector);
  return {
    collector,
    tools: all.filter(({ tool, entry }) => !adopted.has(tool) || !entry.gaps?.length),
  };
}

export async function readSource(source: Source, context: ReadContext): Promise<Reading> {
  const [reading, repairs] = await withWorkspace(
    source,
    context,
    (workspace) => [readWithin(workspace), repairsOf(workspace.root(source.file))] as const,
  );
  const [likeliest] = repairs;
  if (!likeliest) return reading;
  const readRepaired = ({ text }: Repair, mustBeSound: boolean): Promise<Reading | undefined> =>
    withWorkspace(new Source(source.file, text), context, (workspace) =>
      mustBeSound && workspace.root(source.file).broken ? undefined : readWithin(workspace),
    );
  for (const repair of repairs) {
    const repaired = await readRepaired(repair, true);
    if (repaired) return withSwallowed(reading, repaired, repair.line);
  }
  return withSwallowed(reading, (await readRepaired(likeliest, false)) ?? {}, likeliest.line);
}

/** Adds the tools that an unfinished line hid from the parser, or spoiled from outside. */
function withSwallowed(reading: Reading, repaired: Reading, line: number): Reading {
  const holdsLine = ({ range }: Entry): boolean =>
    range.start.line <= line && line <= range.end.line;
  const intact = (repaired.entries ?? []).filter((one) => !holdsLine(one) && !one.gaps?.length);
  const mended = new Set(intact.map(({ name }) => name));
  const entries = (reading.entries ?? []).filter(
    ({ name, gaps }) => !gaps?.length || !mended.has(name),
  );
  const names = new Set(entries.map(({ name }) => name));
  const swallowed = (repaired.entries ?? []).filter(({ name }) => !names.has(name));
  for (const entry of swallowed) {
    if (holdsLine(entry)) entry.gaps?.push(lowerBound(`line ${line + 1}, which is unfinished`));
    if (entry.kind === 'tool' && entry.deferSwitch)
      entry.deferSwitch.blocked = `Line ${line + 1} is unfinished. Mend that first.`;
  }
  const all = [...entries, ...swallowed].sort((a, b) =>
    comparePositions(a.range.start, b.range.start),
  );
  return { ...reading, entries: all, searchTools: repaired.searchTools ?? reading.searchTools };
}

function readWithin(workspace: Workspace): Reading {
  try {
    const { collector, tools } = readTools(workspace);
    const searchTools = [...new Set([...collector.searchTools.values()].map(({ kind }) => kind))];
    const workflow = isWorkflow(collector.run.entry) ? readAgentCalls(collector) : {};
    return { entries: tools.map(({ entry }) => entry), searchTools, ...workflow };
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    const { file } = workspace.source;
    const message =
      `${file} is over the limit of ${error.message} for reading tools from source. ` +
      'Simplify it, or list it under "exclude" in footprint.json.';
    return { problems: [{ code: 'LIMIT_EXCEEDED', file, range: FILE_START, message }] };
  }
}

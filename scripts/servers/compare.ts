import type { ToolDefinition } from '../../src/core/base/entries';
import type { Pricer } from '../../src/core/pricing/pricer';

const TOLERANCE = 0.03;

export interface ReadTool {
  definition: ToolDefinition;
  partial: boolean;
}

export const NO_COUNTS = {
  listed: 0,
  found: 0,
  close: 0,
  offAndPartial: 0,
  offAndUnmarked: 0,
  closeButPartial: 0,
  unlisted: 0,
};
export type Counts = typeof NO_COUNTS;

/** Sets what was read from source against a server's own list. `log` is told of each miss. */
export function compareTools(
  read: ReadTool[],
  listed: Partial<ToolDefinition>[],
  pricer: Pricer,
  log: (miss: string, definitions?: ToolDefinition[]) => void,
): Counts {
  const counts = { ...NO_COUNTS, listed: listed.length };
  const price = ({ definition }: ReadTool): number => pricer.tool(definition).tokens;
  for (const { name = '', description = '', inputSchema = {} } of listed) {
    // As on the floor, a whole reading beats a partial one.
    const [tool] = read
      .filter(({ definition }) => definition.name === name)
      .sort((a, b) => Number(a.partial) - Number(b.partial) || price(b) - price(a));
    if (!tool) {
      log(`not found    ${name}`);
      continue;
    }
    const truth = { name, description, inputSchema };
    const [ours, theirs] = [price(tool), pricer.tool(truth).tokens];
    counts.found++;
    if (Math.abs(ours - theirs) <= TOLERANCE * theirs) {
      counts.close++;
      counts.closeButPartial += Number(tool.partial);
      continue;
    }
    counts[tool.partial ? 'offAndPartial' : 'offAndUnmarked']++;
    const mark = tool.partial ? 'partial    ' : 'NOT PARTIAL';
    log(`${mark}  ${name}: read ${ours}, listed ${theirs}`, [tool.definition, truth]);
  }
  const names = new Set(listed.map(({ name }) => name));
  const unlisted = read.map(({ definition }) => definition.name).filter((name) => !names.has(name));
  if (unlisted.length > 0) log(`not listed   ${unlisted.join(', ')}`);
  return { ...counts, unlisted: unlisted.length };
}

export function summaryOf(counts: Counts): string {
  return (
    `${counts.listed} listed, ${counts.found} found by name, ${counts.close} within 3% ` +
    `(${counts.closeButPartial} of them partial), ${counts.offAndPartial} further off and partial, ` +
    `${counts.offAndUnmarked} further off and not partial; ${counts.unlisted} read but not listed`
  );
}

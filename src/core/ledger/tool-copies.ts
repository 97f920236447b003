import type { ToolEntry } from '../base/entries';
import { nameOf } from '../base/paths';
import { compareText } from '../base/text/format';
import { recordOf } from '../base/text/values';
import type { DuplicateRules } from './deduplicator';
import type { Placed } from './placed';
import { overlaps } from '../base/text/source';

// A tool may also stand in its build output, a generated list or a snapshot. Those copies count
// once. A different tool that only has the same name is no copy.

type Tool = Placed<ToolEntry>;

const toolName = ({ entry }: Placed): string | undefined =>
  entry.kind === 'tool' && !entry.captured ? entry.name : undefined;
const isPartial = ({ entry }: Tool): boolean => Boolean(entry.gaps?.length);
const byId = (a: Tool, b: Tool): number => compareText(a.id, b.id);

/** Which copy counts: a whole reading before a partial one, then source, build output and lists. */
function authority(tool: Tool): number {
  const built = /\.[cm]?jsx?$/.test(tool.entry.file);
  const closeness = tool.entry.origin === 'list' ? 0 : built ? 1 : 2;
  return closeness + (tool.entry.supersedes ? 6 : isPartial(tool) ? 0 : 3);
}

/** A tool that is tied to its source replaces its measurements, and the partial reading of it. */
export const ONE_AT_ITS_SOURCE: DuplicateRules = {
  keyOf: toolName,
  kept(namesakes) {
    const tools = (namesakes as Tool[]).sort(byId);
    const rest = new Set(tools.filter(({ entry }) => !entry.measuredIn));
    const tied = tools
      .filter((tool) => !rest.has(tool))
      .map((tool) => {
        const isCopy = ({ entry: { file, range } }: Tool): boolean =>
          file === tool.entry.file
            ? overlaps(range, tool.entry.range) || Boolean(tool.entry.waiting)
            : Boolean(tool.entry.measuredIn?.includes(file));
        return [...rest].filter((one) => isCopy(one) && rest.delete(one)).reduce(standingFor, tool);
      });
    return [...tied, ...rest];
  },
};

export const ONE_IN_A_PACKAGE: DuplicateRules = {
  keyOf: ({ entry, packageFolder }) =>
    entry.kind === 'tool' && entry.origin !== 'snapshot'
      ? `${packageFolder}\0${entry.name}`
      : undefined,
  kept(namesakes) {
    const ranked = (namesakes as Tool[]).sort((a, b) => authority(b) - authority(a) || byId(a, b));
    if (!ranked.some(({ entry }) => entry.origin === 'source')) return ranked;
    const kept: Tool[] = [];
    let better = 0;
    for (const tool of ranked) {
      while (better < kept.length && authority(kept[better] ?? tool) > authority(tool)) better++;
      const at = kept.slice(0, better).findIndex((one) => isOneTool(one, tool));
      const original = kept[at];
      if (original) kept[at] = standingFor(original, tool);
      else kept.push(tool);
    }
    return kept;
  },
};

/** A snapshot belongs to no package. It gives way to its tool, or completes a partial one. */
export const ONE_WITH_ITS_SNAPSHOT: DuplicateRules = {
  keyOf: toolName,
  kept(namesakes) {
    const tools = (namesakes as Tool[]).sort(byId);
    const written = tools.filter(({ entry }) => entry.origin !== 'snapshot');
    const captures = (snapshot: Tool, tool: Tool): boolean =>
      (tool.entry.origin === 'source' || !snapshot.entry.external) && isOneTool(tool, snapshot);
    const snapshot = tools.find(
      (one) => one.entry.origin === 'snapshot' && written.some((tool) => captures(one, tool)),
    );
    const [tool, ...others] = snapshot ? written.filter((one) => captures(snapshot, one)) : [];
    if (!snapshot || !tool) return tools;
    const whole = others.length === 0 && isPartial(tool) ? completed(tool, snapshot) : tool;
    return tools.flatMap((one) =>
      one === snapshot ? [] : one === tool ? standingFor(whole, snapshot) : one,
    );
  },
};

function completed(tool: Tool, { entry: { definition, file } }: Tool): Tool {
  const notes = [...(tool.entry.notes ?? []), `Counted as captured in ${file}.`];
  return { ...tool, entry: { ...tool.entry, definition, gaps: undefined, notes } };
}

function standingFor(original: Tool, copy: Tool): Tool {
  const copies = [...(original.copies ?? []), copy.entry, ...(copy.copies ?? [])];
  return { ...original, copies };
}

/** A copy may be out of date, so it need only resemble its original. */
function isOneTool(original: Tool, copy: Tool): boolean {
  const [a, b] = [original.entry, copy.entry];
  if (a.supersedes === b.file) return true;
  if (a.file === b.file && b.origin === 'source') return overlaps(a.range, b.range);
  const isOwnCapture = b.origin === 'snapshot' && !b.external && a.origin === 'source';
  // What was read of a partial tool is all there is to compare.
  if (isPartial(original)) return isOwnCapture || saysMostOf(b, a);
  if (isPartial(copy)) return saysMostOf(a, b) || saysMostOf(b, a);
  if (b.definition.description === '') return haveSameParameters(a, b);
  if (saysMostOf(a, b)) return true;
  if (b.origin === 'source') return stemOf(a.file) === stemOf(b.file);
  // The source may have been cut short, or rewritten, since the list was made from it.
  if (isOwnCapture) return haveSameParameters(a, b) || sharesParameter(a, b);
  return haveSameParameters(a, b) && saysMostOf(b, a);
}

function saysMostOf(one: ToolEntry, other: ToolEntry): boolean {
  const wordsOf = ({ definition }: ToolEntry): string[] =>
    definition.description.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const [known, sought] = [new Set(wordsOf(one)), wordsOf(other)];
  return sought.filter((word) => known.has(word)).length * 2 >= sought.length;
}

function stemOf(file: string): string {
  return nameOf(file).replace(/\.\w+$/, '');
}

function parametersOf({ definition }: ToolEntry): string[] {
  return Object.keys(recordOf(definition.inputSchema.properties)).sort();
}

function haveSameParameters(a: ToolEntry, b: ToolEntry): boolean {
  return parametersOf(a).join() === parametersOf(b).join();
}

function sharesParameter(a: ToolEntry, b: ToolEntry): boolean {
  const known = new Set(parametersOf(a));
  return parametersOf(b).some((name) => known.has(name));
}

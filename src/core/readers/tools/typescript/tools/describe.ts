import { lowerBound } from '../../../../base/entries';
import { basename } from 'pathe';
import type { ToolEntry } from '../../../../base/entries';
import { withLf } from '../../../../base/text/source';
import type { Range, Source } from '../../../../base/text/source';
import { reused } from '../../definitions';
import type { Run } from '../evaluate/run';
import { leastOf, whyOf } from '../evaluate/values';
import { calleeName, wrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { givenName, stepsOf } from './collect';
import { formatOf, sdkOf } from './formats';
import type { Format } from './formats';
import { hasUnseenConverter, inputSchemaOf } from './input-schema';
import { laterChanges } from './registrars';
import { callAround, isFunctionWrapper } from './shapes';
import { latest } from './sightings';
import type { Tool } from './sightings';

export interface Described {
  tool: Tool;
  entry: ToolEntry;
  format: Format;
}

const MAX_UNRESOLVED = 8;

/** Entries in the order of the file. */
export function describeTools(tools: Tool[], run: Run): Described[] {
  const uses = new Map<Syntax, number>();
  for (const step of tools.flatMap((tool) => [...new Set(stepsOf(tool))]))
    uses.set(step, (uses.get(step) ?? 0) + 1);
  const anchored = tools.map((tool) => {
    // The code of a loop or a factory is shared. The row or the call that is a tool's alone shows it.
    const steps = stepsOf(tool).filter((step) => run.isEntry(step));
    const own = steps.filter((step) => uses.get(step) === 1);
    const { call } = latest(tool);
    const isConfig =
      tool.sightings[0].parts().name === undefined && call && own.includes(call.node);
    return {
      tool,
      anchor: widened((isConfig ? call.node : own[0]) ?? steps[0] ?? run.entry, uses),
    };
  });
  return anchored
    .sort((a, b) => a.anchor.start - b.anchor.start)
    .map(({ tool, anchor }) => describe(tool, anchor, run));
}

/** An object with the call or wrapper that it is written in. */
function widened(node: Syntax, uses: Map<Syntax, number>): Syntax {
  if (node.type !== 'object') return node;
  if (isFunctionWrapper(node)) return wrapped(node).parent?.parent ?? node;
  const call = callAround(node);
  const isShared =
    call && ((uses.get(call) ?? 0) > 1 || /^(?:push|unshift)$/.test(calleeName(call)));
  return call && !isShared ? call : node;
}

function describe(tool: Tool, anchor: Syntax, run: Run): Described {
  const { source } = run.workspace;
  const sighting = latest(tool);
  const format = formatOf(sighting);
  const { description } = sighting.parts();
  const given = givenName(tool);
  const gaps = new Set([...whyOf(given), ...whyOf(description)]);
  const inputSchema = inputSchemaOf(sighting, format, run, gaps);
  const notes: string[] = [];

  const label = tool.labels.findLast(({ isKey }) => isKey) ?? tool.labels[0];
  const written = leastOf(given);
  const name =
    typeof written === 'string' && written !== '' ? written : (label?.name ?? fallbackName(anchor));
  if (given === undefined && !label?.isKey) {
    notes.push(
      'It has no name of its own. The model sees the key that it is listed under, which may differ.',
    );
  }
  if (tool.condition) {
    notes.push(
      `It depends on ${tool.condition.excerpt}, and is counted as if it were always there. ` +
        'If it is seldom loaded, list it under "deferred" in footprint.json.',
    );
  }
  const text = leastOf(description);
  if (text !== undefined && text !== null && typeof text !== 'string') gaps.add(sighting.site);
  const unresolved = [
    ...new Set([
      ...[...gaps].map((gap) => named(gap, run)),
      ...hiddenChanges(tool),
      ...laterChanges(sighting, run).map(({ cause }) => cause),
    ]),
  ];
  if (unresolved.length === 0 && hasUnseenConverter(sighting, format, run)) {
    unresolved.push('the code that converts its schema, which may add "additionalProperties"');
  }
  const entry: ToolEntry = {
    kind: 'tool',
    name,
    file: source.file,
    range: source.range(anchor.start, anchor.end),
    nameRange: nameRange(name, anchor, source),
    load: 'always',
    definition: reused(source.file, {
      name,
      description: typeof text === 'string' ? withLf(text) : '',
      inputSchema,
    }),
    format,
    origin: 'source',
    notes,
    gaps: unresolved.slice(0, MAX_UNRESOLVED).map(lowerBound),
  };
  return { tool, entry, format };
}

function named(gap: Syntax, run: Run): string {
  return run.isEntry(gap) ? gap.excerpt : `${gap.excerpt} (${basename(gap.file.path)})`;
}

/** Code that we can't see into, and that may add to the definition. */
function hiddenChanges(tool: Tool): string[] {
  const [first, last] = [tool.sightings[0], latest(tool)];
  const changes: string[] = [];
  if (last.receiver && !sdkOf(last))
    changes.push(`${calleeName(last.receiver.node) || 'a wrapper'}(…), which may add to it`);
  if (last.holder?.origin && !sdkOf(last))
    changes.push(...last.holder.gaps.map((gap) => gap.excerpt));
  if (!last.receiver && last.holder && last.site !== first.site) {
    // A wrapper's flag is there for some other code to act on.
    for (const [key, slot] of last.holder.slots) {
      const isNew =
        slot === true &&
        !first.holder?.slots.has(key) &&
        /^(?!strict|enabled|defer|is|read)/.test(key);
      if (isNew) changes.push(`${key}, a flag that its wrapper sets for other code`);
    }
  }
  const isHalfTyped = ({ holder }: typeof last): boolean =>
    holder?.gaps.some((gap) => gap.type === 'ERROR') ?? false;
  if (tool.sightings.some(isHalfTyped)) changes.push('a syntax error in the definition');
  return changes;
}

/** The function that makes a tool, else its file. */
function fallbackName(anchor: Syntax): string {
  for (let node: Syntax | undefined = anchor; node; node = node.parent) {
    const name =
      /^(?:variable_declarator|\w+_declaration|method_definition)$/.test(node.type) &&
      node.field('name');
    if (name) return name.excerpt;
  }
  return basename(anchor.file.path).replace(/\.\w+$/, '');
}

function nameRange(name: string, anchor: Syntax, source: Source): Range {
  const { text, start } = anchor;
  const quoted = ["'", '"', '`']
    .map((quote) => text.indexOf(quote + name + quote))
    .filter((at) => at >= 0);
  if (quoted.length > 0)
    return source.range(start + Math.min(...quoted), start + Math.min(...quoted) + name.length + 2);
  const label = wrapped(anchor).parent?.children[0];
  if (label && label.end <= start && label.text.includes(name))
    return source.range(label.start, label.end);
  return source.range(start, start + Math.min(text.search(/[\r\n]|$/), 120));
}

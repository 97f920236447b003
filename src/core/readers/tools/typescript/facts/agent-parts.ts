import { lowerBound, mayDiffer } from '../../../../base/entries';
import type { Gap, JsonObject, ToolDefinition } from '../../../../base/entries';
import type { HandoffFact, OutputFact } from '../../../../tools/facts';
import type { FormatId } from '../../../../tools/formats';
import { toJson } from '../evaluate/json';
import { itemsOf } from '../evaluate/members';
import { Dict, isOptional, leastOf, originOf, whyOf } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import type { Findings } from '../find/findings';
import type { FoundSet } from '../find/set-table';
import { isJsonSchema } from '../find/shapes';
import { textOf } from '../find/tool-table';
import { objectOf } from '../manifests';
import { Schema } from '../schemas/zod';
import { calleeName } from '../syntax';
import type { Syntax } from '../syntax';
import { jsonSchemaOf } from './input-schema';
import { causeOf, gapsOf, siteOf } from './written';

const MAX_DEPTH = 4;

/** A model's id, from a string or from the call that makes its client, as in `openai('gpt-5')`. */
export function modelOf(value: Value, depth = 0): string | undefined {
  // A default that the environment may replace is the best that the code says.
  const text = textOf(value);
  if (text !== '') return text.replace(/^[\w-]+[/:](?=\D)/, '');
  if (depth >= MAX_DEPTH) return undefined;
  const inner =
    value instanceof Dict
      ? [value.own('model') ?? value.own('modelName')]
      : originOf(value)?.last?.args;
  return inner?.map((arg) => modelOf(arg, depth + 1)).find(Boolean);
}

/** The OpenAI Agents SDK's `handoffs`: agents, and what `handoff(agent, options)` makes. */
export function handoffsOf(
  set: FoundSet,
  anchor: Syntax,
  findings: Findings,
): { facts: HandoffFact[]; gaps: Gap[] } {
  const { collector, run } = findings;
  const [facts, gaps] = [[] as HandoffFact[], [] as Gap[]];
  const given = set.api.sdk === 'openai-agents' ? set.options.own('handoffs') : undefined;
  const written = set.options.written.get('handoffs');
  const list = written && run.isEntry(written) ? written : anchor;
  for (const item of given === undefined ? [] : itemsOf(given, list)) {
    const call = originOf(item)?.last;
    const [target, options] = call && calleeName(call.node) === 'handoff' ? call.args : [item];
    const agent = collector.sets.of(target)?.options;
    if (!agent) {
      gaps.push(lowerBound(`the handoff to ${causeOf(whyOf(target)[0] ?? list, run)}`));
      continue;
    }
    const unread = new Set<Syntax>();
    const read = (holder: Value, key: string): string | undefined => {
      const value = holder instanceof Dict ? holder.own(key) : undefined;
      for (const cause of whyOf(value)) unread.add(cause);
      return value === undefined ? undefined : textOf(value);
    };
    const input = options instanceof Dict ? options.own('inputType') : undefined;
    const overrides = Object.entries({
      name: read(options, 'toolNameOverride'),
      description: read(options, 'toolDescriptionOverride'),
      inputSchema: input === undefined ? undefined : schemaIn(input, 'openai-agents', list, unread),
    }).filter(([, value]) => value !== undefined);
    const isSwitched = options instanceof Dict && (options.own('isEnabled') ?? true) !== true;
    facts.push({
      agent: read(agent, 'name') ?? '',
      about: read(agent, 'handoffDescription'),
      overrides: Object.fromEntries(overrides) as Partial<ToolDefinition>,
      site: siteOf(call && target !== item && run.isEntry(call.node) ? call.node : list),
      gaps: [
        ...gapsOf(unread, run),
        ...(isOptional(item) || isSwitched
          ? [mayDiffer('the condition that this handoff has')]
          : []),
      ],
    });
  }
  return { facts, gaps };
}

/** The option that gives an output schema, unless it asks for plain text or any JSON. */
export function outputValueOf({
  api,
  options,
  node,
}: FoundSet): { node: Syntax; value: Value } | undefined {
  for (const [key = '', inner] of (api.outputs ?? []).map((path) => path.split('.'))) {
    const outer = options.own(key);
    const value =
      inner === undefined ? outer : outer instanceof Dict ? outer.own(inner) : undefined;
    const isPlain =
      typeof value === 'string' ||
      (value instanceof Dict && /^(?:text|json_object)$/.test(textOf(value.own('type')))) ||
      /^(?:text|json)$/.test(originOf(value)?.last?.callee.path.at(-1) ?? '');
    if (value != null && !isPlain) return { node: options.written.get(key) ?? node, value };
  }
  return undefined;
}

export function outputOf(set: FoundSet, anchor: Syntax, { run }: Findings): OutputFact | undefined {
  const output = outputValueOf(set);
  if (!output) return undefined;
  const { sdk } = set.api;
  // Helpers wrap a schema, as `Output.object({ schema })` and `zodTextFormat(schema, name)` do.
  const [given = output.value, second] = originOf(output.value)?.last?.args ?? [];
  const wrapper =
    given instanceof Dict && !isJsonSchema(given) ? (given.own('json_schema') ?? given) : undefined;
  const part = (key: string): Value => (wrapper instanceof Dict ? wrapper.own(key) : undefined);
  const schema = wrapper ? (part('schema') ?? part('element')) : given;
  const unread = new Set<Syntax>();
  const name = textOf(part('name') ?? set.options.own('schemaName') ?? second);
  const fallback = sdk === 'openai-agents' ? 'output' : undefined;
  return {
    schema: schemaIn(schema, sdk.startsWith('openai') ? 'openai-agents' : sdk, output.node, unread),
    name: name || fallback,
    description: textOf(part('description') ?? set.options.own('schemaDescription')) || undefined,
    site: siteOf(run.isEntry(output.node) ? output.node : anchor),
    gaps: [
      ...gapsOf(unread, run),
      ...(part('element') ? [lowerBound('the array that the SDK puts around the schema')] : []),
    ],
  };
}

function schemaIn(value: Value, format: FormatId, node: Syntax, unread: Set<Syntax>): JsonObject {
  const known = leastOf(value);
  if (value === undefined) unread.add(node);
  if (!(known instanceof Schema)) return objectOf(toJson(value, node, unread));
  for (const cause of whyOf(value)) unread.add(cause);
  return jsonSchemaOf(known, { format }, unread);
}

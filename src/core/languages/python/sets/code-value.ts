import type { CodeValue, OutputSchema } from '../../../sdks/code-value';
import { ABSENT_VALUES, pythonSdkWithId } from '../../../sdks/python/lookup';
import { adaptedOutput } from '../../../sdks/python/schemas';
import { invoke } from '../evaluate/functions';
import { partOf } from '../evaluate/origins';
import {
  creationOf,
  externalName,
  is,
  labelOf,
  lazy,
  plain,
  positional,
  reportedGaps,
  shortName,
} from '../evaluate/values';
import type { Expression, Gaps, Lazy, Value } from '../evaluate/values';
import { siteAt } from '../facts/written';
import { Draft } from '../schema/draft';
import { agentAt } from './agents';
import { finalOptions } from './options';
import type { SetCall } from './set-fact';

interface Around {
  /** The nearest code in the file being read that passes the value. */
  at: Expression;
  sdk: string;
}

/** A call's options, as later statements leave them. Unless they are wanted `whole`, only the name. */
export function optionsValue(set: SetCall, around: Around, whole = true): CodeValue<Lazy> {
  const args = finalOptions(set);
  args.named = new Map([...args.named].filter(([key]) => whole || key === 'name'));
  const options = codeValue(() => ({ kind: 'call', callee: null, args, label: '' }), around);
  options.gaps = reportedGaps(args.gaps);
  return options;
}

/** Undefined for what stands for no value. */
export function valueOf(
  given: Lazy | undefined,
  around: Around,
  isInRecord = false,
): CodeValue<Lazy> | undefined {
  const value = plain(given?.() ?? null);
  if (!given || value === null || ABSENT_VALUES.includes(shortName(value))) return undefined;
  const { at, sdk } = around;
  const node = given.written?.node.file === at.node.file ? given.written.node : at.node;
  return codeValue(given, { at: { node, scope: at.scope }, sdk }, isInRecord);
}

/**
 * An evaluated value, as the decoder sees it. `isInRecord` says that it lies in a request's own
 * wrapper, where only a class is converted to a schema.
 */
function codeValue(raw: Lazy, around: Around, isInRecord = false): CodeValue<Lazy> {
  const value = plain(raw());
  const { node, scope } = around.at;
  const call = is(value, 'call') ? value : undefined;
  const entries = is(value, 'dict') ? value.entries : undefined;
  const json = (): OutputSchema => {
    const draft = new Draft(scope);
    return { schema: draft.object(value), gaps: reportedGaps(draft.gaps) };
  };
  return {
    raw,
    kind: kindOf(value),
    label: labelOf(value),
    site: siteAt(node.parent?.type === 'keyword_argument' ? node.parent : node),
    scalar: is(value, 'text') ? value.text : typeof value === 'object' ? undefined : value,
    gaps: reportedGaps(gapsOf(value)),
    isUnordered: is(value, 'list') && value.isUnordered,
    // `Class[Type](...)`.
    callee: externalName(is(call?.callee, 'generic') ? call.callee : call) || undefined,
    items() {
      const list = raw.written?.node.type === 'list' ? raw.written : undefined;
      const items = is(value, 'list')
        ? value.items.map((item, at) => lazy(() => item, list && partOf(list, at)))
        : (call?.args.positional ?? []);
      return items.flatMap((item) => valueOf(item, around) ?? []);
    },
    keys: () => [...((entries ?? call?.args.named)?.keys() ?? [])],
    get(key) {
      const field = entries?.get(key);
      if (field === undefined) return valueOf(call?.args.named.get(key), around);
      const given = lazy(() => field, raw.written && partOf(raw.written, key));
      return valueOf(given, around, true);
    },
    result() {
      if (!is(value, 'function')) return undefined;
      const result = invoke(value, positional(), `${labelOf(value)}()`);
      return valueOf(() => result, around);
    },
    schemas() {
      if (entries) return undefined;
      return isInRecord && !is(value, 'class') ? [json()] : outputSchemas(value, around);
    },
    json,
    agent() {
      const created = creationOf(value);
      const agent = created && agentAt(created);
      return agent && optionsValue(agent, around);
    },
  };
}

function kindOf(value: Value): CodeValue['kind'] {
  if (typeof value !== 'object' || is(value, 'text')) return 'scalar';
  if (is(value, 'dict')) return 'record';
  return is(value, 'list') || is(value, 'call') || is(value, 'function') ? value.kind : 'other';
}

function gapsOf(value: Value): Gaps {
  if (typeof value !== 'object' || value === null) return [];
  return 'gaps' in value ? value.gaps : [labelOf(value)];
}

/** The schemas that an agent's answer may follow, as its SDK converts a type. */
function outputSchemas(given: Value, { sdk: id, at }: Around): OutputSchema[] {
  const { outputChoices, convertOutput = adaptedOutput } = pythonSdkWithId(id) ?? {};
  const whole = new Draft(at.scope);
  const choices = (outputChoices?.(given, whole) ?? [given]) as Value[];
  return choices.flatMap((choice) => {
    if (shortName(choice) === 'str') return [];
    const draft = new Draft(at.scope);
    const output = convertOutput(choice, draft, choices.length > 1);
    return { ...output, gaps: reportedGaps([...whole.gaps, ...draft.gaps]) };
  });
}

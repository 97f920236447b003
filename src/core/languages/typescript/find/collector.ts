import { sdkOfPackage } from '../../../sdks/lookup';
import { WRAPPER_KEYS } from '../../../tools/formats';
import { isServer, isToolMaker } from '../apis';
import { invoke, mayAlter } from '../evaluate/calls';
import type { Run } from '../evaluate/run';
import { Closure, Dict, leastOf, List, Unknown } from '../evaluate/values';
import type { Call, Origin, Value } from '../evaluate/values';
import { Schema } from '../schemas/zod';
import { argumentsOf, calleeName, unwrapped, wrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { latest, sdkOf } from './found-tool';
import type { FoundTool } from './found-tool';
import { labelledAs, saysOther, saysTool } from './labels';
import { isJsonSchema, isRawShape } from './schema-kinds';
import { sdkShape } from './sdk-shapes';
import { SetTable } from './set-table';
import type { FoundSet } from './set-table';
import { callShape, objectShape } from './shapes';
import { ToolTable } from './tool-table';

const KEEPS_AS_IS =
  /^(?:push|unshift|set|add|log|debug|info|warn|error|json|send|stringify|freeze|assign|keys|values|entries|resolve)$/;

/** The tools, servers and agents of a run that has ended. */
export interface Sightings {
  tools: FoundTool[];
  byValue: Map<Value, FoundTool>;
  sets: FoundSet[];
}

/** Watches one run, and gathers the tools, lists, servers and agents that it sees. */
export class Collector {
  readonly tools: ToolTable;
  readonly sets: SetTable;
  /** The entry file's array and object literals that hold something. */
  readonly literals = new Map<Syntax, Dict | List>();
  /** The values that were spread into others. */
  readonly spread = new Set<Value>();
  /** The entry file's calls of the global `agent`, which a workflow script has. */
  readonly agentCalls: Call[] = [];
  /** The SDK's tool that each object has spread into it. */
  private readonly bases = new Map<Dict, FoundTool>();

  constructor(readonly run: Run) {
    this.tools = new ToolTable(run);
    this.sets = new SetTable(run);
  }

  sightings(): Sightings | undefined {
    const [{ all: tools, byValue }, { all: sets }] = [this.tools, this.sets];
    return tools.length + sets.length > 0 ? { tools, byValue, sets } : undefined;
  }

  /** Takes in what another run saw, and leaves that as it is. */
  adopt({ tools, byValue, sets }: Sightings): void {
    const ours = new Map(tools.map((tool) => [tool, this.tools.adopt(tool)]));
    const copyOf = (tool: FoundTool): FoundTool => ours.get(tool) ?? tool;
    for (const [value, tool] of byValue)
      if (!this.tools.byValue.has(value)) this.tools.byValue.set(value, copyOf(tool));
    for (const set of sets) this.sets.adopt(set, copyOf);
    this.run.spend(tools.length >> 2);
  }

  /** An object or array literal, or an instance, is complete. */
  made(value: Dict | List): void {
    const { tools, run } = this;
    if (run.isEntry(value.node)) this.literals.set(value.node, value);
    if (value instanceof List) return;
    this.sets.made(value);
    const wrapperKey = WRAPPER_KEYS.find((key) => tools.byValue.has(value.slots.get(key) as Value));
    const inner = wrapperKey && tools.of(value.own(wrapperKey));
    if (inner) {
      tools.byValue.set(value, inner);
      latest(inner).wrapperKey = wrapperKey;
    }
    const shape = objectShape(value);
    if (!shape) return;
    const base = this.bases.get(value);
    const { receiver, parts } = base ? latest(base) : {};
    if (base && parts?.().description === shape.parts().description) tools.byValue.set(value, base);
    const tentative = shape.tentative && !receiver;
    tools.byValue.set(value, tools.record({ ...shape, site: value.node, receiver, tentative }));
  }

  /** A value went into a variable or under a key. */
  placed(value: Value, place: Syntax, name: string): void {
    if (typeof value === 'string' && !this.run.texts.has(value)) this.run.texts.set(value, place);
    if (typeof value !== 'object' || !this.run.isEntry(place)) return;
    const isVariable = place.type === 'variable_declarator';
    if (isVariable) this.sets.named(value, name);
    const list = leastOf(value);
    if (list instanceof List && !isVariable && this.tools.of(list.items[0]))
      for (const listed of this.tools.among(list.items)) listed.listKey = name;
    const tool = this.tools.of(value);
    if (!tool) return;
    const isKey = !isVariable && !/^(?:module\.)?exports\b/.test(place.excerpt);
    if (name !== 'exports') tool.labels.push({ name, isKey });
    if (isKey) this.tools.noteCondition(tool);
    if (tool.tentative && place.parent?.type === 'object' && labelledAs(place.parent, 4) === 'tool')
      tool.tentative = false;
  }

  /** A value is about to be spread into an object or a list. Gives what to spread in its place. */
  spreading(value: Value, into?: Dict): Value {
    this.spread.add(leastOf(value));
    const tool = into && this.tools.of(value);
    const occurrence = tool && latest(tool);
    if (!into || !tool || !occurrence?.holder || !sdkOf(occurrence)) return value;
    // An SDK's `tool(…)` gives back what it was given, as far as a request shows.
    this.bases.set(into, tool);
    return leastOf(value) === undefined ? occurrence.holder : value;
  }

  /** Wraps every call. `proceed` evaluates it. */
  calling(call: Call, callee: Value, proceed: () => Value): Value {
    const { run, tools } = this;
    if (this.sets.wrapsServer(call, callee)) return call.args[0];
    const before = run.definitions;
    const result = proceed();
    if (result instanceof Schema) return result;
    // A factory may put the definition off, as `(name, …) => () => ({ name, … })` does.
    if (run.definitions === before && isObjectThunk(result) && callShape(call))
      invoke(result, { ...call, args: [] });
    const known = leastOf(callee);
    const isOutside = known === undefined;
    // A function of the user's speaks for itself, if it builds a definition from its arguments.
    if (!isOutside && !(known instanceof Closure && run.definitions === before)) return result;
    const origin = callee instanceof Unknown ? callee.origin : undefined;
    const isAgent = isOutside && origin?.package === '' && origin.path.join() === 'agent';
    if (isAgent && run.isEntry(call.node)) this.agentCalls.push(call);
    const made = isOutside ? this.sets.calling(call, origin, result) : undefined;
    if (made) return made;

    const tool = this.toolOfCall(call, origin, result);
    if (!tool) {
      if (isOutside) this.noteUnseenChanges(call, origin);
      return result;
    }
    tools.noteCondition(tool);
    tools.noteHandlers(call.args);
    this.sets.register(tool, origin);
    if (typeof result === 'object' && result !== null && !tools.byValue.has(result))
      tools.byValue.set(result, tool);
    return result;
  }

  /** The tool that a call defines, or takes. */
  private toolOfCall(call: Call, origin: Origin | undefined, result: Value): FoundTool | undefined {
    const receiver = { node: call.node, origin };
    const isMaker = isToolMaker(origin);
    const shape = callShape(call, isMaker ? origin?.path.at(-1) : undefined);
    if (shape) return this.tools.record({ ...shape, call, receiver, site: call.node });
    const index = call.args.findIndex((arg) => this.tools.byValue.has(arg));
    const given = this.tools.byValue.get(call.args[index]);
    const special = (!given || given.tentative) && sdkShape(call, origin);
    if (special) return this.tools.record({ ...special, receiver });
    if (!given || !(isMaker || takesTool(call, index))) return undefined;
    if (result instanceof Unknown) latest(given).receiver ??= receiver;
    return given;
  }

  /** Marks what a call to code that we can't see into may change. */
  private noteUnseenChanges(call: Call, origin: Origin | undefined): void {
    const { node, args } = call;
    const name = calleeName(node);
    if (args.length === 0 || KEEPS_AS_IS.test(name) || /valid|assert|check/i.test(name)) return;
    const from = origin?.package ?? '';
    const isLibrary =
      from !== '' && !from.startsWith('node:') && !sdkOfPackage(from, 'typescript')?.id;
    if (isLibrary || from === '') this.sets.handOver(call);
    const items = args.flatMap((arg) => (arg instanceof List ? arg.items : [arg]));
    if (isLibrary && !isServer(origin))
      for (const tool of this.tools.among(items)) tool.handedTo.add(node);
    // A call that is given a schema, and whose result goes unused, is there to change it.
    if (wrapped(node).parent?.type !== 'expression_statement' || saysOther(name)) return;
    for (const arg of args)
      if (arg instanceof Dict && (isRawShape(arg) || isJsonSchema(arg))) mayAlter(call, arg);
  }
}

function takesTool({ node }: Call, index: number): boolean {
  const name = calleeName(node);
  const written = argumentsOf(node)[index];
  const isInline =
    written !== undefined && /^(?:object|call_expression)$/.test(unwrapped(written).type);
  return saysTool(name) || (isInline && !KEEPS_AS_IS.test(name));
}

/** `() => ({ … })`. */
function isObjectThunk(value: Value): boolean {
  if (!(value instanceof Closure)) return false;
  const [parameters, body] = [value.node.field('parameters'), value.node.field('body')];
  return parameters?.children.length === 0 && !!body && unwrapped(body).type === 'object';
}

import type { SearchTool } from '../../../../base/entries';
import { invoke } from '../evaluate/calls';
import { Run } from '../evaluate/run';
import type { Observer } from '../evaluate/run';
import { Scope } from '../evaluate/scope';
import { Closure, Dict, joinCauses, leastOf, Unknown } from '../evaluate/values';
import type { Call, Origin, Value } from '../evaluate/values';
import { Schema } from '../schemas/zod';
import { argumentsOf, calleeName, unwrapped, wrapped } from '../syntax';
import type { Syntax } from '../syntax';
import type { Workspace } from '../workspace';
import { labelledAs, saysOther, saysTool } from './labels';
import { searchToolOfCall, searchToolOfType } from './search-tools';
import type { SearchSighting } from './search-tools';
import { callShape, isJsonSchema, isRawShape, objectShape } from './shapes';
import type { Shape } from './shapes';

/** One place where a definition appears. A wrapper that copies it makes another. */
export interface Sighting extends Shape {
  /** The object literal, class or call. */
  site: Syntax;
  trail: Syntax[];
  /** The call, where the definition is its arguments. */
  call?: Call;
  /** The call that hands it to code that we can't see into. */
  receiver?: { node: Syntax; origin?: Origin };
}

export interface Tool {
  /** Oldest first. The last is nearest to what is sent. */
  sightings: [Sighting, ...Sighting[]];
  /** The variables and keys that it is kept under. */
  labels: { name: string; isKey: boolean }[];
  /** The array and object literals of this file that list it, but none that is spread into another. */
  containers: Set<Syntax>;
  condition?: Syntax;
  /** It needs a registration, or a place among tools, to count. */
  tentative: boolean;
  /** It was first seen in a branch that is not taken. */
  speculative: boolean;
}

export function latest(tool: Tool): Sighting {
  return tool.sightings.at(-1) ?? tool.sightings[0];
}

const KEEPS_AS_IS =
  /^(?:push|unshift|set|add|log|debug|info|warn|error|json|send|stringify|freeze|assign|keys|values|entries|resolve)$/;

/** Watches one evaluation, and gathers what it sees of each tool. */
export class Collector implements Observer {
  readonly tools: Tool[] = [];
  readonly run: Run;
  /** Every call out of the workspace that the entry file makes. */
  readonly outsideCalls: { call: Call; origin?: Origin }[] = [];
  /** The entry file's search tools. */
  readonly searchTools = new Map<Value, SearchSighting>();
  /** Functions that a tool runs when it is called. */
  readonly handlers = new Set<Syntax>();
  private readonly byValue = new Map<Value, Tool>();
  private readonly byText = new Map<string, Tool>();
  private seen = 0;

  constructor(workspace: Workspace, entry: Syntax) {
    this.run = new Run(workspace, entry, this);
  }

  made(dict: Dict): void {
    this.noteSearchTool(dict, dict.node, searchToolOfType(dict.slots.get('type')));
    // `{ type: 'function', function: tool }` stands for the tool in a list.
    const inner = this.byValue.get(dict.slots.has('function') ? dict.own('function') : undefined);
    if (inner) this.byValue.set(dict, inner);
    const shape = objectShape(dict, (value) => this.resolved(value));
    if (shape) this.byValue.set(dict, this.record(shape, dict.node));
  }

  placed(value: Value, place: Syntax, name?: string): void {
    if (!this.run.isEntry(place)) return;
    const list = place.type === 'spread_element' ? place.parent : undefined;
    this.searchTools.get(leastOf(value) ?? value)?.containers.add(list ?? place);
    const tool = this.byValue.get(value) ?? this.byValue.get(leastOf(value));
    if (!tool) return;
    if (list) tool.containers = new Set([list]);
    const isKey =
      place.type !== 'variable_declarator' && !/^(?:module\.)?exports\b/.test(place.excerpt);
    if (name !== undefined && name !== 'exports') tool.labels.push({ name, isKey });
    if (place.type === 'array' || place.type === 'object') tool.containers.add(place);
    if (isKey) tool.condition ??= this.condition();
    if (tool.tentative && place.type === 'object' && labelledAs(place, 4) === 'tool')
      tool.tentative = false;
  }

  calling(call: Call, callee: Value, proceed: () => Value): Value {
    const before = this.seen;
    const result = proceed();
    const known = leastOf(callee);
    const isOutside = known === undefined;
    if (result instanceof Schema) return result;
    // A factory may put the definition off, as `(name, …) => () => ({ name, … })` does.
    if (this.seen === before && isObjectThunk(result) && callShape(call))
      invoke(result, { ...call, args: [] });
    // A function of the user's speaks for itself, if it builds a definition from its arguments.
    if (!isOutside && !(known instanceof Closure && this.seen === before)) return result;
    const origin = callee instanceof Unknown ? callee.origin : undefined;
    if (isOutside && this.run.isEntry(call.node)) this.outsideCalls.push({ call, origin });
    this.noteSearchTool(result, call.node, origin && searchToolOfCall(origin));
    const receiver = { node: call.node, origin };
    const shape = callShape(call);
    const given = call.args.findIndex((arg) => this.byValue.has(arg));
    let tool: Tool | undefined;
    if (shape) tool = this.record({ ...shape, call, receiver }, call.node);
    else if (given >= 0 && this.takesTool(call, given)) {
      tool = this.byValue.get(call.args[given]);
      if (tool && result instanceof Unknown) latest(tool).receiver ??= receiver;
    }
    if (!tool) {
      if (isOutside) doubtSchemas(call);
      return result;
    }
    tool.condition ??= this.condition();
    for (const arg of call.args) if (arg instanceof Closure) this.handlers.add(arg.node);
    if (typeof result === 'object' && result !== null && !this.byValue.has(result))
      this.byValue.set(result, tool);
    return result;
  }

  private noteSearchTool(value: Value, node: Syntax, kind: SearchTool | undefined): void {
    if (kind && this.run.isEntry(node))
      this.searchTools.set(value, { kind, node, containers: new Set() });
  }

  private takesTool({ node }: Call, index: number): boolean {
    const name = calleeName(node);
    const written = argumentsOf(node)[index];
    const isInline =
      written !== undefined && /^(?:object|call_expression)$/.test(unwrapped(written).type);
    return saysTool(name) || (isInline && !KEEPS_AS_IS.test(name));
  }

  /** A description or schema may be given by a function. */
  private resolved(value: Value): Value {
    if (!(value instanceof Closure) || value.node.type.includes('class')) return value;
    const { node } = value;
    const args = node.field('parameter') ? [node] : (node.field('parameters')?.children ?? []);
    // Such a function is short. A handler that happens to be called `input` is not followed far.
    return invoke(value, {
      node,
      args: args.map((arg) => new Unknown([arg])),
      scope: new Scope(this.run),
    });
  }

  private condition(): Syntax | undefined {
    return this.run.conditions.findLast(Boolean);
  }

  private record(shape: Shape & Partial<Sighting>, site: Syntax): Tool {
    this.seen++;
    this.run.progress();
    const sighting: Sighting = { ...shape, site, trail: [...this.run.trail] };
    const { name, description } = shape.parts();
    const [title, text] = [leastOf(name), leastOf(description)].map((part) =>
      typeof part === 'string' ? part : '',
    );
    const earlier = this.earlier(sighting, title ?? '', text ?? '');
    // A branch that is not taken may show a new tool, but it doesn't change one that is known.
    if (earlier && this.run.speculating && !earlier.speculative) return earlier;
    const tool: Tool = earlier ?? {
      speculative: this.run.speculating,
      sightings: [sighting],
      labels: [],
      containers: new Set(),
      tentative: true,
    };
    if (earlier) earlier.sightings.push(sighting);
    else this.tools.push(tool);
    tool.tentative &&= shape.tentative === true;
    tool.condition ??= this.condition();
    if (title) this.byText.set(`name ${title}`, tool);
    if (text) this.byText.set(`text ${text}`, tool);
    for (const slot of shape.holder?.slots.values() ?? [])
      if (slot instanceof Closure) this.handlers.add(slot.node);
    return tool;
  }

  /** The tool that a sighting is a later form of. */
  private earlier({ site, holder }: Sighting, name: string, description: string): Tool | undefined {
    const nameOf = (tool: Tool): Value => leastOf(latest(tool).parts().name);
    const held = this.byValue.get(holder);
    const sameName = name ? this.byText.get(`name ${name}`) : undefined;
    if (held && (!nameOf(held) || nameOf(held) === name)) {
      // The object was made a moment ago, for this call. The call's name may be that of an older tool.
      if (!sameName || sameName === held || !this.continues(sameName, site, name, description))
        return held;
      held.tentative = true;
    }
    if (sameName && this.continues(sameName, site, name, description)) return sameName;
    const sameText = description ? this.byText.get(`text ${description}`) : undefined;
    if (!sameText || sameText.sightings.some((sighting) => sighting.site === site))
      return undefined;
    // Two tools may share a description, but a copy doesn't spell it out again.
    const isCopy = !writes(site, description.slice(0, 40));
    const before = nameOf(sameText);
    const renames =
      !name ||
      !before ||
      (typeof before === 'string' && name.includes(before) && !writes(site, name));
    return isCopy && renames ? sameText : undefined;
  }

  /** Two agents in one file may each have a tool of one name, with its own description. */
  private continues(tool: Tool, site: Syntax, name: string, description: string): boolean {
    const before = leastOf(latest(tool).parts().description);
    return typeof before !== 'string' || description.includes(before) || !writes(site, name);
  }
}

/** Whether a string literal that starts with this text is written in a node. */
export function writes(node: Syntax, text: string): boolean {
  const { text: written } = node;
  return ["'", '"', '`'].some((quote) => written.includes(quote + text));
}

/** `() => ({ … })`. */
function isObjectThunk(value: Value): boolean {
  if (!(value instanceof Closure)) return false;
  const [parameters, body] = [value.node.field('parameters'), value.node.field('body')];
  return parameters?.children.length === 0 && !!body && unwrapped(body).type === 'object';
}

/** A call that is given a schema, and whose result goes unused, is there to change it. */
function doubtSchemas({ node, args }: Call): void {
  if (wrapped(node).parent?.type !== 'expression_statement') return;
  const name = calleeName(node);
  if (KEEPS_AS_IS.test(name) || saysOther(name) || /valid|assert|check/i.test(name)) return;
  for (const arg of args) {
    if (arg instanceof Dict && (isRawShape(arg) || isJsonSchema(arg)))
      arg.gaps = joinCauses(arg.gaps, [node]);
  }
}

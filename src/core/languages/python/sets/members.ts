import { mayDiffer } from '../../../base/entries';
import { ensure } from '../../../base/maps';
import { ABSENT_VALUES } from '../../../sdks/python/lookup';
import type { PythonSdk } from '../../../sdks/python/lookup';
import { PYTHON_SERVER } from '../../../sdks/servers';
import type { ListFact, Member, ToolFact } from '../../../tools/facts';
import { WRAPPER_KEYS } from '../../../tools/formats';
import { isChoice } from '../../../tools/variants';
import { listObstacle } from '../edit/lists';
import { itemsOf } from '../evaluate/collections';
import { whereWritten } from '../evaluate/origins';
import { moduleScopeOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { causeOf, creationOf, is, labelOf, reportedGaps, shortName } from '../evaluate/values';
import type { Expression, FunctionValue, Lazy, Value, ValueGap } from '../evaluate/values';
import { toolFact } from '../facts/tools';
import type { Handle } from '../facts/written';
import { modelTool } from '../find/class-tools';
import { Finder, findTools } from '../find/finder';
import { functionTool } from '../find/function-tools';
import { literalTool } from '../find/literal-tools';
import type { PythonTool } from '../find/python-tool';
import { registrar } from '../find/registrars';
import { wholeDefinition } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { builtIn, groupedTools, isBuiltIn, loadedMember, unread } from './other-members';

/** Code that rewrites a tool, which it has taken back from its server. */
const REWRITES = /\b(?!self\b)\w{1,40}\.(?:description|parameters|inputSchema) \+?= [^\r\n]{0,60}/;

/** The tools of one file, and what the items of its lists stand for. */
export class Members {
  /** The list literals that a set holds, or that are already reported. */
  readonly held = new Set<PythonNode>();
  private readonly facts = new Map<PythonTool, ToolFact<Handle>>();
  private readonly madeHere = new Map<PythonNode, Member<Handle>>();
  private readonly lists = new Map<PythonNode, ListFact<Handle>>();

  constructor(readonly module: Scope) {
    const { text } = module.node.file;
    const change = PYTHON_SERVER.toolLookup.test(text) ? REWRITES.exec(text)?.[0] : undefined;
    const gaps = change ? [mayDiffer(`${change} rewrites registered tools`)] : [];
    for (const tool of findTools(module)) this.facts.set(tool, toolFact(tool, gaps));
  }

  get tools(): ToolFact<Handle>[] {
    return [...this.facts.values()].sort((a, b) => a.site.start - b.site.start);
  }

  /** Each server, agent or toolset that a tool of this file is registered on. */
  get owners(): Value[] {
    return [...this.facts.keys()].flatMap(({ owner }) => owner ?? []);
  }

  /** The tools that a module, by default this one, registers on what a call creates. */
  registeredOn({ node }: Expression, scope = this.module): Member<Handle>[] {
    const tools = toolsIn(scope).filter(({ owner }) => creationOf(owner)?.node === node);
    return tools.map((tool) => this.memberFor(tool));
  }

  /** `sdk` makes tools of the plain functions in the list. `around` is the call that takes it. */
  list(
    tools: Lazy | undefined,
    around: Expression,
    sdk?: PythonSdk,
    more: Member<Handle>[] = [],
  ): ListFact<Handle> {
    const at = tools?.written ?? around;
    const handle = tools?.written ? whereWritten(at) : around;
    this.held.add(handle.node);
    const members = [...this.itemsOf(tools?.() ?? null, at, sdk), ...more];
    // Requests that send one list share its fact, so that an edit changes it once.
    const known = this.lists.get(handle.node);
    const isSame = known?.members.every((it, index) => it === members[index]);
    if (isSame && known?.members.length === members.length) return known;
    const list = { handle, members, obstacleTo: listObstacle(handle) };
    this.lists.set(handle.node, list);
    return list;
  }

  itemsOf(tools: Value, at: Expression, sdk?: PythonSdk): Member<Handle>[] {
    if (tools === null || ABSENT_VALUES.includes(shortName(tools))) return [];
    const { items, gaps } = itemsOf(tools, at.scope);
    const changes = gaps.filter((gap) => typeof gap !== 'string');
    const members = items.flatMap((item) => {
      const found = at.scope.run.bounded(() => this.membersOf(item, at, sdk));
      const choices = is(item, 'dict') ? item.gaps.filter((gap) => isChoice(causeOf(gap))) : [];
      for (const member of found ?? []) this.doubt(member, [...changes, ...choices]);
      return found ?? unread(labelOf(item));
    });
    return [...members, ...gaps.map((gap) => unread(causeOf(gap)))];
  }

  /** Adds gaps to a tool of this file, or to the one that a member is a copy of. */
  private doubt(member: Member<Handle>, gaps: ValueGap[]): void {
    if (gaps.length === 0) return;
    const isCopy = member.kind === 'imported' && member.file === this.module.file;
    const tool = isCopy ? this.tools.find((it) => it.definition.name === member.name) : member;
    if (tool?.kind === 'tool') tool.gaps = reportedGaps([...tool.gaps, ...gaps]);
  }

  private membersOf(value: Value, at: Expression, sdk?: PythonSdk): Member<Handle>[] {
    if (is(value, 'function')) return [this.functionMember(value, at, sdk)];
    const convert = sdk?.convertClass;
    if (is(value, 'class') && sdk?.takes?.includes('models') && convert) {
      return [this.adopted(value.node, at, (anchor) => modelTool(sdk.id, convert, value, anchor))];
    }
    const inner =
      is(value, 'dict') && WRAPPER_KEYS.map((key) => value.entries.get(key)).find(Boolean);
    if (inner) return this.membersOf(inner, at, sdk);
    const grouped = groupedTools(value);
    if (grouped) return this.itemsOf(grouped, at, sdk);
    const created = creationOf(value);
    if (!created) return [loadedMember(value) ?? unread(labelOf(value))];
    const [made] = this.recognise(value, created);
    if (made) return [this.memberFor(asReported(made, created))];
    if (!isBuiltIn(value)) return [unread(created.node.label)];
    return [ensure(this.madeHere, created.node, () => builtIn(value, created))];
  }

  private recognise(value: Value, { node, scope }: Expression): PythonTool[] {
    if (is(value, 'dict')) return literalTool(node, scope, true);
    const finder = new Finder(moduleScopeOf(scope));
    const tools = finder.recognise(node, scope);
    if (tools.length > 0 || !is(value, 'instance')) return tools;
    return finder.recognise(value.of.node, value.of.scope.parent ?? scope);
  }

  /** A tool of this file, or what stands for one that another file reports. */
  private memberFor(tool: PythonTool): Member<Handle> {
    const own = this.facts.get(tool);
    if (own || !(tool.named || tool.standsAlone)) return own ?? unread(tool.anchor.label);
    const file = tool.anchor.file.path;
    return { kind: 'imported', file, name: tool.definition.name, fact: toolFact(tool) };
  }

  private functionMember(fn: FunctionValue, at: Expression, sdk?: PythonSdk): Member<Handle> {
    const isDecorated = fn.isTool === true || fn.gaps.length > 0;
    const tool =
      isDecorated && toolsIn(fn.scope).find(({ anchor }) => anchor === wholeDefinition(fn.node));
    if (tool) return this.memberFor(tool);
    if (!sdk || fn.isTool || fn.node.type === 'lambda') return unread(labelOf(fn));
    const blocked = 'It is a plain function, which takes no options. Make a tool of it first.';
    const maker = { ...registrar(sdk, ''), blocked };
    return this.adopted(fn.node, at, (anchor) => functionTool(maker, fn, anchor, anchor, at.scope));
  }

  /** Makes a tool of a listed function or class, once. One of another file has its lens in the list. */
  private adopted(
    definition: PythonNode,
    at: Expression,
    make: (anchor: PythonNode) => PythonTool,
  ): Member<Handle> {
    const known = this.madeHere.get(definition);
    if (known) return known;
    const { node: root } = this.module;
    const around = at.node.file === root.file ? at.node : (at.scope.caller?.node ?? root);
    const mention = (): PythonNode | undefined =>
      around.descendants().find(({ text }) => text === definition.child('name')?.text);
    const tool = make(definition.file === root.file ? definition : (mention() ?? around));
    const fact = toolFact(tool);
    this.facts.set(tool, fact);
    this.madeHere.set(definition, fact);
    return fact;
  }
}

function toolsIn({ file, run }: Scope): PythonTool[] {
  const module = run.ask('module', file);
  return module ? findTools(module) : [];
}

/** A tool is reported by the file that writes it, or by one that calls the helper that does. */
function asReported(made: PythonTool, created: Expression): PythonTool {
  const scopes = [made.scope];
  for (let at: Scope | undefined = created.scope; at; at = at.caller?.scope ?? at.parent)
    scopes.push(at);
  const isIt = ({ written, definition }: PythonTool): boolean =>
    written === made.written && (definition.name === made.definition.name || !made.named);
  return scopes.flatMap(toolsIn).find(isIt) ?? made;
}

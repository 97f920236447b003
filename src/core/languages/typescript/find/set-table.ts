import { BODY, keysOf } from '../../../sdks/body';
import { CUSTOM } from '../../../sdks/lookup';
import type { Api } from '../../../sdks/lookup';
import { SHORT_CODE } from '../../../sdks/servers';
import { isCatalogModule } from '../../../tools/catalog-module';
import { importedApi, isServer, methodApi, wrappedApi } from '../apis';
import { enter } from '../evaluate/calls';
import { spreadInto } from '../evaluate/members';
import type { Run } from '../evaluate/run';
import { Closure, Dict, leastOf, List, originOf, Unknown } from '../evaluate/values';
import type { Call, Origin, OutsideCall, Value } from '../evaluate/values';
import { calleeName } from '../syntax';
import type { Syntax } from '../syntax';
import type { FoundTool } from './found-tool';
import { saysTool } from './labels';

/** A server, an agent or a request, as the evaluator saw it. */
export interface FoundSet {
  api: Api;
  isServer: boolean;
  /** The call that creates it, or the object that is its body. */
  node: Syntax;
  /** The calls and table rows that led there, outermost first. */
  trail: Syntax[];
  /** All its arguments' keys in one object. */
  options: Dict;
  variable?: string;
  /** Only for a server. */
  call?: OutsideCall;
  /** The import that creates a server, unless a subclass does. */
  creator?: Origin;
  /** The conditions that held when it was created, and so say nothing about its members. */
  conditions: Set<Syntax | undefined>;
  /** A server's tools, each as it was registered. */
  registered: Set<FoundTool>;
  /** What its handler for the list of tools returns. */
  listed?: Value;
  /** The calls that led to setting that handler. */
  handlerTrail?: Syntax[];
  /** The code that decides which tools a server lists. */
  filters: Set<Syntax>;
  /** The calls that hand a server to code that we can't see into. */
  handedTo: Set<Syntax>;
  /** The call that gives a server its catalog, and that function's module. */
  catalog?: { call: Call; module: Syntax['file'] };
  /** The text of the module that shortens a server's schemas. */
  shortener?: string;
}

const BODY_KEYS = [BODY.models, BODY.conversations].flatMap(keysOf);
const ONLY_RUNS_IT =
  /wrap|instrument|track|monitor|connect|listen|transport|^(?:serve|start|run|close|stop)/i;

/** The servers, agents and requests of one evaluation. */
export class SetTable {
  readonly all: FoundSet[] = [];
  /** The servers whose handler for the list of tools has yet to run. */
  readonly waiting: FoundSet[] = [];
  /** The variables that hold a server. */
  readonly serverNames = new Set<string>();
  private readonly byCall = new Map<OutsideCall, FoundSet>();
  private readonly byResult = new Map<Value, FoundSet>();
  private readonly byOptions = new Map<Value, FoundSet>();

  constructor(private readonly run: Run) {}

  /** The set that a value is, or is a member of. */
  of(value: Value): FoundSet | undefined {
    return this.byOptions.get(leastOf(value)) ?? this.serverOf(originOf(value));
  }

  /** Gives the result of a call that creates a set, and undefined for any other. */
  calling(call: Call, callee: Origin | undefined, result: Value): Value {
    const origin = originOf(result);
    if (isServer(callee)) return void this.usingServer(call, callee);
    const server = this.serverOf(origin);
    if (server) server.creator = callee;
    if (server) return result;
    this.running(call);
    const self = this.byOptions.get(call.self);
    const cloned = self && self.api.call.copyMethod === calleeName(call.node) ? self : undefined;
    const api =
      cloned?.api ??
      (callee && (importedApi(callee) ?? wrappedApi(callee))) ??
      methodApi(call.node);
    if (!api) return undefined;
    const options = this.optionsOf(api, call, cloned ? [cloned.options, ...call.args] : call.args);
    const { kind, methods, models = ['model'] } = api.call;
    // Other clients have a `messages.create` too, but none that takes a model.
    if (methods && keysOf(models).every((key) => options.get(key) === undefined)) return undefined;
    const set = this.add(api, call.node, options);
    if (api.call.runMethods && result) this.byResult.set(result, set);
    if (kind === 'request' || methods) return result;
    // Code may go on to read and change an agent's options, as in `agent.handoffs.push(other)`.
    const lists = [...(api.call.tools ?? []), api.call.handoffs?.option ?? []].flat();
    for (const key of lists.filter((one) => !options.slots.has(one)))
      options.slots.set(key, new List(call.node, [], options.born));
    return Object.assign(options, { origin, gaps: [...options.gaps, call.node] });
  }

  /** Whether it is `withCatalog(server, names)` or `withShortSchemas(server)`, which give the server back. */
  wrapsServer(call: Call, callee: Value): boolean {
    const module = callee instanceof Closure ? callee.node.file : undefined;
    const server = call.args.length <= 2 && module ? this.of(call.args[0]) : undefined;
    if (!server || !module) return false;
    if (isCatalogModule(module.text)) server.catalog = { call, module };
    else if (module.text.includes(SHORT_CODE.mark)) server.shortener = module.text;
    else return false;
    return true;
  }

  made(dict: Dict): void {
    const { slots, node } = dict;
    const hasTools = slots.has('tools') || slots.has('functions');
    if (hasTools && node.type === 'object' && BODY_KEYS.some((key) => slots.has(key)))
      this.add({ sdk: CUSTOM, call: BODY }, node, dict);
    // An instance of the user's own server class.
    this.serverOf(dict.origin);
  }

  named(value: Value, variable: string): void {
    const set = this.of(value);
    if (set) set.variable ??= variable;
    if (set?.isServer) this.serverNames.add(variable);
  }

  register(tool: FoundTool, receiver: Origin | undefined): void {
    const server = this.serverOf(receiver);
    if (!server || server.registered.has(tool)) return;
    server.registered.add(tool);
    const condition = this.run.conditions.findLast((one) => one && !server.conditions.has(one));
    if (condition) server.filters.add(condition);
  }

  /** Code that is given a server may add tools to it. */
  handOver({ node, args }: Call): void {
    const name = calleeName(node);
    if (ONLY_RUNS_IT.test(name) && !saysTool(name)) return;
    for (const origin of args.map(originOf)) {
      const isWhole =
        origin?.last === origin?.first &&
        /^(?:\(\)|server|\w*Server)$/.test(origin?.path.at(-1) ?? '');
      if (isWhole) this.serverOf(origin)?.handedTo.add(node);
    }
  }

  /** An agent's conversation is the first that it is run with. */
  private running({ node, self, args }: Call): void {
    const set = this.byResult.get(self);
    if (set?.api.call.runMethods?.includes(calleeName(node)) && !set.options.slots.has('messages'))
      set.options.slots.set('messages', args[0]);
  }

  private usingServer({ node, args: [request, handler] }: Call, callee: Origin | undefined): void {
    const [server, method] = [this.serverOf(callee), calleeName(node)];
    if (!server) return;
    const { toolRemovers, listHandler } = server.api.call;
    if (toolRemovers?.includes(method)) server.filters.add(node);
    const name = typeof request === 'string' ? request : originOf(request)?.path.at(-1);
    if (method !== listHandler?.method || !listHandler.requests.includes(name ?? '')) return;
    server.listed = handler;
    this.waiting.push(server);
    server.handlerTrail = [...this.run.trail];
  }

  /** Handlers that list tools run last, as they do in a server. */
  runListHandlers(): void {
    const { run } = this;
    for (const server of this.waiting.splice(0)) {
      const handler = leastOf(server.listed);
      if (!(handler instanceof Closure)) continue;
      run.afresh(() => {
        run.trail = [...(server.handlerTrail ?? [])];
        server.listed = enter(handler, undefined);
      });
    }
  }

  /** Adds what another run has learnt of a set to this run's copy of it. */
  adopt(theirs: FoundSet, copyOf: (tool: FoundTool) => FoundTool): void {
    const { api, node, options, trail, conditions, creator, call } = theirs;
    const set =
      (call ? this.byCall.get(call) : this.byOptions.get(options)) ??
      Object.assign(this.add(api, node, options, call), { trail, conditions, creator });
    for (const tool of theirs.registered) set.registered.add(copyOf(tool));
    for (const filter of theirs.filters) set.filters.add(filter);
    for (const receiver of theirs.handedTo) set.handedTo.add(receiver);
    set.catalog ??= theirs.catalog;
    set.shortener ??= theirs.shortener;
    if (set.handlerTrail || !theirs.handlerTrail) return;
    Object.assign(set, { listed: theirs.listed, handlerTrail: theirs.handlerTrail });
    this.waiting.push(set);
  }

  private serverOf(origin: Origin | undefined): FoundSet | undefined {
    const call = origin?.first;
    const api = call && importedApi(call.callee);
    if (!call || api?.call.kind !== 'server') return undefined;
    return (
      this.byCall.get(call) ?? this.add(api, call.node, this.optionsOf(api, call, call.args), call)
    );
  }

  private optionsOf({ call: table }: Api, { node, self }: Call, args: Value[]): Dict {
    const { run } = this;
    const options = new Dict(node, run.conditions.length);
    const positional = table.parameters?.typescript ?? [];
    positional.forEach((name, at) => options.slots.set(name, args[at]));
    if (table.receiver) options.slots.set(table.receiver, self);
    // A later argument that is unknown holds transport settings more often than not.
    for (const arg of args.slice(positional.length))
      if (leastOf(arg) instanceof Dict || (arg === args[0] && arg instanceof Unknown))
        spreadInto(options, arg, node, run);
    for (const key of keysOf(table.nested).filter((one) => options.slots.has(one)))
      spreadInto(options, options.own(key), options.written.get(key) ?? node, run);
    return options;
  }

  private add(api: Api, node: Syntax, options: Dict, call?: OutsideCall): FoundSet {
    const set: FoundSet = {
      api,
      isServer: api.call.kind === 'server',
      node,
      options,
      call,
      trail: [...this.run.trail],
      conditions: new Set(this.run.conditions),
      registered: new Set(),
      filters: new Set(),
      handedTo: new Set(),
    };
    this.all.push(set);
    if (call) this.byCall.set(call, set);
    this.byOptions.set(options, set);
    return set;
  }
}

import { keysOf } from '../../../sdks/body';
import type { Part } from '../../../sdks/decode/decode';
import { APIS, importedApi, METHOD_NAMES, methodApi } from '../../../sdks/lookup';
import type { Call } from '../../../sdks/sdk';
import type { SetFact } from '../../../tools/facts';
import { optionsOf } from '../evaluate/attributes';
import { argumentsOf, joinArguments } from '../evaluate/calls';
import { evaluate } from '../evaluate/evaluate';
import { enter } from '../evaluate/functions';
import type { Scope } from '../evaluate/scope';
import { creationOf, is, lazy, shortName } from '../evaluate/values';
import type { Expression, Value } from '../evaluate/values';
import { siteAt } from '../facts/written';
import type { Handle } from '../facts/written';
import { originOf } from '../find/detect';
import { comesFromParameter, scopesAt } from '../find/scopes';
import { itemNamed } from '../syntax/items';
import { parametersOf } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { calleeName, callsNamed } from '../syntax/uses';
import type { Members } from './members';
import { setFact } from './set-fact';
import type { SetCall } from './set-fact';
import { sdkCallsIn } from './uses';

const MOST_VARIANTS = 50;
const COPY_METHODS = APIS.flatMap(({ call }) => call.copyMethod ?? []);

/** The agents and model requests that a file creates, and those of other files that it adds to. */
export function agentsIn(module: Scope, members: Members): SetFact<Handle>[] {
  const own = sdkCallsIn(module, [...COPY_METHODS, ...METHOD_NAMES]).flatMap((node) =>
    variantsOf(node, module, members),
  );
  const imported = new Map(
    members.owners.flatMap((owner) => {
      const created = creationOf(owner);
      const agent = created && created.scope.file !== module.file && agentAt(created);
      return agent ? [[created.node, agent] as const] : [];
    }),
  );
  return [...own, ...[...imported.values()].map((agent) => setFact(agent, members))];
}

/** One for each turn of a loop, and for each caller of a helper, that sends something else. */
function variantsOf(node: PythonNode, module: Scope, members: Members): SetFact<Handle>[] {
  let call: Call | undefined;
  const read = (scopes: Scope[], anchor: PythonNode): SetFact<Handle>[] =>
    scopes.slice(0, MOST_VARIANTS).flatMap((scope) => {
      module.run.startTool();
      const agent = agentAt({ node, scope });
      call ??= agent?.api.call;
      return agent ? [setFact({ ...agent, anchor }, members)] : [];
    });
  const alone = read(scopesAt(node, module), node);
  if (alone.length === 0) return [];
  const isOpen = alone.some((set) => !isWhole(set));
  const called = (isOpen ? callersOf(node, module) : []).flatMap((caller) =>
    read(scopesAt(node, caller), caller.caller?.node ?? node),
  );
  const isRequest = call?.kind === 'request';
  const showsUnread = !(isRequest || call?.methods) || passesOwnValues(node);
  const contentOf = (set: SetFact): string => JSON.stringify([isRequest || set.name, sentBy(set)]);
  const tellsMore = called.some((set) =>
    alone.every((other) => contentOf(set) !== contentOf(other)),
  );
  const distinct = new Map(
    (tellsMore ? called : alone)
      .filter((set) => sendsAnything(set) || (!isWhole(set) && showsUnread))
      .reverse()
      .map((set) => [contentOf(set), set]),
  );
  const keys = new Set<string>();
  return [...distinct.values()].reverse().map((set, index) => {
    const key = keys.has(set.key) ? `${set.key}@${index}` : set.key;
    keys.add(key);
    return distinct.size === 1
      ? { ...set, key: alone[0]?.key ?? key, site: siteAt(node) }
      : { ...set, key };
  });
}

function isWhole({ parts, tools, gaps }: SetFact): boolean {
  const isRead = parts.every((part) => part.role !== 'system' || part.gaps.length === 0);
  return isRead && gaps.length === 0 && tools.members.every(({ kind }) => kind !== 'unread');
}

/** A request in a class, or one that passes on its function's parameters, is some client's plumbing. */
function passesOwnValues(request: PythonNode): boolean {
  const inClass = [...request.ancestors()].some(({ type }) => type === 'class_definition');
  const given = ['system', 'instructions', 'tools'].flatMap(
    (key) => itemNamed(request, key)?.child('value') ?? [],
  );
  return !inClass && given.some((value) => !comesFromParameter(value));
}

function sendsAnything({ parts, tools }: SetFact): boolean {
  const isEmpty = ({ text, definition, role }: Part): boolean =>
    role === 'output' && definition
      ? Object.keys(definition.inputSchema).length === 0
      : role !== 'handoff' && /^\s*$|(^|\n)\{\}$/.test(text);
  return tools.members.some(({ kind }) => kind !== 'unread') || !parts.every(isEmpty);
}

function sentBy({ parts, tools, model }: SetFact): unknown {
  const members = tools.members.map((it) =>
    it.kind === 'tool' ? it.definition.name : it.kind === 'imported' ? it.name : it.kind,
  );
  const sent = parts.map(({ text, definition }) => definition ?? text).filter(Boolean);
  return [model, sent, members];
}

/** The scope of each call that this file makes of the function around a node, with values. */
function callersOf(node: PythonNode, module: Scope): Scope[] {
  const helper = [...node.ancestors()].find(({ type }) => type === 'function_definition');
  if (!helper) return [];
  const takesValues = parametersOf(helper).some(({ name }) => name !== 'self');
  const name = helper.child('name')?.text;
  return callsNamed([name], module.node)
    .filter((call) => !helper.contains(call))
    .flatMap((call) =>
      scopesAt(call, module).flatMap((scope) => {
        const callee = evaluate(call.child('function'), scope);
        if (!is(callee, 'function') || callee.node !== helper) return [];
        const knowsInstance = is(callee.self, 'instance') && callee.self.args !== undefined;
        return takesValues || knowsInstance ? [enter(callee, argumentsOf(call, scope))] : [];
      }),
    )
    .slice(0, MOST_VARIANTS);
}

/** What the code around a call first runs its result with. */
function conversationOf({ node, scope }: Expression, { runMethods = [] }: Call): Value {
  const runs = callsNamed(runMethods, scope.node).flatMap((run) => {
    const [at = scope] = scopesAt(run, scope);
    const isOwn = creationOf(evaluate(run.child('function')?.child('object'), at))?.node === node;
    return (isOwn && argumentsOf(run, at).positional[0]) || [];
  });
  return runs[0]?.() ?? evaluate(undefined, scope);
}

/** Undefined where the call creates no agent and sends no request. */
export function agentAt({ node, scope }: Expression): SetCall | undefined {
  const callee = node.child('function');
  const place = { node, scope, anchor: node };
  const receiver = (): Value => evaluate(callee?.child('object'), scope);
  const request = methodApi(callee?.text.slice(-80).replace(/\s+/g, '') ?? '');
  if (request) {
    const { call } = request;
    const options = argumentsOf(node, scope);
    if (call.receiver) options.named.set(call.receiver, lazy(receiver));
    if (call.runMethods)
      options.named.set(
        'messages',
        lazy(() => conversationOf({ node, scope }, call)),
      );
    // Other clients have such a method too, but none that takes these.
    const telling = [call.models ?? ['model'], call.tools].flatMap(keysOf);
    const isRequest = telling.some((key) => options.named.has(key));
    return isRequest ? { ...place, api: request, options } : undefined;
  }
  if (COPY_METHODS.includes(calleeName(node))) {
    const original = creationOf(receiver());
    const base = original && scope.run.bounded(() => agentAt(original));
    const options = base && joinArguments(base.options, argumentsOf(node, scope));
    return options && { ...place, api: base.api, options };
  }
  const called = evaluate(callee, scope);
  const isPartial = is(called, 'call') && shortName(called) === 'partial';
  const origin = originOf(isPartial ? called.args.positional[0]?.() : called, scope);
  const api = importedApi(origin, origin, 'python');
  if (!api || api.call.kind === 'server') return undefined;
  return { ...place, api, options: optionsOf(evaluate(node, scope)) };
}

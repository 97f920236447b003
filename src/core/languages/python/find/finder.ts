import { isUsualMaker } from '../../../sdks/python/lookup';
import { OWN_DECORATOR_PREFIX } from '../../../sdks/python/other';
import { largestOf, picksDefinition } from '../../../tools/variants';
import { argumentsOf, joinArguments } from '../evaluate/calls';
import { evaluate } from '../evaluate/evaluate';
import { definedValue, enter } from '../evaluate/functions';
import { moduleScopeOf, oncePerReading, slotOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { creationOf, is, isSymbolic, positional } from '../evaluate/values';
import type { Arguments, FunctionValue, Value } from '../evaluate/values';
import { itemsIn } from '../syntax/items';
import { decoratorsOf, lastName, opensScope, wholeDefinition } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { targetOf } from '../syntax/uses';
import { agentTool } from './agent-tools';
import { candidatesIn } from './candidates';
import { classTool } from './class-tools';
import { functionTool, registeredByCall } from './function-tools';
import { literalTool, looksLikeDefinition } from './literal-tools';
import { madeBy } from './python-tool';
import type { PythonTool } from './python-tool';
import { effectOf, registrar, registrarOf } from './registrars';
import type { Registrar } from './registrars';
import { comesFromParameter, isConditional, scopesAt } from './scopes';

/** The tools that a module defines, in source order. */
export const findTools = oncePerReading((module: Scope): PythonTool[] => {
  const finder = new Finder(module);
  const all = candidatesIn(module).flatMap((site) => finder.toolsOf(site));
  const expanded = new Set(all.flatMap(({ expands = [] }) => expands));
  const byName = new Map<string, PythonTool>();
  for (const tool of all) {
    if (!tool.named && (!tool.standsAlone || expanded.has(tool.written))) continue;
    const { name } = tool.definition;
    // Of the variants of one tool, the largest is the worst case.
    const key = `${holderOf(tool)} ${name}`;
    const other = byName.get(key);
    const { largest = tool, differ } = largestOf(other ? [other, tool] : []);
    const gaps = [...largest.gaps, picksDefinition(`the code that defines ${name}`)];
    const kept = differ && tool.named ? { ...largest, gaps } : largest;
    const isTwice = other && other.written !== tool.written;
    const blocked = isTwice && `${name} is defined twice here. Edit each by hand.`;
    byName.set(key, blocked ? { ...kept, blocked } : kept);
  }
  return [...byName.values()].sort((a, b) => a.anchor.start - b.anchor.start);
});

/** Namesakes are different tools where different servers, lists or variables hold them. */
function holderOf(tool: PythonTool): string | number | undefined {
  if (tool.owner) return creationOf(tool.owner)?.node.start;
  const made = tool.anchor.contains(madeBy(tool)) ? tool.anchor : madeBy(tool);
  if (tool.conditional) return undefined;
  return made.parent?.type === 'list' ? made.start : targetOf(made)?.text;
}

export class Finder {
  constructor(private readonly module: Scope) {}

  toolsOf(site: PythonNode): PythonTool[] {
    const { run } = this.module;
    run.startTool();
    if (run.exhausted) return [];
    return run.remember(slotOf(this.module, site, 'tools'), () => this.findAt(site)) ?? [];
  }

  private findAt(site: PythonNode): PythonTool[] {
    const tools = this.withDefaults(site, this.under(site, this.module));
    const conditional = tools.length > 0 && isConditional(site);
    const shared = tools.length > 1 && 'One statement registers several tools. Give it its own.';
    return tools.map((tool) => ({
      ...tool,
      conditional: conditional || tool.conditional,
      blocked: tool.blocked ?? (shared || undefined),
    }));
  }

  /** A tool that depends on its function's parameters is shown as their defaults make it. */
  private withDefaults(site: PythonNode, tools: PythonTool[]): PythonTool[] {
    const isOpen = (tool: PythonTool): boolean =>
      tool.gaps.length > 0 && (tool.named || tool.standsAlone);
    if (!tools.some(isOpen) || ![...site.ancestors()].some(opensScope)) return tools;
    const assumed = this.under(site, this.module, true);
    return tools.map((tool, index) => {
      const other = assumed.length === tools.length ? assumed[index] : undefined;
      if (!other?.named || !isOpen(tool)) return tool;
      return { ...tool, definition: other.definition, expands: other.expands };
    });
  }

  /** What a site gives in each turn of the loops between `outer` and it. */
  under(site: PythonNode, outer: Scope, withDefaults = false): PythonTool[] {
    const { run, file } = this.module;
    const find = (): PythonTool[] =>
      scopesAt(site, outer, withDefaults).flatMap((scope) => {
        if (outer === this.module && !withDefaults) run.startTool();
        return run.bounded(() => this.recognise(site, scope)) ?? [];
      });
    const slot = slotOf(outer, site, `${withDefaults} ${run.needsOnlyNames} ${file}`);
    return run.remember(slot, find) ?? [];
  }

  recognise(site: PythonNode, scope: Scope): PythonTool[] {
    if (site.type === 'dictionary') return literalTool(site, scope);
    if (site.type === 'class_definition') return classTool(site, scope);
    if (site.type === 'decorator') return this.decorated(site, scope);
    const callee = evaluate(site.child('function'), scope);
    const agent = agentTool(site, callee, scope);
    if (agent) return [agent];
    const maker = registrarOf(callee, scope);
    const tools = maker
      ? registeredByCall(site, maker, scope)
      : is(callee, 'function')
        ? this.through(callee, argumentsOf(site, scope), site)
        : [];
    return tools.length === 0 && looksLikeDefinition(site) ? literalTool(site, scope) : tools;
  }

  private decorated(site: PythonNode, scope: Scope): PythonTool[] {
    const [[written], definition] = [site.children, site.parent?.child('definition')];
    if (!written || !definition) return [];
    const below = decoratorsOf(definition).filter(({ start }) => start > written.start);
    const fn = (): Value => definedValue(definition, scope, below);
    const isCall = written.type === 'call';
    const head = evaluate(isCall ? written.child('function') : written, scope);
    const direct = registrarOf(head, scope);
    const optionsOf = (): Arguments => (isCall ? argumentsOf(written, scope) : positional());
    const toolBy = (maker: Registrar, options = maker.options): PythonTool =>
      functionTool({ ...maker, options }, fn(), written, definition, scope);
    if (direct) {
      const build = (): PythonTool =>
        toolBy(direct, isCall ? joinArguments(direct.options, optionsOf()) : direct.options);
      // An edit to a server's own arguments makes another server, and seldom other tools.
      const effect = effectOf(direct);
      const slot = slotOf(scope, site, `made ${scope.run.needsOnlyNames}`);
      const tool = (effect && scope.run.remember(slot, build, effect)) || build();
      return [{ ...tool, owner: direct.owner }];
    }
    const [value, options] = [evaluate(written, scope), optionsOf()];
    const maker = registrarOf(value, scope);
    if (maker) {
      const tool = toolBy(maker);
      return [{ ...tool, blocked: tool.blocked ?? throughHelper(lastName(written)) }];
    }
    const tools = is(value, 'function') ? this.through(value, positional(fn()), definition) : [];
    if (tools.length > 0) return tools;
    const name = lastName(written);
    if (isCall && looksLikeDefinition(written)) {
      const anchor = wholeDefinition(definition);
      return literalTool(written, scope).map((tool) => ({ ...tool, anchor }));
    }
    const isNamedSo = isUsualMaker(name.replace(OWN_DECORATOR_PREFIX, ''));
    if (!isNamedSo && !(/tool$/i.test(name) && options.named.has('description'))) return [];
    return [toolBy(registrar(undefined, `@${name}`), options)];
  }

  /** The tools that a helper defines from its arguments, placed at its caller. */
  private through(helper: FunctionValue, args: Arguments, caller: PythonNode): PythonTool[] {
    // A helper that keeps calling itself with what is unknown would tell nothing more.
    const calls = [caller, args.written?.scope.caller?.node];
    const recurs = calls.every(
      (call) => call?.file === helper.node.file && helper.node.contains(call),
    );
    const given = [...args.positional, ...args.named.values()];
    if (recurs && given.some((value) => isSymbolic(value()))) return [];
    const module = moduleScopeOf(helper.scope);
    const scope = enter(helper, args);
    const isHere = module.file === this.module.file;
    const sites = candidatesIn(scope);
    // No caller further out could supply what is unknown here.
    const isLastCaller = caller.type === 'call' && !itemsIn(caller).some(comesFromParameter);
    return sites.flatMap((site) => {
      // What the helper's own file shows is not shown again here.
      if (!isHere && isNamedAlone(site, module)) return [];
      const open = this.under(site, module).filter((tool) => !tool.named);
      if (!open.some((tool) => isHere || !tool.standsAlone)) return [];
      const isShownThere = open.some((tool) => tool.standsAlone);
      const tools = this.under(site, scope).filter(({ named }) => named || !isShownThere);
      const expands = tools.some(({ named }) => named) ? open.map(({ written }) => written) : [];
      return tools.map((tool) => ({
        ...tool,
        expands: [...(tool.expands ?? []), ...expands],
        anchor: wholeDefinition(caller),
        nameNode: caller.child('name') ?? caller,
        conditional: tool.conditional || isConditional(site, helper.node),
        standsAlone: tool.standsAlone || (!!tool.owner && isLastCaller),
        blocked: throughHelper(helper.node.child('name')?.text ?? 'a helper'),
      }));
    });
  }
}

/** Spares building the schemas of tools that another file reports. */
function isNamedAlone(site: PythonNode, module: Scope): boolean {
  if (module.run.needsOnlyNames) return false;
  const tools = module.run.withOnlyNames(() => new Finder(module).under(site, module));
  return tools.every(({ named }) => named);
}

function throughHelper(name: string): string {
  return `It is defined through ${name}, which other tools may share. Pass the option by hand.`;
}

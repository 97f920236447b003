import { argumentsOf, joinArguments } from '../evaluate/calls';
import { evaluate } from '../evaluate/evaluate';
import { definedValue, enter, TOOL_DECORATOR } from '../evaluate/functions';
import { moduleScopeOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { is, positional } from '../evaluate/values';
import type { Arguments, FunctionValue, Value } from '../evaluate/values';
import { decoratorsOf, lastName, opensScope, wholeDefinition } from '../syntax/node';
import type { Node } from '../syntax/node';
import { classTool, looksLikeToolClass } from './class-tools';
import type { Found } from './found';
import { functionTool, registeredByCall } from './function-tools';
import { literalTool, looksLikeDefinition } from './literal-tools';
import { isConditional, scopesAt } from './places';
import { registrar, registrarOf } from './registrars';

// A site is a decorator, call, dict or class that may define a tool.

const MAY_REGISTER = /tool|^_?register|^from_(function|defaults)$/i;
const sitesByRoot = new WeakMap<Node, Node[]>();

/** The tools that a module defines, in source order and one to a name. */
export function findTools(module: Scope): Found[] {
  const finder = new Finder(module);
  const all = sitesIn(module.node).flatMap((site) => finder.toolsOf(site));
  const byName = new Map<string, Found>();
  const size = ({ definition }: Found): number => JSON.stringify(definition).length;
  for (const tool of all.filter((each) => finder.isShown(each))) {
    // Of the variants of one tool, the largest is the worst case.
    const other = byName.get(tool.definition.name);
    const blocked = other && `${tool.definition.name} is defined twice here. Edit each by hand.`;
    const kept = other && size(other) >= size(tool) ? other : tool;
    const isTwice = other && other.written !== tool.written;
    byName.set(tool.definition.name, isTwice ? { ...kept, blocked } : kept);
  }
  return [...byName.values()].sort((a, b) => a.anchor.start - b.anchor.start);
}

function sitesIn(root: Node): Node[] {
  const sites = sitesByRoot.get(root) ?? selectSites(root);
  sitesByRoot.set(root, sites);
  return sites;
}

function selectSites(root: Node): Node[] {
  const nodes = root.descendants();
  const direct = new Set(nodes.filter(isSite));
  // Whatever its name, a function of this file that holds a site may be a helper.
  const holders = new Set([...direct].flatMap((site) => [...site.ancestors()]));
  const helpers = new Set(
    [...holders].filter(opensScope).map((holder) => holder.child('name')?.text),
  );
  const callsHelper = (node: Node): boolean => isCallSite(node) && helpers.has(calleeName(node));
  return nodes.filter((node) => direct.has(node) || callsHelper(node));
}

function isSite(node: Node): boolean {
  if (node.type === 'dictionary') return looksLikeDefinition(node);
  if (node.type === 'class_definition') return looksLikeToolClass(node);
  if (node.type === 'decorator') {
    const decorates = node.parent?.child('definition')?.type === 'function_definition';
    return decorates && !/^@(\w*method|property|(functools\.)?wraps)\b/.test(node.text);
  }
  return isCallSite(node) && (MAY_REGISTER.test(calleeName(node)) || looksLikeDefinition(node));
}

/** The first call of `a(...)(...)`, like that of a decorator, belongs to the site around it. */
function isCallSite({ type, role, parent }: Node): boolean {
  return type === 'call' && role !== 'function' && parent?.type !== 'decorator';
}

function calleeName(call: Node): string {
  return lastName(call.child('function'));
}

class Finder {
  /** What each site gives on its own, with the parameters around it unknown. */
  private readonly alone = new Map<Node, Found[]>();
  /** The parts of helpers that were read through their callers. */
  private readonly expanded = new Set<Node>();

  private readonly assuming: Scope;

  constructor(private readonly module: Scope) {
    this.assuming = { ...module, assumesDefaults: true };
  }

  toolsOf(site: Node): Found[] {
    const { run } = this.module;
    run.startTool();
    const tools = run.exhausted ? [] : this.withDefaults(site, this.onItsOwn(site, this.module));
    const conditional = tools.length > 0 && isConditional(site);
    const shared = tools.length > 1 && 'One statement registers several tools. Give it its own.';
    return tools.map((tool) => ({
      ...tool,
      conditional: conditional || tool.conditional,
      blocked: tool.blocked ?? (shared || undefined),
    }));
  }

  isShown(tool: Found): boolean {
    return tool.named || (tool.standsAlone && !this.expanded.has(tool.written));
  }

  /** A tool that depends on its function's parameters is shown as their defaults make it. */
  private withDefaults(site: Node, tools: Found[]): Found[] {
    const isOpen = (tool: Found): boolean =>
      tool.gaps.length > 0 && (tool.named || tool.standsAlone);
    if (!tools.some(isOpen)) return tools;
    const assumed = this.under(site, this.assuming);
    return tools.map((tool, index) => {
      const other = assumed.length === tools.length ? assumed[index] : undefined;
      return other?.named && isOpen(tool) ? { ...tool, definition: other.definition } : tool;
    });
  }

  private onItsOwn(site: Node, module: Scope): Found[] {
    if (!this.alone.has(site)) {
      this.alone.set(site, []);
      this.alone.set(site, this.under(site, module));
    }
    return this.alone.get(site) ?? [];
  }

  private under(site: Node, outer: Scope): Found[] {
    return scopesAt(site, outer).flatMap((scope) => {
      if (outer === this.module) scope.run.startTool();
      return scope.run.bounded(() => this.recognise(site, scope)) ?? [];
    });
  }

  private recognise(site: Node, scope: Scope): Found[] {
    if (site.type === 'dictionary') return literalTool(site, scope);
    if (site.type === 'class_definition') return classTool(site, scope);
    if (site.type === 'decorator') return this.decorated(site, scope);
    const callee = evaluate(site.child('function'), scope);
    const maker = registrarOf(callee, scope);
    const tools = maker
      ? registeredByCall(site, maker, scope)
      : is(callee, 'function')
        ? this.through(callee, argumentsOf(site, scope), site)
        : [];
    return tools.length === 0 && looksLikeDefinition(site) ? literalTool(site, scope) : tools;
  }

  private decorated(site: Node, scope: Scope): Found[] {
    const [[written], definition] = [site.children, site.parent?.child('definition')];
    if (!written || !definition) return [];
    const below = decoratorsOf(definition).filter(({ start }) => start > written.start);
    const fn = (): Value => definedValue(definition, scope, below);
    const isCall = written.type === 'call';
    const head = evaluate(isCall ? written.child('function') : written, scope);
    const direct = registrarOf(head, scope);
    const value = direct && isCall ? undefined : evaluate(written, scope);
    const options = isCall ? argumentsOf(written, scope) : positional();
    const maker =
      direct && isCall
        ? { ...direct, options: joinArguments(direct.options, options) }
        : registrarOf(value ?? null, scope);
    if (maker) {
      const blocked = direct ? undefined : throughHelper(lastName(written));
      const tool = functionTool(maker, fn(), written, definition, scope);
      return [{ ...tool, blocked: tool.blocked ?? blocked }];
    }
    const tools = is(value, 'function') ? this.through(value, positional(fn()), definition) : [];
    if (tools.length > 0) return tools;
    const name = lastName(written);
    if (isCall && looksLikeDefinition(written)) {
      const anchor = wholeDefinition(definition);
      return literalTool(written, scope).map((tool) => ({ ...tool, anchor }));
    }
    const isNamedSo = TOOL_DECORATOR.test(name.replace(/^(register|mcp|agent|llm)_/, ''));
    if (!isNamedSo && !(/tool$/i.test(name) && options.named.has('description'))) return [];
    const homeMade = { ...registrar(undefined, `@${name}`), options };
    return [functionTool(homeMade, fn(), written, definition, scope)];
  }

  /** The tools that a helper defines from its arguments, placed at its caller. */
  private through(helper: FunctionValue, args: Arguments, place: Node): Found[] {
    const module = moduleScopeOf(helper.scope);
    const scope = enter(helper, args);
    const isHere = module.file === this.module.file;
    const sites = sitesIn(helper.node);
    return sites.flatMap((site) => {
      // What the helper's own file shows is not shown again here.
      const open = this.onItsOwn(site, module).filter((tool) => !tool.named);
      if (!open.some((tool) => isHere || !tool.standsAlone)) return [];
      const isShownThere = open.some((tool) => tool.standsAlone);
      const tools = this.under(site, scope).filter(({ named }) => named || !isShownThere);
      if (tools.some(({ named }) => named))
        for (const tool of open) this.expanded.add(tool.written);
      return tools.map((tool) => ({
        ...tool,
        anchor: wholeDefinition(place),
        nameNode: place.child('name') ?? place,
        conditional: tool.conditional || isConditional(site, helper.node),
        blocked: throughHelper(helper.node.child('name')?.text ?? 'a helper'),
      }));
    });
  }
}

function throughHelper(name: string): string {
  return `It is defined through ${name}, which other tools may share. Pass the switch by hand.`;
}

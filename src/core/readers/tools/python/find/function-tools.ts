import { argumentsOf, joinArguments } from '../evaluate/calls';
import { nameOf } from '../evaluate/functions';
import type { Scope } from '../evaluate/scope';
import { argument, is, isSymbolic, labelOf } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import { Draft } from '../schema/draft';
import { FASTMCP, MCP } from '../sdks/mcp';
import { OPENAI_AGENTS } from '../sdks/openai-agents';
import type { Emitted, Sdk } from '../sdks/sdk';
import { wholeDefinition } from '../syntax/node';
import type { Node } from '../syntax/node';
import { itemNamed, itemsIn, nameFrom } from './found';
import type { Found } from './found';
import { comesFromParameter } from './places';
import { registrarOf } from './registrars';
import type { Registrar } from './registrars';

/** The package and the version from which each SDK takes its switch. */
const SWITCHES = new Map<Sdk, [Found['spelling'], name: string, version: string]>([
  [MCP, ['meta', 'mcp', '1.19']],
  [FASTMCP, ['meta', 'fastmcp', '2.11']],
  [OPENAI_AGENTS, ['agents', 'openai-agents', '0.11']],
]);
const FUNCTION_KEYWORDS = ['fn', 'func', 'name_or_fn', 'function', 'coroutine'];

/** `mcp.tool(...)(fn)`, `mcp.add_tool(fn, ...)`, `function_tool(fn)` and their kin. */
export function registeredByCall(site: Node, callee: Registrar, scope: Scope): Found[] {
  const args = argumentsOf(site, scope);
  const keyword = FUNCTION_KEYWORDS.find((name) => args.named.has(name)) ?? '';
  const fn = argument(args, keyword, 0);
  const rest = { ...args, positional: args.positional.slice(keyword ? 0 : 1) };
  const registrar = { ...callee, options: joinArguments(callee.options, rest) };
  const inner = site.child('function');
  const written = inner?.type === 'call' ? inner : site;
  const statement = site.parent?.type === 'expression_statement' ? site.parent : site;

  if (is(fn, 'function')) {
    const renamed = argument(registrar.options, ...registrar.sdk.nameOption);
    if (fn.isTool && (!renamed || renamed === nameOf(fn))) return [];
    const isHere = fn.scope.file === scope.file && fn.node.type !== 'lambda' && !fn.isTool;
    return [functionTool(registrar, fn, written, isHere ? fn.node : statement, scope)];
  }
  // A tool object that is only handed to its server is read where it is made.
  const isMade = is(fn, 'call') && (registrarOf(fn, scope) ?? fn.args.named.has('name'));
  const isRestated = is(fn, 'attribute') && FUNCTION_KEYWORDS.includes(fn.name);
  if (!isSymbolic(fn) || isMade || isRestated || !registrar.certain) return [];
  const tool = functionTool(registrar, fn, written, statement, scope);
  const expression = itemNamed(site, keyword)?.child('value') ?? itemsIn(site)[0];
  const isApplied = written !== site || statement !== site;
  return [{ ...tool, standsAlone: isApplied && !comesFromParameter(expression) }];
}

/** `place` is the function's definition, or the call where that is in another file. */
export function functionTool(
  { sdk, options, gaps, prefix, blocked }: Registrar,
  fn: Value,
  written: Node,
  place: Node,
  scope: Scope,
): Found {
  const draft = new Draft(scope.run);
  draft.miss([...gaps, ...options.gaps, ...(is(fn, 'function') ? fn.gaps : [labelOf(fn)])]);
  const given = argument(options, ...sdk.nameOption);
  const { name, named } = nameFrom(given || (is(fn, 'function') ? nameOf(fn) : fn), draft);
  const { notes = [], ...parts }: Emitted = is(fn, 'function')
    ? sdk.emit({ fn, options, draft })
    : { description: draft.text(argument(options, 'description')), inputSchema: {} };
  const [spelling, library = '', version = ''] = SWITCHES.get(sdk) ?? [];
  const mounted = draft.text(prefix);
  const isTooOld = spelling && !scope.run.environment.has(library, version);
  return {
    definition: { name: mounted ? `${mounted}_${name}` : name, ...parts },
    format: sdk.format,
    gaps: [...draft.gaps],
    notes,
    anchor: wholeDefinition(place),
    nameNode: place.child('name') ?? itemNamed(written, 'name')?.child('value') ?? place,
    written,
    scope,
    options,
    spelling,
    blocked: isTooOld ? `Its switch came with ${library} ${version}. Upgrade it first.` : blocked,
    named,
    standsAlone: is(fn, 'function') && !isSymbolic(nameOf(fn)) && parts.description !== '',
  };
}

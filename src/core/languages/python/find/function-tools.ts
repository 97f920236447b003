import type { Conversion } from '../../../sdks/python/rules';
import { argumentsOf, joinArguments } from '../evaluate/calls';
import { nameOf } from '../evaluate/functions';
import type { Scope } from '../evaluate/scope';
import { argument, is, isSymbolic, labelOf } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import { Draft } from '../schema/draft';
import { itemNamed, itemsIn } from '../syntax/items';
import { wholeDefinition } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { converted, nameFrom } from './python-tool';
import type { PythonTool } from './python-tool';
import { isKnown, registrarOf } from './registrars';
import type { Registrar } from './registrars';
import { comesFromParameter, isInLoop } from './scopes';

const FUNCTION_KEYWORDS = ['fn', 'func', 'name_or_fn', 'function', 'coroutine'];

/** A maker that is called with a function: `maker(fn, ...)` or `maker(...)(fn)`. */
export function registeredByCall(site: PythonNode, callee: Registrar, scope: Scope): PythonTool[] {
  const args = argumentsOf(site, scope);
  const keyword = FUNCTION_KEYWORDS.find((name) => args.named.has(name)) ?? '';
  const fn = argument(args, keyword, 0);
  const rest = { ...args, positional: args.positional.slice(keyword ? 0 : 1) };
  const registrar = { ...callee, options: joinArguments(callee.options, rest) };
  const inner = site.child('function');
  const written = inner?.type === 'call' ? inner : site;
  const statement = site.parent?.type === 'expression_statement' ? site.parent : site;

  if (is(fn, 'function')) {
    const renamed = givenName(registrar);
    if (fn.isTool && (!renamed || renamed === nameOf(fn))) return [];
    const isHere = fn.scope.file === scope.file && fn.node.type !== 'lambda' && !fn.isTool;
    return [functionTool(registrar, fn, written, isHere ? fn.node : statement, scope)];
  }
  // A tool object that is only handed to its server is read where it is made.
  const isMade = is(fn, 'call') && (registrarOf(fn, scope) ?? fn.args.named.has('name'));
  const isRestated =
    is(fn, 'attribute') && !is(fn.owner, 'unknown') && FUNCTION_KEYWORDS.includes(fn.name);
  if (!isSymbolic(fn) || isMade || isRestated || !isKnown(registrar)) return [];
  const tool = functionTool(registrar, fn, written, statement, scope);
  const expression = itemNamed(site, keyword)?.child('value') ?? itemsIn(site)[0];
  const isApplied = written !== site || statement !== site;
  return [{ ...tool, standsAlone: isApplied && !comesFromParameter(expression) }];
}

function givenName({ sdk: { nameOption = ['name', 0] }, options }: Registrar): Value | undefined {
  return argument(options, nameOption[0], nameOption[1]);
}

/** For a function that can't be read, and where only its name is wanted. */
const unconverted: Conversion = ({ option }, python) => ({
  description: python.text(option('description')),
  inputSchema: {},
});

/** `anchor` is the function's definition, or the call where that is in another file. */
export function functionTool(
  registrar: Registrar,
  subject: Value,
  written: PythonNode,
  anchor: PythonNode,
  scope: Scope,
): PythonTool {
  const { sdk, maker, options, owner } = registrar;
  const [fn, draft] = [is(subject, 'function') ? subject : undefined, new Draft(scope)];
  draft.miss([...registrar.gaps, ...options.gaps, ...(fn?.gaps ?? [labelOf(subject)])]);
  const { name, named } = nameFrom(givenName(registrar) || (fn ? nameOf(fn) : subject), draft);
  const prefix = draft.text(registrar.prefix);
  const conversion = (fn && !scope.run.needsOnlyNames && sdk.convertFunction) || unconverted;
  const making = { subject, name, maker, sdk: sdk.id, written, options };
  const tool = converted(conversion, making, draft);
  if (prefix) tool.definition.name = `${prefix}_${name}`;
  const [library, version = ''] = sdk.switchSince ?? [];
  const isTooOld = library && !draft.has(library, version);
  const isDescribed = !!fn && !isSymbolic(nameOf(fn)) && tool.definition.description !== '';
  const isGenerated = isInLoop(written) && !comesFromParameter(itemsIn(written)[0]);
  return {
    ...tool,
    anchor: wholeDefinition(anchor),
    nameNode: anchor.child('name') ?? itemNamed(written, 'name')?.child('value') ?? anchor,
    unmountedName: prefix ? name : undefined,
    fn,
    sdk,
    owner,
    blocked: isTooOld
      ? `Deferring it needs ${library} ${version} or later. Update that package first.`
      : (registrar.blocked ?? tool.blocked),
    named,
    standsAlone: isDescribed || (isKnown(registrar) && isGenerated),
  };
}

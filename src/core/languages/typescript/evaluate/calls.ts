import { withLf } from '../../../base/text/source';
import { isServer } from '../apis';
import { roughlyConverted } from '../schemas/libraries';
import { partHasSign } from '../signs';
import { argumentsOf, calleeName, unwrapped, wrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { standIn } from './classes';
import { accessedKey, evaluate, evaluateItems, templateParts } from './expressions';
import { builtinAt, callOutside } from './globals';
import { itemsOf, member, setMember } from './members';
import { declare, withDefault } from './patterns';
import { EVALUATION_LIMITS } from './run';
import type { Run } from './run';
import type { Scope } from './scope';
import { executeBlock } from './statements';
import { cooked, joined } from './text';
import {
  Closure,
  derived,
  Dict,
  doubted,
  isOptional,
  joinCauses,
  Lazy,
  List,
  Native,
  originOf,
  textOf,
  Unknown,
} from './values';
import type { Call, Value } from './values';

export function makeClosure(node: Syntax, scope: Scope, self?: Value): Closure {
  const closure = new Closure(node, scope, self);
  scope.run.postpone(node, () => enter(closure, undefined));
  return closure;
}

export function evaluateCall(node: Syntax, scope: Scope): Value {
  const written = node.field('function');
  if (!written) return new Unknown([node]);
  const target = unwrapped(written);
  const isMethod = target.type === 'member_expression' || target.type === 'subscript_expression';
  const object = isMethod ? target.field('object') : undefined;
  const receiver = receiverOf(evaluate(object, scope), node, scope.run);
  const callee =
    target.type === 'import'
      ? new Unknown([node], { origin: { package: '', path: ['require'] } })
      : target.type === 'super'
        ? scope.get('super()')
        : isMethod
          ? member(receiver, accessedKey(target, scope), target)
          : evaluate(target, scope);
  const template = node.field('arguments');
  if (template?.type === 'template_string') return tagged(callee, template, node, scope);
  const args = evaluateItems(argumentsOf(node), scope);
  const call = { node, args, scope, self: object?.type === 'super' ? scope.get('this') : receiver };
  const result = scope.run.observer.calling(call, callee, () => {
    const value = invoke(callee, call);
    const isBlank = value instanceof Unknown && value.least === undefined;
    return (isBlank && roughlyConverted(call)) || value;
  });
  // An error between the parts of a call, or in place of its closing bracket.
  const stray = node.broken && !argumentsOf(node).some((arg) => arg.broken) && !object?.broken;
  return stray ? doubted(result, [node]) : result;
}

/** An unknown value that a callback makes tools from is taken for a list of unknown items. */
function receiverOf(value: Value, call: Syntax, run: Run): Value {
  if (!(value instanceof Unknown) || value.least !== undefined || value.passed) return value;
  const [callback] = /^(?:forEach|map)$/.test(calleeName(call)) ? argumentsOf(call) : [];
  return callback && mayDefineTools(callback, run) ? new List(call, itemsOf(value, call)) : value;
}

function tagged(tag: Value, template: Syntax, node: Syntax, scope: Scope): Value {
  const origin = tag instanceof Unknown ? tag.origin : undefined;
  const raw = origin?.path.join('.') === 'String.raw';
  const text = joined(templateParts(template, scope, raw ? withLf : cooked), '', node);
  if (raw) return text;
  if (origin && builtinAt(origin)) return invoke(tag, { node, args: [text], scope });
  // Tags mostly take out white space, so the words alone are the lower bound.
  return doubted(textOf(text).replace(/\s+/g, ' ').trim(), [node]);
}

export function invoke(callee: Value, call: Call): Value {
  if (callee instanceof Native) return callee.apply(call);
  if (callee instanceof Closure) return follow(callee, call, () => enter(callee, call));
  if (!(callee instanceof Unknown)) return new Unknown([call.node]);
  if (callee.least === undefined) return callOutside(callee, call);
  return doubted(invoke(callee.least, call), callee.why);
}

/** Goes into the user's function or class, as far as the limits allow. */
export function follow(callee: Closure, call: Call, work: () => Value): Value {
  const { run } = call.scope;
  const repeats = run.active.filter((node) => node === callee.node).length;
  // Recursion on values that we can't tell would never end.
  const circling = repeats > (call.args.some((arg) => arg instanceof Unknown) ? 0 : 6);
  if (circling || run.active.length >= EVALUATION_LIMITS.calls) return abandoned(call);
  const isPromising = mayDefineTools(callee.node, run);
  if (isUnrelated(callee, call, isPromising)) return derived(call.node, ...call.args);
  if (run.fruitless.has(callee.node)) return abandoned(call);
  let result: Value;
  const go = (): void => void (result = run.within(call.node, work));
  run.active.push(callee.node);
  try {
    if (isPromising && run.isEntry(callee.node)) go();
    else if (!run.briefly(callee.node, go)) return abandoned(call);
    return result;
  } finally {
    run.active.pop();
  }
}

/** Whether a function, class or branch has a sign of a tool, a server or an agent in its own text. */
export function mayDefineTools(node: Syntax, run: Run): boolean {
  return partHasSign(node, run.ask('sdkNames', node.file.path));
}

/** Calls that are a program's ordinary work, and would only lead further into it. */
function isUnrelated(callee: Closure, call: Call, isPromising: boolean): boolean {
  const { node, args, self, scope } = call;
  const isAsync = /^(?:\w+ ){0,3}async\b/.test(callee.node.excerpt);
  const isOurs = (arg: Value): boolean =>
    (arg instanceof Dict && arg.slots.has('description')) || isServer(originOf(arg));
  const isOwnFunction = scope.run.isEntry(callee.node) && callee.node.type !== 'method_definition';
  if (isAsync && !isPromising && !isOwnFunction && !args.some(isOurs)) return true;
  if (!scope.run.isEntry(node) || scope.run.isEntry(callee.node)) return false;
  // It takes nothing known from this file into another, and its result goes unused.
  const statement = wrapped(node).parent;
  const blank = args.every(
    (arg) => arg instanceof Unknown && arg.least === undefined && !isServer(arg.origin),
  );
  const onOwnObject = self instanceof Dict && self.node.file !== callee.node.file;
  return blank && !onOwnObject && statement?.type === 'expression_statement';
}

/** The call may have changed what it was given. */
function abandoned(call: Call): Unknown {
  for (const arg of call.args) if (arg instanceof Dict) mayAlter(call, arg);
  return derived(call.node, ...call.args);
}

/** Notes that a call which is not followed may have changed an object. */
export function mayAlter({ node, scope }: Call, dict: Dict): void {
  dict.changing();
  dict.gaps = joinCauses(dict.gaps, [node]);
  scope.run.alterations.add(node);
}

/** Runs a function's body. Without a call, every argument is unknown. */
export function enter(closure: Closure, call: Call | undefined): Value {
  const { node } = closure;
  const scope = closure.scope.inner();
  const returns: Value[] = (scope.returns = []);
  scope.run.session.reached.add(node);
  if (node.type !== 'arrow_function') {
    const self =
      call?.self instanceof Dict || call?.self instanceof Closure ? call.self : closure.self;
    scope.bindings.set('this', self ?? new Unknown([node], { passed: true }));
  }
  bindParameters(node, call?.args, scope);
  const body = node.field('body');
  if (!body) return new Unknown([node]);
  if (body.type !== 'statement_block') return evaluate(body, scope);
  const depth = scope.run.conditions.length;
  const ending = executeBlock(body.children, scope);
  if (node.type.startsWith('generator') || (ending === 'throw' && returns.length === 0)) {
    return new Unknown([call?.node ?? node]);
  }
  if (!ending) returns.push(undefined);
  const cause = scope.run.conditions[depth] ?? call?.node ?? node;
  return returns.length === 0 ? undefined : returns.reduce((a, b) => scope.run.either(a, b, cause));
}

function bindParameters(node: Syntax, args: Value[] | undefined, scope: Scope): void {
  const lone = node.field('parameter');
  const parameters = (lone ? [lone] : (node.field('parameters')?.children ?? [])).filter(
    (parameter) => parameter.field('pattern')?.type !== 'this',
  );
  // After a spread of unknown length, no argument's position is known.
  const blurred = args?.findIndex((arg) => isOptional(arg) && arg.least === undefined) ?? 0;
  parameters.forEach((parameter, index) => {
    const pattern = parameter.field('pattern') ?? parameter;
    const isKnown = blurred < 0 || index < blurred;
    const given = isKnown ? args?.[index] : new Unknown([pattern], { passed: !args });
    if (pattern.type === 'rest_pattern') {
      const rest = args ? new List(pattern, args.slice(index), scope.run.conditions.length) : given;
      declare(pattern.children[0] ?? pattern, rest, scope);
      return;
    }
    const value = withDefault(given, parameter.field('value'), scope);
    const type = parameter.field('type');
    const blank = value instanceof Unknown && value.least === undefined && !value.origin;
    if (blank && type && pattern.type === 'identifier') {
      scope.bindings.set(pattern.text, new Lazy(pattern, () => standIn(type, value, scope)));
    } else declare(pattern, value, scope);
    if (parameter.child('accessibility_modifier') || parameter.text.startsWith('readonly ')) {
      setMember(scope.get('this'), pattern.text, scope.get(pattern.text), parameter, scope.run);
    }
  });
}

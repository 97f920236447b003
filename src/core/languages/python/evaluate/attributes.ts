import { PYTHON_SDKS } from '../../../sdks/python/lookup';
import { bindingsOf } from '../syntax/bindings';
import { opensScope } from '../syntax/node';
import { argumentsOf } from './calls';
import { classAttribute, declaredFields, enumMembers, lineage } from './classes';
import { docOf, enter, hasDecorator, invoke, nameOf } from './functions';
import { moduleMember } from './modules';
import { lookUpIn } from './names';
import { joinPath } from './paths';
import type { Scope } from './scope';
import { argument, is, labelOf, positional, shortName, unknown } from './values';
import type { Arguments, ClassValue, Of, Value } from './values';

const CONSTANTS = new Map(PYTHON_SDKS.flatMap(({ constants = {} }) => Object.entries(constants)));

export function attributeOf(owner: Value, name: string, scope: Scope, label: string): Value {
  const found = scope.run.bounded(() => knownAttribute(owner, name, scope));
  if (is(owner, 'external')) {
    const dotted = `${owner.name}.${name}`;
    return CONSTANTS.get(dotted) ?? { kind: 'external', name: dotted, label };
  }
  return found === undefined ? { kind: 'attribute', owner, name, label } : found;
}

function knownAttribute(owner: Value, name: string, scope: Scope): Value | undefined {
  if (is(owner, 'module')) return moduleMember(owner, name, scope.run);
  if (is(owner, 'path')) return name === 'parent' ? joinPath(owner, ['..']) : undefined;
  if (is(owner, 'member')) return name === 'value' || name === 'name' ? owner[name] : undefined;
  if (is(owner, 'instance')) return instanceAttribute(owner, name);
  if (is(owner, 'function') || is(owner, 'class')) {
    if (name === '__doc__') return docOf(owner);
    if (name === '__name__') return is(owner, 'class') ? labelOf(owner) : nameOf(owner);
  }
  if (!is(owner, 'class')) return undefined;
  const member = enumMembers(owner)?.find((each) => each.name === name);
  return member ?? bind(classAttribute(owner, name), owner);
}

function bind(value: Value | undefined, owner: ClassValue | Of<'instance'>): Value | undefined {
  if (!is(value, 'function') || value.self !== undefined) return value;
  if (hasDecorator(value.node, /^staticmethod$/)) return value;
  const ownerClass = owner.kind === 'class' ? owner : owner.of;
  if (hasDecorator(value.node, /^classmethod$/)) return { ...value, self: ownerClass };
  if (owner.kind === 'class') return value;
  const method = { ...value, self: owner };
  const isProperty = hasDecorator(value.node, /property$/);
  return isProperty ? invoke(method, positional(), labelOf(value)) : method;
}

function instanceAttribute(instance: Of<'instance'>, name: string): Value | undefined {
  if (name === '__class__') return instance.of;
  const assigned = assignedByInit(instance, name);
  if (assigned !== undefined) return assigned;
  const position = [...declaredFields(instance.of).keys()].indexOf(name);
  const given =
    instance.args && position >= 0 ? argument(instance.args, name, position) : undefined;
  if (given !== undefined) return given;
  const value = classAttribute(instance.of, name);
  if (!is(value, 'call') || !/^[fF]ield$/.test(shortName(value))) return bind(value, instance);
  return argument(value.args, 'default', 0) ?? unknown(name);
}

/** Follows `__init__`, and its `super().__init__(...)`, to `self.name = ...`. */
function assignedByInit(instance: Of<'instance'>, name: string): Value | undefined {
  const { scopes, passedOn } = construction(instance);
  for (const scope of scopes) {
    const value = lookUpIn(scope, `self.${name}`);
    if (value !== undefined) return value;
  }
  // A base from a library takes its fields by keyword.
  return scopes.length > 0 ? passedOn?.named.get(name)?.() : undefined;
}

/**
 * The scope of each `__init__` in the workspace that runs, and the arguments that are passed on to a
 * base from a library.
 */
export function construction(instance: Of<'instance'>): { scopes: Scope[]; passedOn?: Arguments } {
  const scopes: Scope[] = [];
  let { args } = instance;
  for (const owner of lineage(instance.of).classes) {
    if (!bindingsOf(owner.node).has('__init__')) continue;
    const init = lookUpIn(owner.scope, '__init__');
    if (!is(init, 'function')) return { scopes };
    const scope = enter({ ...init, self: instance }, args);
    scopes.push(scope);
    const upward = init.node
      .descendants((node) => !opensScope(node) && node.type !== 'call')
      .find((node) => node.type === 'call' && /^super\([^)]*\)\.__init__\(/.test(node.text));
    if (!upward) return { scopes };
    args = argumentsOf(upward, scope);
  }
  return { scopes, passedOn: args };
}

/** The options that reach the library, through any subclass of the project's own. */
export function optionsOf(created: Value): Arguments {
  if (is(created, 'instance')) return construction(created).passedOn ?? positional();
  return is(created, 'call') ? created.args : positional();
}

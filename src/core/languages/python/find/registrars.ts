import { mayDiffer } from '../../../base/entries';
import { CUSTOM, isToolMaker } from '../../../sdks/lookup';
import {
  FUNCTION_MAKERS,
  isUsualMaker,
  PYTHON_SDKS,
  pythonSdkOf,
} from '../../../sdks/python/lookup';
import type { PythonSdk } from '../../../sdks/python/lookup';
import { OTHER_CLASS_MAKER, otherSdk } from '../../../sdks/python/other';
import { PYTHON_SERVER, SERVER_SDK, SHORT_CODE } from '../../../sdks/servers';
import { joinArguments } from '../evaluate/calls';
import { classAttribute, methodsOf } from '../evaluate/classes';
import type { Scope } from '../evaluate/scope';
import { is, labelOf, positional, shortName } from '../evaluate/values';
import type { Arguments, Of, Value, ValueGap } from '../evaluate/values';
import { parametersOf } from '../syntax/node';
import { nearbyServerSdk, originOf } from './detect';
import { mountPrefix } from './mounts';

/** What makes a tool of the function that it is called with, such as `server.tool(name="a")`. */
export interface Registrar {
  sdk: PythonSdk;
  /** The dotted name of its import, or the name of its method. */
  maker: string;
  options: Arguments;
  gaps: ValueGap[];
  /** The server, agent or toolset that gets the tool. */
  owner?: Value;
  /** What the server that mounts this one puts before its tools' names. */
  prefix?: Value;
  /** Why it would reject the defer switch. */
  blocked?: string;
}

/** `label` names the maker for people, where its SDK is not known. */
export function registrar(sdk: PythonSdk | undefined, maker: string, label = maker): Registrar {
  const converting = sdk?.convertFunction ? sdk : otherSdk(label);
  return { sdk: converting, maker, options: positional(), gaps: [] };
}

/** Its SDK is known, so whatever it is called with is a tool. */
export const isKnown = ({ sdk }: Registrar): boolean => sdk.id !== CUSTOM.id;

/** All that a server's method does to a tool, as a text. Undefined where no text can say that. */
export function effectOf({
  sdk,
  maker,
  options,
  gaps,
  owner,
  prefix,
  blocked,
}: Registrar): string | undefined {
  const index = PYTHON_SDKS.indexOf(sdk);
  const isPlain = owner && index >= 0 && !options.written && typeof prefix !== 'object';
  return isPlain ? JSON.stringify([index, maker, gaps, prefix, blocked]) : undefined;
}

export function registrarOf(value: Value, scope: Scope): Registrar | undefined {
  if (is(value, 'call')) {
    const isPartial = shortName(value) === 'partial';
    const [first, ...rest] = value.args.positional;
    const callee = isPartial ? (first?.() ?? null) : value.callee;
    const inner = scope.run.bounded(() => registrarOf(callee, scope));
    const args = isPartial ? { ...value.args, positional: rest } : value.args;
    return inner && { ...inner, options: joinArguments(inner.options, args) };
  }
  if (is(value, 'generic')) return registrarOf(value.base, scope);
  if (is(value, 'external')) return importedRegistrar(value, scope);
  if (is(value, 'attribute')) return methodRegistrar(value, scope);
  // A subclass of a server may have such a method of its own.
  if (!is(value, 'function') || !pythonSdkOf(originOf(value.self, scope))) return undefined;
  const owner = value.self ?? null;
  return methodRegistrar({ kind: 'attribute', owner, name: labelOf(value), label: '' }, scope);
}

function importedRegistrar(value: Of<'external'>, scope: Scope): Registrar | undefined {
  const { name, label } = value;
  const sdk = pythonSdkOf(name);
  const isListed = sdk?.convertFunction && isToolMaker(name, name, 'python');
  const isMaker = isListed || isUsualMaker(shortName(value)) || OTHER_CLASS_MAKER.test(name);
  if (!isMaker || sdk?.definitions?.classes.includes(shortName(value))) return undefined;
  // A server imported from a module that is not in the workspace reads as `module.server.tool`.
  const mayBeServer = !sdk && PYTHON_SERVER.registration.test(label);
  const found = mayBeServer ? nearbyServerSdk(scope) : sdk;
  return registrar(found, name.replace(/^builtins\./, ''));
}

function methodRegistrar(attribute: Of<'attribute'>, scope: Scope): Registrar | undefined {
  const { owner, name: method, label } = attribute;
  if (!FUNCTION_MAKERS.includes(method)) return undefined;
  const origin = originOf(owner, scope);
  const mayBeServer = origin === '' && SERVER_SDK.toolMakers?.methods?.python?.includes(method);
  const sdk = mayBeServer ? nearbyServerSdk(scope) : pythonSdkOf(origin);
  if (!sdk && !isUsualMaker(method)) return undefined;
  const hooks = methodsOf(owner, sdk?.server ? PYTHON_SERVER.toolHooks : new RegExp(`^${method}$`));
  // What our own subclass changes is known.
  const gaps = hooks
    .filter(([type]) => labelOf(type) !== SHORT_CODE.className)
    .map(([type, name]) =>
      mayDiffer(`${labelOf(type)} has its own ${name}(), which may change each tool`),
    );
  const own = is(owner, 'instance') ? classAttribute(owner.of, method) : undefined;
  const keyword = sdk?.keywordFor?.('_meta', scope.run);
  const rejects =
    keyword &&
    is(own, 'function') &&
    !parametersOf(own.node).some(({ name, stars }) => name === keyword || stars === '**');
  return {
    ...registrar(sdk, method, origin || label),
    gaps,
    owner,
    prefix: sdk?.server?.canMount ? mountPrefix(owner, scope) : undefined,
    blocked: rejects ? `This ${method}() takes no ${keyword}. Register it another way.` : undefined,
  };
}

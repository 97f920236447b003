import { FUNCTION_MAKERS } from '../../../sdks/python/lookup';
import { OTHER_CLASS_MAKER } from '../../../sdks/python/other';
import { callsSdk, sdkNamesIn, slotOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { inSourceOrder, keptWith, opensScope } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { calleeName, callsNamed, select } from '../syntax/uses';
import { looksLikeToolClass } from './class-tools';
import { looksLikeDefinition } from './literal-tools';

/** The decorators, calls, dicts and classes in a scope that may define a tool. Nothing is evaluated. */
export function candidatesIn(scope: Scope): PythonNode[] {
  return scope.run.recheck(slotOf(scope, findCandidates), () => findCandidates(scope));
}

function findCandidates(scope: Scope): PythonNode[] {
  const sdkNames = sdkNamesIn(scope);
  const key = sdkNames.join();
  return keptWith(scope.node, `candidates ${key}`, () => {
    const direct = select('makers', scope.node, key, (node) => isCandidate(node, sdkNames));
    // Whatever its name, a function of this file that holds one may be a helper.
    const holders = direct.flatMap((site) => [...site.ancestors()].filter(opensScope));
    const helpers = holders.map((holder) => holder.child('name')?.text);
    const all = new Set([...direct, ...callsNamed(helpers, scope.node).filter(isWholeCall)]);
    return [...all].sort(inSourceOrder);
  });
}

function isCandidate(node: PythonNode, sdkNames: string[]): boolean {
  if (node.type === 'dictionary') return looksLikeDefinition(node);
  if (node.type === 'class_definition') return looksLikeToolClass(node) || callsSdk(node, sdkNames);
  if (node.type === 'decorator') {
    const decorates = node.parent?.child('definition')?.type === 'function_definition';
    return decorates && !/^@(\w*method|property|(functools\.)?wraps)\b/.test(node.text);
  }
  if (!isWholeCall(node)) return false;
  const name = calleeName(node);
  const isNamedSo =
    /tool|^_?register/i.test(name) ||
    FUNCTION_MAKERS.includes(name) ||
    (name.startsWith('from_') && OTHER_CLASS_MAKER.test(node.child('function')?.text ?? ''));
  return isNamedSo || callsSdk(node, sdkNames) || looksLikeDefinition(node);
}

/** The first call of `a(...)(...)`, like that of a decorator, belongs to what is around it. */
function isWholeCall({ type, role, parent }: PythonNode): boolean {
  return type === 'call' && role !== 'function' && parent?.type !== 'decorator';
}

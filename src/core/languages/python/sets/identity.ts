import { basename, dirname } from 'pathe';
import { opensScope } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { calleeName, select, targetOf } from '../syntax/uses';

// A server or an agent is known by the call that creates it.

/** The same from every file, and after lines move. */
export function keyOfSet(call: PythonNode): string {
  const around = [...call.ancestors()].filter(opensScope);
  const label = (node: PythonNode): string => targetOf(node)?.text ?? calleeName(node);
  const own = label(call);
  const holder = around[0] ?? [...call.ancestors()].at(-1) ?? call;
  const namesakes = select('calls', holder, `labelled ${own}`, (other) => label(other) === own);
  const earlier = namesakes.filter(({ start }) => start < call.start);
  const names = around.reverse().map((node) => node.child('name')?.text ?? 'lambda');
  return `${call.file.path}#${[...names, own].join('.')}${earlier.length > 0 ? `#${earlier.length}` : ''}`;
}

/** For a set that has no name of its own: its variable, its function, or its file. */
export function fallbackName(call: PythonNode, usesVariable: boolean): string {
  const variable = usesVariable ? targetOf(call)?.text.replace(/^self\./, '') : undefined;
  const around = [...call.ancestors()].map((node) => opensScope(node) && node.child('name')?.text);
  const stem = basename(call.file.path, '.py');
  const file = stem.startsWith('__') ? basename(dirname(call.file.path)) : stem;
  return variable ?? (around.find((name) => name && !/^(main$|__)/.test(name)) || file || stem);
}

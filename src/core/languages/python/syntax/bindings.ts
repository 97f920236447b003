import { oncePer } from '../../../base/cache';
import { keptWith, lastName, opensScope, parametersOf, wholeDefinition } from './node';
import type { PythonNode, Parameter } from './node';

/** One place where a scope gives a name its value, or alters that value. */
export type Binding = { node: PythonNode } & (
  | { kind: 'assignment'; target: PythonNode; value: PythonNode }
  | { kind: 'definition'; definition: PythonNode }
  | { kind: 'import'; module: string; member?: string }
  | { kind: 'parameter'; parameter: Parameter }
  | { kind: 'loop' | 'opaque' | 'change' }
);

const MUTATORS = /^(append|extend|insert|add|update|setdefault|pop|remove|clear)$/;
const HOLDS_STATEMENTS = /^(block|ERROR|decorated_definition|with_item)$|_(statement|clause)$/;

/**
 * What a module, class or function binds, by name and in source order, without looking into the scopes
 * nested in it. An attribute of `self` is listed as `self.name`, and `from module import *` as `*`.
 */
export function bindingsOf(scope: PythonNode): Map<string, Binding[]> {
  return keptWith(scope, 'bindings', () => {
    const byName = new Map<string, Binding[]>();
    const add: Add = (name, binding) => {
      if (!byName.get(name)?.push(binding)) byName.set(name, [binding]);
    };
    for (const parameter of parametersOf(scope)) add(parameter.name, parameterBinding(parameter));
    for (const node of statementsIn(scope)) for (const bound of boundAt(node)) add(...bound);
    return byName;
  });
}

export const returnsOf = oncePer((definition: PythonNode) =>
  statementsIn(definition).filter(({ type }) => type === 'return_statement'),
);

function statementsIn(scope: PythonNode): PythonNode[] {
  return scope.descendants(({ type }) => HOLDS_STATEMENTS.test(type));
}

// A binding stays the same object across edits, since values are kept by it.

const parameterBinding = oncePer((parameter: Parameter): Binding => ({
  kind: 'parameter',
  node: parameter.node,
  parameter,
}));

const boundAt = oncePer((node: PythonNode): [string, Binding][] => {
  const bound: [string, Binding][] = [];
  const add: Add = (name, binding) => bound.push([name, binding]);
  if (node.type.startsWith('import_')) addImports(node, add);
  else addStatement(node, add);
  return bound;
});

type Add = (name: string, binding: Binding) => void;

function addStatement(node: PythonNode, add: Add): void {
  const [left, right] = [node.child('left'), node.child('right')];
  if (opensScope(node)) {
    const name = node.child('name')?.text ?? '';
    add(name, { kind: 'definition', node: wholeDefinition(node), definition: node });
  } else if (node.type === 'assignment' || node.type === 'type_alias_statement') {
    addAssignment(node, add);
  } else if (node.type === 'augmented_assignment' && left) {
    add(changedName(left), { kind: 'change', node });
  } else if (node.type === 'for_statement' && left && right) {
    for (const { text } of namesIn(left)) add(text, { kind: 'loop', node: left });
  } else if (node.type === 'as_pattern') {
    const [value, target] = [node.children[0], node.child('alias')?.children[0]];
    const opensFile = value && target && lastName(value) === 'open';
    add(
      target?.text ?? '',
      opensFile ? { kind: 'assignment', node, target, value } : { kind: 'opaque', node },
    );
  } else if (node.type === 'subscript' && node.parent?.type === 'delete_statement') {
    add(changedName(node), { kind: 'change', node: node.parent });
  } else if (node.type === 'call' && node.parent?.type === 'expression_statement') {
    const callee = node.child('function');
    const owner = callee?.child('object');
    if (owner && MUTATORS.test(lastName(node))) add(changedName(owner), { kind: 'change', node });
    if (owner || callee?.text === 'print') return;
    // A function called for its effect may alter what it is given.
    for (const { type, text } of node.child('arguments')?.children ?? []) {
      if (type === 'identifier') add(text, { kind: 'change', node });
    }
  }
}

function addAssignment(node: PythonNode, add: Add): void {
  const targets: (PythonNode | undefined)[] = [];
  let value: PythonNode | undefined = node;
  for (; value && (value === node || value.type === 'assignment'); value = value.child('right')) {
    targets.push(value.child('left'));
  }
  for (const target of targets) {
    if (!target || !value) continue;
    const whole = isOwnAttribute(target) ? [target] : namesIn(target);
    for (const { text } of whole) add(text, { kind: 'assignment', node, target, value });
    if (whole.length === 0) add(changedName(target), { kind: 'change', node });
  }
}

function addImports(node: PythonNode, add: Add): void {
  const from = node.child('module_name')?.text;
  if (from && node.children.some(({ type }) => type === 'wildcard_import'))
    add('*', { kind: 'import', node, module: from });
  for (const imported of node.all('name')) {
    const name = (imported.child('name') ?? imported).text;
    const alias = imported.child('alias')?.text;
    const [top = ''] = name.split('.');
    if (from) add(alias ?? name, { kind: 'import', node, module: from, member: name });
    else add(alias ?? top, { kind: 'import', node, module: alias ? name : top });
  }
}

/** The plain names of a target such as `a` or `a, (b, c)`. */
function namesIn(target: PythonNode): PythonNode[] {
  const unpacks = ({ type }: PythonNode): boolean => type.includes('pattern') || type === 'type';
  const nodes = unpacks(target) ? target.descendants(unpacks) : [target];
  return nodes.filter(({ type }) => type === 'identifier');
}

function isOwnAttribute(node: PythonNode): boolean {
  return node.type === 'attribute' && node.child('object')?.text === 'self';
}

/** `a` for `a.b["c"]`. */
function changedName(target: PythonNode): string {
  let node = target;
  while (!isOwnAttribute(node) && /^(attribute|subscript|call)$/.test(node.type)) {
    if (!node.children[0]) break;
    node = node.children[0];
  }
  return node.text;
}

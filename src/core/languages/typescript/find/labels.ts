import { wordsInName } from '../../../base/text/format';
import { calleeName, outwards } from '../syntax';
import type { Syntax } from '../syntax';

// Shape alone can't tell a tool from a prompt or a command, so the names around it are asked too.

const NOT_TOOLS =
  /^(?:prompt|resource|template|command|step|workflow|flow|rule|output|format|object|agent|task|route|option|handoff)s?$/;
const LEVELS = 14;

export function saysTool(name: string): boolean {
  return (
    /tool/i.test(name) && wordsInName(name).some((word) => /^tool(?:s|set|kit|box)?$/.test(word))
  );
}

export function saysOther(name: string): boolean {
  return !saysTool(name) && NOT_TOOLS.test(wordsInName(name).at(-1) ?? '');
}

/** The fields that give a name or a type to what a piece of syntax holds. */
const LABELS: Record<string, string[]> = {
  variable_declarator: ['name', 'type'],
  public_field_definition: ['name', 'type'],
  pair: ['key'],
  assignment_expression: ['left'],
  function_declaration: ['name', 'return_type'],
  method_definition: ['name', 'return_type'],
  arrow_function: ['return_type'],
};

function labelOf(node: Syntax): string {
  const textOf = (...fields: string[]): string =>
    fields.map((field) => node.field(field)?.excerpt ?? '').join(' ');
  if (/^(?:as|satisfies)_expression$/.test(node.type)) return node.children[1]?.excerpt ?? '';
  if (/^class(?:_declaration)?$/.test(node.type))
    return `${textOf('name')} ${node.child('class_heritage')?.excerpt ?? ''}`;
  if (!/^(?:call|new)_expression$/.test(node.type)) return textOf(...(LABELS[node.type] ?? []));
  const callee = calleeName(node);
  return /^(?:push|set|add|register)$/.test(callee) ? textOf('function') : callee;
}

/** What the nearest telling name around a node calls it: a tool, something else, or neither. */
export function labelledAs(node: Syntax, levels = LEVELS): 'tool' | 'other' | undefined {
  for (const at of outwards(node).slice(0, levels)) {
    const label = labelOf(at);
    if (saysTool(label)) return 'tool';
    if (saysOther(label)) return 'other';
  }
  return undefined;
}

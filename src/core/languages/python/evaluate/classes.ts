import { bindingsOf } from '../syntax/bindings';
import type { PythonNode } from '../syntax/node';
import { argumentsOf } from './calls';
import { lookUpIn } from './names';
import { is, shortName, unknown } from './values';
import type { Arguments, ClassValue, Expression, Of, Value } from './values';

export interface Lineage {
  /** The class and its ancestors in the workspace, nearest first. */
  classes: ClassValue[];
  /** Its ancestors from elsewhere, such as `BaseModel`. */
  bases: Value[];
}

const MOST_ANCESTORS = 50;

/** The bases and keywords of a class statement. */
export function classArguments({ node, scope }: ClassValue): Arguments {
  return argumentsOf(node, scope.parent ?? scope);
}

export function lineage(value: ClassValue): Lineage {
  const found = value.scope.run.remember(value, () => findLineage(value));
  return found ?? { classes: [value], bases: [] };
}

function findLineage(value: ClassValue): Lineage {
  const found: Lineage = { classes: [value], bases: [] };
  for (const written of classArguments(value).positional) {
    const given = written();
    const base = is(given, 'generic') && is(given.base, 'class') ? given.base : given;
    const above = is(base, 'class') ? value.scope.run.bounded(() => lineage(base)) : undefined;
    if (!above || above.classes.length > MOST_ANCESTORS) {
      found.bases.push(is(base, 'class') ? unknown(base.node.child('name')?.text ?? '') : base);
      continue;
    }
    // A shared ancestor comes after all that derive from it.
    const others = found.classes.filter((own) => own === value || !above.classes.includes(own));
    found.classes = [...new Set([...others, ...above.classes])];
    found.bases = [...new Set([...found.bases, ...above.bases])];
  }
  return found;
}

export function derivesFrom(value: ClassValue, name: RegExp): boolean {
  return lineage(value).bases.some((base) => name.test(shortName(base)));
}

export function classAttribute(value: ClassValue, name: string): Value | undefined {
  for (const { scope } of lineage(value).classes) {
    const found = lookUpIn(scope, name);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Undefined where the class is no enum. */
export function enumMembers(value: ClassValue): Of<'member'>[] | undefined {
  if (!derivesFrom(value, /^(Str|Int)?Enum$/)) return undefined;
  const names = [...bindingsOf(value.node)]
    .filter(([name, [first]]) => first?.kind === 'assignment' && !name.startsWith('_'))
    .map(([name]) => name);
  value.scope.run.spend(names.length / 10);
  return names.map((name, index) => {
    const written = lookUpIn(value.scope, name) ?? null;
    // In a str enum, `A = "a",` passes its one item to str.
    const isPacked = is(written, 'list') && derivesFrom(value, /^(str|StrEnum)$/);
    const given = isPacked ? (written.items[0] ?? null) : written;
    const automatic = (): string | number =>
      derivesFrom(value, /^StrEnum$/) ? name.toLowerCase() : index + 1;
    const member = shortName(given) === 'auto' ? automatic() : given;
    return { kind: 'member', of: value, name, value: member };
  });
}

/** A parameter of a function, or a field of a model. */
export interface Declaration extends Expression {
  annotation?: PythonNode;
  fallback?: PythonNode;
}

type ClassField = Declaration & { owner: ClassValue };

/** The annotated attributes of a class, those of its ancestors first. */
export function declaredFields(value: ClassValue): Map<string, ClassField> {
  const fields = new Map<string, ClassField>();
  for (const owner of lineage(value).classes.toReversed()) {
    for (const statement of owner.node.child('body')?.children ?? []) {
      const [assignment] = statement.children;
      const annotation = assignment?.type === 'assignment' ? assignment.child('type') : undefined;
      const name = assignment?.child('left')?.text;
      if (!annotation || !name) continue;
      const fallback = assignment?.child('right');
      fields.set(name, { node: statement, scope: owner.scope, owner, annotation, fallback });
    }
  }
  return fields;
}

/** The names of that kind which a class or an object has from the project's classes. */
export function methodsOf(value: Value, name: RegExp): [owner: ClassValue, method: string][] {
  const type = is(value, 'instance') ? value.of : value;
  return (is(type, 'class') ? lineage(type).classes : []).flatMap((owner) =>
    [...bindingsOf(owner.node).keys()]
      .filter((method) => name.test(method))
      .map((method): [ClassValue, string] => [owner, method]),
  );
}

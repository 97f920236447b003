import type { Language } from '../languages/language';
import { decodeString, docText, INTERPOLATION, literalPart, tagMarks } from './literals';
import type { PlainNode } from './nodes';
import { stepsOf } from './part';
import type { Part, PartKind } from './part';
import { tokenParts } from './token-trees';

const NAME_FIELDS = ['name', 'left', 'pattern', 'key', 'field'];
const CALLEE_FIELDS = ['function', 'macro', 'constructor', 'name', 'type'];
const DECLARATIONS: PartKind[] = ['variable', 'function', 'type', 'closure'];

/** Turns a grammar's nodes into parts. A mark comes out as a `group` that has only `marks`. */
export class Converter {
  constructor(
    private readonly text: string,
    private readonly language: Language,
  ) {}

  readonly parts = (node: PlainNode): Part[] => {
    switch (node.role) {
      case 'skip':
        return [];
      case 'splice':
        return node.children.flatMap(this.parts);
      case 'comment':
        return this.comment(node);
      case 'mark':
        return [{ ...make('group', node), marks: [this.mark(node)] }];
      case 'variable':
        return this.variables(node);
      default:
        return [this.part(node)];
    }
  };

  private part(node: PlainNode): Part {
    switch (node.role) {
      case 'literal':
        return this.literal(node);
      case 'join':
        return this.join(node);
      case 'chain':
        return make('chain', node, '', this.all(node.children).flatMap(stepsOf));
      case 'call':
      case 'record':
        return this.call(node, node.role);
      case 'pair':
        return this.pair(node);
      case 'function':
      case 'closure':
      case 'type':
        return this.declaration(node, node.role);
      case 'tokens':
        return make('group', node, '', tokenParts(node.children.flatMap(this.parts), this.text));
      case 'block':
      case 'choice':
        return make(node.role, node, '', this.all(node.children));
    }
    if (node.children.length === 0)
      return make(/identifier$/.test(node.type) ? 'name' : 'word', node, this.written(node));
    const children = this.all(node.children);
    // A list of one is still a list, and `T?` is not `T`.
    const stays = this.language.forValues && /^(return|yield|object$|dictionary$)/.test(node.type);
    const wraps =
      children.length === 1 && !stays && !/_type$|^(array|list|literal_value)$/.test(node.type);
    return (wraps && children[0]) || make('group', node, node.type, children);
  }

  private all(nodes: PlainNode[]): Part[] {
    return withMarks(nodes.flatMap(this.parts));
  }

  private one(node: PlainNode | undefined): Part | undefined {
    return node && this.parts(node).at(-1);
  }

  private written({ start, end }: PlainNode): string {
    return this.text.slice(start, end);
  }

  private literal(node: PlainNode): Part {
    const holes = node.children.filter(({ type }) => /^interpolation$|_substitution$/.test(type));
    const written = [...holes, undefined]
      .map((hole, at) => this.text.slice(holes[at - 1]?.end ?? node.start, hole?.start ?? node.end))
      .join(INTERPOLATION);
    const value = decodeString(written, this.language);
    if (holes.length === 0) return literalPart(value, node.start, node.end);
    const pieces = value.split(INTERPOLATION).flatMap((text, at) => {
      const inner = holes[at]?.children.filter(({ type }) => type !== 'interpolation_brace') ?? [];
      return [make('literal', node, text), ...this.all(inner.slice(0, 1))];
    });
    return make('join', node, '', pieces);
  }

  private join(node: PlainNode): Part {
    const sides = this.all(node.children);
    const operator = node.children.find(({ field }) => field === 'left');
    const adds = !operator || /^\s*(\+|\/[/*]|#)/.test(this.text.slice(operator.end, node.end));
    if (!adds) return make('group', node, node.type, sides);
    const pieces = sides.flatMap((side) => (side.kind === 'join' ? side.children : [side]));
    return make('join', node, '', pieces);
  }

  private call(node: PlainNode, kind: 'call' | 'record'): Part {
    const callee = withField(node, CALLEE_FIELDS) ?? (kind === 'call' ? node.children[0] : null);
    const receiver = this.one(withField(node, ['object']));
    const given = node.children.filter((child) => child !== callee && child.field !== 'object');
    const inList = (child: PlainNode): Part[] => {
      const isList = /argument|token_tree|literal_value|initializer/.test(child.type);
      if (!isList) return this.parts(child);
      return child.role === 'tokens' ? this.part(child).children : this.all(child.children);
    };
    const { steps, types } = calleeOf(this.one(callee ?? undefined));
    const last = steps.at(-1)?.kind === 'name' ? steps.pop() : undefined;
    const call = make(kind, node, last?.name, [...given.flatMap(inList), ...types]);
    const before = kind === 'record' ? [] : [...(receiver ? stepsOf(receiver) : []), ...steps];
    if (before.length === 0) return call;
    return make('chain', node, '', [...before, { ...call, start: last?.start ?? call.start }]);
  }

  private mark(node: PlainNode): Part {
    const [first] = node.children;
    const whole = node.type === 'decorator' && first ? this.part(first) : this.call(node, 'call');
    return { ...(stepsOf(whole).at(-1) ?? whole), kind: 'call', start: node.start };
  }

  private comment(node: PlainNode): Part[] {
    const written = this.written(node);
    if (!this.language.docComment?.test(written)) return [];
    return [{ ...make('group', node), marks: [make('doc', node, docText(written))] }];
  }

  private pair(node: PlainNode): Part {
    const sides = this.all(node.children);
    const [key = make('name', node, this.written(node)), value] = [sides[0], sides.at(-1)];
    // An argument without a name is only its value.
    if (sides.length === 1) return key;
    return { ...make('pair', node, stepsOf(key).at(-1)?.name), key, value: value ?? key };
  }

  private variables(node: PlainNode): Part[] {
    const first = withField(node, NAME_FIELDS) ?? node.children.find(({ field }) => !field);
    const names = node.children.filter(({ field }) => field === 'name');
    const last = node.children.at(-1);
    const assigned =
      last && last !== first && /=\s*$/.test(this.text.slice(node.start, last.start));
    const value = withField(node, ['value', 'right']) ?? (assigned ? last : undefined);
    const tag = this.one(withField(node, ['tag']));
    const rest = node.children
      .filter((child) => ![first, value, ...names].includes(child) && child.field !== 'tag')
      .flatMap(this.parts);
    const marks = [...rest.flatMap(marksOf), ...(tag ? tagMarks(tag) : [])];
    return (names.length > 1 ? names : [first]).map((name) => {
      const key = this.one(name);
      if (key?.kind === 'chain') return this.pair(node);
      const types = rest.filter((part) => !isMark(part));
      const variable = make('variable', node, key?.kind === 'name' ? key.name : '', types);
      return { ...variable, marks, value: this.one(value) };
    });
  }

  private declaration(node: PlainNode, kind: 'function' | 'closure' | 'type'): Part {
    const name = withField(node, kind === 'type' ? ['name', 'type'] : ['name']);
    const body = withField(node, ['body']);
    const isMember = ({ field, role }: PlainNode): boolean =>
      kind === 'type' || /^parameters?$/.test(field ?? '') || (role === 'splice' && !field);
    const inside = node.children
      .filter((child) => child !== name && isMember(child))
      .flatMap((child) => {
        const holds = child.role === 'block' || child.field === 'parameters';
        return holds ? child.children.map((inner) => ({ ...inner, field: 'member' })) : [child];
      });
    const own = inside.filter(({ end }) => name && end <= name.start);
    const marks = own.flatMap(this.parts).flatMap(marksOf);
    const children = this.all(inside.filter((child) => !own.includes(child)));
    const value = kind === 'type' ? undefined : this.one(body);
    const statements = value?.children ?? children;
    const docstring = statements.findIndex(({ start }) => start === body?.start);
    if (this.language.docstrings && statements[docstring]?.kind === 'literal')
      marks.push(...statements.splice(docstring, 1).map((doc): Part => ({ ...doc, kind: 'doc' })));
    const called = calleeOf(this.one(name)).steps.at(-1)?.name;
    return { ...make(kind, node, called, children), marks, value };
  }
}

function make(kind: PartKind, { start, end }: PlainNode, name = '', children: Part[] = []): Part {
  return { kind, name, start, end, children };
}

function withField({ children }: PlainNode, fields: string[]): PlainNode | undefined {
  return fields.map((name) => children.find(({ field }) => field === name)).find(Boolean);
}

/** Sets the type arguments of `a.b<T>` apart from its steps. */
function calleeOf(callee: Part | undefined): { steps: Part[]; types: Part[] } {
  const steps = callee ? [...stepsOf(callee)] : [];
  const last = steps.at(-1);
  const [generic, ...types] = last?.name.startsWith('generic_') ? last.children : [];
  if (generic) steps.splice(-1, 1, ...stepsOf(generic));
  return { steps, types };
}

const isMark = ({ kind, marks }: Part): boolean => kind === 'group' && marks !== undefined;
const marksOf = (part: Part): Part[] => (isMark(part) ? (part.marks ?? []) : []);

/** Gives each mark to the declaration that follows it, and joins the lines of a doc comment. */
export function withMarks(parts: Part[]): Part[] {
  let waiting: Part[] = [];
  return parts.flatMap((part) => {
    if (isMark(part)) {
      const [before, mark] = [waiting.at(-1), part.marks?.[0]];
      if (before?.kind === 'doc' && mark?.kind === 'doc')
        waiting.splice(-1, 1, { ...before, name: `${before.name}\n${mark.name}`, end: mark.end });
      else if (mark) waiting.push(mark);
      return [];
    }
    const [first] = waiting;
    if (!first || !DECLARATIONS.includes(part.kind)) return [part];
    const marks = [...waiting, ...(part.marks ?? [])];
    waiting = [];
    return [{ ...part, marks, start: first.start }];
  });
}

import { join } from 'pathe';
import { withLf } from '../../../base/text/source';
import { changesTo, embeddedIn, scopeInside } from './scope';
import type { Codebase } from './codebase';
import type { Located, Scope } from './scope';
import { stepsOf } from './part';
import type { Part } from './part';

/** A stretch of text and the string that holds it. Without `text`, only running the code tells. */
export interface Piece extends Located {
  text?: string;
}

/** Calls that hand a text on, at most with other white space around its lines. */
const KEEPS_RECEIVER = /^(to_string|to_owned|into|as_str|trim|strip|stripIndent|trimIndent)$/i;
const KEEPS_ARGUMENT =
  /^(Some|from|Borrowed|Owned|(To|String)?Ptr|String|dedent|cleandoc|indoc|TrimSpace|_|gettext|t)$/;
const DEEPEST = 12;
const MOST_PIECES = 5000;

/** Works out what text an expression gives, from its strings and constants alone. */
export class TextReader {
  constructor(private readonly codebase: Codebase) {}

  /** A name, a key or the like: all of it is known, and it has no spaces. */
  wordOf(part: Part | undefined, scope: Scope): string | undefined {
    const pieces = part && this.piecesOf(part, scope);
    const word = pieces?.map(({ text }) => text ?? ' ').join('');
    return word && !/\s/.test(word) ? word : undefined;
  }

  /** Undefined for what is no text, or one of which nothing is written here. */
  piecesOf(part: Part, scope: Scope, depth = 0): Piece[] | undefined {
    if (depth > DEEPEST) return undefined;
    switch (part.kind) {
      case 'literal':
      case 'doc':
        return [{ part, scope, text: part.name }];
      case 'join':
        return this.joined(part.children, scope, depth);
      case 'name':
      case 'chain':
      case 'call':
        return this.ofSteps(stepsOf(part), scope, depth + 1);
      default:
        return undefined;
    }
  }

  /** What a function returns, where it does nothing else. */
  resultOf(callee: Located, call?: Located, depth = 0): Piece[] | undefined {
    const body = callee.part.value;
    const statements = body?.kind === 'block' ? body.children : body ? [body] : [];
    const last = statements.at(-1);
    if (!last || statements.slice(0, -1).some(({ kind }) => kind !== 'variable')) return undefined;
    return this.piecesOf(last, scopeInside(callee, call), depth);
  }

  private joined(
    parts: Part[],
    scope: Scope,
    depth: number,
    between: Piece[] = [],
  ): Piece[] | undefined {
    const pieces: Piece[] = [];
    for (const [at, part] of parts.entries()) {
      const own = this.piecesOf(part, scope, depth) ?? [{ part, scope }];
      if (pieces.length + own.length > MOST_PIECES) return undefined;
      pieces.push(...(at > 0 ? between : []), ...own);
    }
    return pieces.some(({ text }) => text !== undefined) ? pieces : undefined;
  }

  private ofSteps(steps: Part[], scope: Scope, depth: number): Piece[] | undefined {
    const last = steps.at(-1);
    if (last?.kind === 'call') return this.ofCall(last, steps.slice(0, -1), scope, depth);
    if (last?.kind !== 'name')
      return last && steps.length === 1 ? this.piecesOf(last, scope, depth) : undefined;
    const [found] = this.codebase.resolve(steps, scope);
    const given = found && scope.given?.get(found.part);
    if (given) return this.piecesOf(given.part, given.scope, depth);
    if (found?.part.kind !== 'variable') return undefined;
    const { value } = found.part;
    if (!value) return this.ofFile(embeddedIn(found), found);
    const pieces = this.piecesOf(value, found.scope, depth);
    const added = changesTo(found)
      .filter(({ kind }) => kind === 'pair')
      .map((change) => ({ part: change.value ?? change, scope: found.scope }));
    return pieces?.concat(added);
  }

  private ofCall(call: Part, before: Part[], scope: Scope, depth: number): Piece[] | undefined {
    const { name, children } = call;
    const [first, last] = [children[0], children.at(-1)];
    const receiver = (): Piece[] | undefined => this.ofSteps(before, scope, depth);
    const given = (part: Part | undefined): Piece[] | undefined =>
      part && this.piecesOf(part, scope, depth);
    if (KEEPS_RECEIVER.test(name) && !first) return receiver();
    if (name === 'nameof' && first)
      return [{ part: first, scope, text: stepsOf(first).at(-1)?.name }];
    if (name === 'include_str') return this.ofFile(first?.name, { part: call, scope });
    if (/^(concat(cp)?|join)$/i.test(name)) {
      // A name before the call is that of a package or a type, as in `strings.Join`.
      const operands = [...before.filter(({ kind }) => kind !== 'name'), ...children];
      if (!/^join$/i.test(name)) return this.joined(operands, scope, depth);
      const list = operands.find(({ kind }) => kind === 'group' || kind === 'record');
      const separator = given(operands.find((operand) => operand !== list));
      return separator && this.joined(list?.children ?? operands.slice(1), scope, depth, separator);
    }
    const { format } = scope.outline.language;
    if (format?.calls.test(name)) {
      const own = receiver();
      const pattern = own ?? given(first);
      const values = own ? children : children.slice(1);
      return pattern && this.filled(pattern, values, { part: call, scope }, depth);
    }
    const [callee] = this.codebase.resolve([...before, call], scope);
    const result =
      callee?.part.kind === 'function' && this.resultOf(callee, { part: call, scope }, depth);
    if (result) return result;
    // A translation takes a key, and then the text to fall back on.
    const translates =
      children.length === 2 &&
      /^[A-Z\d]+_[A-Z\d_]+$/.test(first?.name ?? '') &&
      first?.kind === 'literal';
    return translates || KEEPS_ARGUMENT.test(name) ? given(last) : undefined;
  }

  private filled(pattern: Piece[], values: Part[], call: Located, depth: number): Piece[] {
    const { scope } = call;
    const placeholder = scope.outline.language.format?.placeholder ?? /$^/g;
    const escape = placeholder.source.startsWith('%') ? /(%)%/g : /([{}])\1/g;
    let next = 0;
    const valueFor = (written: string): Piece[] => {
      const key = /^\{(\w+)/.exec(written)?.[1];
      const isPositional = key === undefined || /^\d/.test(key);
      const variable: Part = { ...call.part, kind: 'name', name: key ?? '', children: [] };
      const value = isPositional
        ? values[Number(key ?? next++)]
        : (values.find(({ name }) => name === key)?.value ?? variable);
      const plain =
        value && /^(%[sv]|\{\w*\})$/.test(written) && this.piecesOf(value, scope, depth);
      return plain || [{ part: value ?? call.part, scope }];
    };
    return pattern.flatMap((piece) => {
      const written = piece.text?.match(placeholder) ?? [];
      const stretches = piece.text?.split(placeholder);
      return (stretches ?? [undefined]).flatMap((text, at) => [
        { ...piece, text: text?.replace(escape, '$1') },
        ...written.slice(at, at + 1).flatMap(valueFor),
      ]);
    });
  }

  private ofFile(path: string | undefined, at: Located): Piece[] | undefined {
    if (path === undefined) return undefined;
    const source = this.codebase.source(join(at.scope.outline.source.file, '..', path));
    return source && [{ ...at, text: withLf(source.text) }];
  }
}

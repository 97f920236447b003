import { ensure } from '../../base/maps';
import { parentOf } from '../../base/paths';
import type { Codebase } from '../measured/source/codebase';
import { isFunction, stepsOf } from '../measured/source/part';
import type { Part } from '../measured/source/part';
import { parametersOf, textBefore } from '../measured/source/scope';
import type { Located, Scope } from '../measured/source/scope';
import { definitionsOf, indexOf, inside, isReference, rootOf, SELF } from './definitions';
import type { WatchInputs } from './inputs';

/** What `a.b.c` is, or what holds it. `rest` has the steps that could not be followed. */
interface Resolved {
  found: Located[];
  rest: Part[];
}

/** Finds what a name stands for, through imports where the import graph has the language. */
export class Names {
  private readonly resolved = new Map<Part, Resolved>();

  constructor(
    readonly codebase: Codebase,
    readonly inputs: WatchInputs,
  ) {}

  resolve({ part, scope }: Located): Resolved {
    return ensure(this.resolved, part, () => {
      const steps = stepsOf(part);
      const unknown = { found: [], rest: steps };
      // A name may be defined in terms of itself.
      this.resolved.set(part, unknown);
      const [first, ...rest] = steps;
      return first && isReference(first) ? this.follow(first, rest, scope) : unknown;
    });
  }

  private follow(first: Part, rest: Part[], scope: Scope): Resolved {
    const type = scope.ancestors.findLastIndex(({ kind }) => kind === 'type');
    const around = { outline: scope.outline, ancestors: scope.ancestors.slice(0, type) };
    let found = SELF.test(first.name)
      ? scope.ancestors.slice(type, type + 1).map((part) => ({ part, scope: around }))
      : this.named(first, scope);
    if (found.length === 0 && rest[0] && !scope.outline.language.interpreted)
      found = this.declared([first, ...rest.splice(0, 1)], scope);
    for (let [step] = rest; step; [step] = rest) {
      const { name } = step;
      const seen = new Set<Part>();
      const members = found.flatMap((one) => this.memberOf(one, name, seen));
      if (members.length === 0) break;
      found = members;
      rest.shift();
    }
    return { found, rest };
  }

  /** What its callers pass for a parameter. */
  argumentsFor({ part, scope }: Located): Located[] {
    const [owner, holder] = [scope.ancestors.at(-2), scope.ancestors.at(-1)];
    const at = holder ? parametersOf(holder).findIndex(({ name }) => name === part.name) : -1;
    if (!holder || at < 0) return [];
    const assigned = /([\w$]+)\s*=\s*$/.exec(textBefore({ part: holder, scope }))?.[1];
    const name = /^(__init__|constructor)$/.test(holder.name)
      ? owner?.name
      : holder.name || assigned;
    if (!name) return [];
    const callers = this.inputs.above(scope.outline.source.file);
    return this.mentioning(name, callers).flatMap(({ scope: { outline } }) =>
      [...indexOf(outline).calls.get(name)].flatMap((call) => {
        const { children } = call.part;
        const named = children.find((one) => one.kind === 'pair' && one.name === part.name);
        const given = named ?? children.filter(({ kind }) => kind !== 'pair')[at];
        return given ? inside(call, given) : [];
      }),
    );
  }

  /** The roots of those of the files in which a text occurs. */
  mentioning(text: string | RegExp, files: string[]): Located[] {
    return files.flatMap((file) => {
      const written = this.inputs.read(file)?.text ?? '';
      const occurs = typeof text === 'string' ? written.includes(text) : text.test(written);
      const outline = occurs && this.codebase.outline(file);
      return outline ? rootOf(outline) : [];
    });
  }

  private named(step: Part, scope: Scope): Located[] {
    const { outline, ancestors } = scope;
    const own = definitionsOf(step.name, outline, ancestors);
    const isDeclared = own.some(({ part }) => part.name === step.name);
    if (outline.language.interpreted)
      return isDeclared ? own : [...own, ...this.imported(step.name, outline.source.file)];
    const isLocal = ({ part, scope }: Located): boolean =>
      scope.ancestors.length > 1 && part.name === step.name;
    return own.some(isLocal) ? own : [...own, ...this.declared([step], scope)];
  }

  /** In a language without an import graph. Any file of its folder may add to it. */
  private declared(steps: Part[], scope: Scope): Located[] {
    return this.codebase.resolve(steps, scope).flatMap((found) => {
      const { name, kind } = found.part;
      const folder = parentOf(found.scope.outline.source.file);
      if (kind !== 'variable') return found;
      const beside = this.inputs.sources.filter((file) => parentOf(file) === folder);
      return [found, ...this.mentioning(name, beside).flatMap((root) => this.atTopOf(root, name))];
    });
  }

  private imported(local: string, file: string, seen = new Set<string>()): Located[] {
    if (seen.size === seen.add(`${file}#${local}`).size) return [];
    return this.inputs.importsOf(file).flatMap(({ names, file: target }) =>
      names.flatMap(([name, alias]) => {
        const isAll = name === '*' && alias === '';
        const outline = target && (alias === local || isAll) && this.codebase.outline(target);
        if (!outline) return [];
        const root = rootOf(outline);
        return name === '*' && !isAll ? root : this.exported(root, isAll ? local : name, seen);
      }),
    );
  }

  private exported(root: Located, name: string, seen?: Set<string>): Located[] {
    const own = this.atTopOf(root, name);
    return own.length > 0 ? own : this.imported(name, root.scope.outline.source.file, seen);
  }

  private atTopOf(root: Located, name: string): Located[] {
    const { outline, ancestors } = root.scope;
    if (name !== 'default') return definitionsOf(name, outline, ancestors);
    const isDefault = (part: Part): boolean => /default\s+$/.test(textBefore(inside(root, part)));
    return outline.root.children.filter(isDefault).map((part) => inside(root, part));
  }

  private memberOf(at: Located, name: string, seen: Set<Part>): Located[] {
    const { part, scope } = at;
    const { outline } = scope;
    if (seen.size === seen.add(part).size || isFunction(part)) return [];
    if (part === outline.root) return this.exported(at, name);
    const within = (parts: Part[]): Located[] =>
      parts.flatMap((one) => this.memberOf(inside(at, one), name, seen));
    if (part.kind === 'type') {
      const own = definitionsOf(name, outline, [part]).filter((one) =>
        one.scope.ancestors.includes(part),
      );
      const bases = part.children.filter(({ kind }) => /^(name|chain|group)$/.test(kind));
      return own.length > 0 ? own : within(bases);
    }
    if (part.kind === 'variable')
      return within([...part.children, ...(part.value ? [part.value] : [])]);
    if (part.kind === 'pair' && part.value) return within([part.value]);
    const pairs = part.children.filter((one) => one.kind === 'pair' && one.name === name);
    if (pairs.length > 0) return pairs.map((pair) => inside(at, pair));
    return this.resolve(at).found.flatMap((one) => this.memberOf(one, name, seen));
  }
}

import { SERVER_WORDS } from '../../../sdks/servers';
import { contains } from '../../../syntax/list-edits';
import { changesTo, codeOf, scopeInside } from '../source/scope';
import type { Codebase } from '../source/codebase';
import type { Located, Scope } from '../source/scope';
import { folded, isFunction, stepsOf } from '../source/part';
import type { Part } from '../source/part';
import type { Piece, TextReader } from '../source/texts';
import { placesOf } from './arguments';
import { walkHandler, walkRoot, walkSchemaType } from './declarations';
import { Passages } from './passage';
import { underKey } from './place';
import type { Place } from './place';
import type { Sought } from './targets';
import { DEFINES, DESCRIPTION, HANDLER, MAY_DEFINE, NOT_COUNTED } from './vocabulary';

export interface Surroundings {
  codebase: Codebase;
  texts: TextReader;
  /** Where tools are declared. One tool's source never leads into another's. */
  roots: ReadonlySet<Part>;
}

const MOST_STEPS = 20_000;

/** Follows a tool's source through the constants, helpers and types that it uses. */
export class ToolWalk {
  readonly found: Passages;
  private steps = 0;
  /** The unknown parts of texts that are being followed. `a = format(a)` leads back to itself. */
  private readonly openHoles = new Set<Part>();

  constructor(
    private readonly root: Located,
    readonly sought: Sought,
    readonly around: Surroundings,
  ) {
    this.found = new Passages(root.part);
    walkRoot(this, root);
  }

  /** `owner` is the declaration that the part is a mark of. */
  visit(part: Part, scope: Scope, place: Place, owner?: Part): void {
    if (this.steps++ > MOST_STEPS || this.isAnotherTool(part, scope)) return;
    const { texts } = this.around;
    const described = place.label !== undefined && !place.fragment;
    const pieces =
      isFunction(part) && described ? texts.resultOf({ part, scope }) : texts.piecesOf(part, scope);
    if (pieces) return this.text({ part, scope }, pieces, place, owner);
    if (described && /^(name|chain|call|closure|function)$/.test(part.kind)) {
      this.found.slot({ part, scope, place, pieces: [{ part, scope }] });
      place = { ...place, fragment: true };
    }
    if (isFunction(part)) return this.function({ part, scope }, place);
    if (part.kind === 'pair') return this.pair(part, scope, place);
    if (/^(name|chain|call|record)$/.test(part.kind)) return this.chain(part, scope, place);
    // Only where a text's variable is used does it show whose text it is.
    if (part.kind === 'variable')
      return part.value && !texts.piecesOf(part.value, scope)
        ? this.visit(part.value, scope, place)
        : undefined;
    if (part.kind !== 'block') this.found.word(part.name);
    this.children(part, scope, place);
  }

  /** A name stands for this declaration. */
  use(declaration: Located, from: Scope, place: Place): void {
    const { part } = declaration;
    if (this.isAnotherTool(part, declaration.scope)) return;
    const given = from.given?.get(part);
    if (given) this.found.enter(given.part, () => this.visit(given.part, given.scope, place));
    else if (part.kind === 'function') this.function(declaration, place);
    else if (part.kind === 'type')
      this.found.enter(part, () => walkSchemaType(this, declaration, place));
    else if (part.value?.kind === 'word') this.found.word(part.value.name);
    else this.found.enter(part, () => this.variable(declaration, place));
  }

  variable({ part, scope }: Located, place: Place): void {
    if (part.value) this.visit(part.value, scope, place);
    for (const change of changesTo({ part, scope })) {
      if (holds({ part: change, scope }, this.root)) continue;
      const assigned = change.key?.kind === 'name' ? change.value : undefined;
      this.found.enter(change, () => {
        if (change.kind === 'variable') this.variable({ part: change, scope }, place);
        else this.visit(assigned ?? change, scope, place);
      });
    }
  }

  /** A function as a value is a handler, unless it stands where a text or a schema should. */
  function(declaration: Located, place: Place): void {
    const { part, scope } = declaration;
    const name = folded(part.name);
    const body = part.value;
    const defines = (place.label !== undefined || DEFINES.test(name)) && !HANDLER.test(name);
    if (!defines || !body) return walkHandler(this, part, scope);
    const within =
      DESCRIPTION.test(name) && !place.label ? underKey(place, name, this.sought) : place;
    this.found.enter(part, () => this.visit(body, scopeInside(declaration), within));
  }

  isSought(name: string): boolean {
    return this.sought.keys.has(folded(name));
  }

  private text({ part, scope }: Located, pieces: Piece[], place: Place, owner?: Part): void {
    const doc = part.kind === 'doc' && { place: { ...place, label: 'doc' }, documents: owner };
    this.found.slot({ part, scope, place, pieces, ...doc });
    for (const hole of pieces) {
      if (hole.text !== undefined || this.openHoles.has(hole.part)) continue;
      this.openHoles.add(hole.part);
      this.visit(hole.part, hole.scope, { ...place, fragment: true });
      this.openHoles.delete(hole.part);
    }
  }

  private children(part: Part, scope: Scope, place: Place, callee?: Part): void {
    const places = placesOf(this, { part, scope }, place, callee);
    for (const [at, child] of part.children.entries())
      this.visit(child, scope, places[at] ?? place);
  }

  private pair({ key, value }: Part, scope: Scope, place: Place): void {
    const steps = key ? stepsOf(key) : [];
    // An assignment starts with its variable, which is no key.
    for (const step of steps.slice(steps.length > 1 ? 1 : 0)) {
      const mayBeConstant =
        step.kind === 'name' && place.inProperties && !scope.outline.language.interpreted;
      const constant = mayBeConstant ? this.around.texts.wordOf(step, scope) : undefined;
      const name = constant ?? step.name;
      if (this.isOneOf(NOT_COUNTED, name)) return;
      if (this.isOneOf(HANDLER, name)) return value && walkHandler(this, value, scope);
      const isWritten = step.kind === 'literal' || constant !== undefined;
      if (place.inProperties && isWritten)
        this.found.current.parameters.push({ part: { ...step, name }, scope });
      this.found.current.defines ||= isWritten && this.isSought(name);
      this.found.word(name);
      place = underKey(place, name, this.sought);
    }
    if (value) this.visit(value, scope, steps.length > 1 ? { ...place, assigned: true } : place);
  }

  private chain(part: Part, scope: Scope, place: Place): void {
    const steps = stepsOf(part);
    const places = part.kind === 'chain' ? placesOf(this, { part, scope }, place) : [];
    for (const [at, step] of steps.entries()) {
      const [here, next] = [places[at] ?? place, steps[at + 1]];
      const runAtOnce = step.kind === 'closure' && next?.kind === 'call' && step.value;
      if (runAtOnce) this.visit(runAtOnce, scopeInside({ part: step, scope }), here);
      else if (!/^(name|call|record)$/.test(step.kind)) this.visit(step, scope, here);
      else if (this.isAnotherTool(step, scope) || this.isOneOf(NOT_COUNTED, step.name)) continue;
      else if (!next && this.isOneOf(HANDLER, step.name)) walkHandler(this, part, scope);
      else if (step.kind === 'name') this.name(steps.slice(0, at + 1), scope, here, !next);
      else this.call(steps.slice(0, at), step, scope, here);
    }
  }

  private name(path: Part[], scope: Scope, place: Place, isLast: boolean): void {
    const name = path.at(-1)?.name ?? '';
    const found = SERVER_WORDS.variable.test(folded(name))
      ? []
      : this.around.codebase.resolve(path, scope);
    if (found.length === 0 && isLast) this.found.word(name);
    for (const declaration of found)
      if (isLast || declaration.part.kind === 'variable') this.use(declaration, scope, place);
  }

  private call(before: Part[], call: Part, scope: Scope, place: Place): void {
    const { codebase } = this.around;
    const helper = (call.kind === 'record' ? [] : codebase.resolve([...before, call], scope))
      .map(({ part, scope }) => ({
        part: part.value?.kind === 'closure' ? part.value : part,
        scope,
      }))
      .find(({ part }) => isFunction(part));
    if (!helper) this.found.word(call.name);
    const describes = DESCRIPTION.test(folded(call.name)) && !(helper && place.label);
    const within = describes
      ? underKey({ ...place, inProperties: false }, call.name, this.sought)
      : place;
    this.children(call, scope, within, helper?.part);
    const body = helper?.part.value;
    if (!body) return;
    const code = codeOf(helper);
    const isInside = place.keys.length > 0 || place.label !== undefined;
    if (isInside || MAY_DEFINE.test(code) || (this.found.depth === 0 && code.includes('"')))
      this.found.enter(helper.part, () =>
        this.visit(body, scopeInside(helper, { part: call, scope }), place),
      );
  }

  /** A parameter may have any name. */
  private isOneOf(words: RegExp, name: string): boolean {
    return words.test(folded(name)) && !this.isSought(name);
  }

  private isAnotherTool(part: Part, scope: Scope): boolean {
    return this.around.roots.has(part) && !holds(this.root, { part, scope });
  }
}

function holds(outer: Located, inner: Located): boolean {
  return outer.scope.outline === inner.scope.outline && contains(outer.part, inner.part);
}

import { SERVER_WORDS } from '../../../sdks/servers';
import { codeOf, parametersOf, scopeInside } from '../source/scope';
import type { Located, Scope } from '../source/scope';
import { folded, isFunction, partsIn, stepsOf } from '../source/part';
import type { Part } from '../source/part';
import { renamed } from './arguments';
import { TOP, underKey, underName } from './place';
import type { Place } from './place';
import type { ToolWalk } from './walk';
import { DEFINES, DESCRIPTION } from './vocabulary';

// The tools and schemas that an SDK makes from a function's signature or a type's fields.

export function walkRoot(walk: ToolWalk, root: Located): void {
  const { part, scope } = root;
  const marks = (part.marks ?? []).filter(
    ({ kind, name }) =>
      kind === 'doc' || SERVER_WORDS.toolMark.test(folded(name)) || DESCRIPTION.test(folded(name)),
  );
  const isMarked = marks.some(({ kind }) => kind === 'call');
  for (const mark of marks) walk.visit(mark, scope, TOP, part);
  if (part.kind === 'variable') walk.variable(root, TOP);
  else if (part.kind === 'type') walkToolType(walk, root, isMarked);
  else if (part.kind !== 'function') walk.visit(part, scope, TOP);
  else if (isMarked || scope.outline.language.docstrings) walkSignature(walk, root);
  else if (part.value) walk.visit(part.value, scopeInside(root), TOP);
}

/** Of a handler, only the types of its parameters count: some SDKs make the schema from one. */
export function walkHandler(walk: ToolWalk, part: Part, scope: Scope): void {
  if (!scope.outline.language.schemaType) return;
  const isWritten = isFunction(part);
  const [found] = isWritten
    ? [{ part, scope }]
    : walk.around.codebase.resolve(stepsOf(part), scope);
  // It may be a function that returns the handler, or a call that wraps it.
  const returned = isWritten || !found ? [] : closuresIn(found.part);
  for (const { children } of found ? [found.part, ...returned].flatMap(parametersOf) : [])
    for (const type of children) walkTypes(walk, type, found?.scope ?? scope, true);
  const call = stepsOf(part).at(-1);
  for (const argument of call?.kind === 'call' ? call.children : [])
    walkHandler(walk, argument, scope);
}

export function walkSchemaType(walk: ToolWalk, found: Located, place: Place): void {
  const { part, scope } = found;
  const inside = scopeInside(found);
  const within = walk.isSought(part.name) ? underName(place, part.name) : place;
  walk.found.current.defines ||= isSchemaType(found);
  for (const mark of part.marks ?? []) walk.visit(mark, scope, underName(place, part.name), part);
  for (const member of part.children) {
    if (member.kind === 'variable') walkField(walk, member, inside, within);
    else if (member.kind !== 'function' && member.kind !== 'type')
      walk.visit(member, inside, place);
  }
}

function isSchemaType(found: Located): boolean {
  return found.scope.outline.language.schemaType?.test(codeOf(found)) ?? false;
}

function walkTypes(walk: ToolWalk, part: Part, scope: Scope, ofHandler = false): void {
  if (part.kind !== 'name' && part.kind !== 'chain')
    return part.children.forEach((inner) => walkTypes(walk, inner, scope, ofHandler));
  for (const found of walk.around.codebase.resolve(stepsOf(part), scope)) {
    // A handler also takes clients and settings, whose fields may be named like parameters.
    const isData =
      !ofHandler || found.part.children.some(({ marks }) => marks?.length) || isSchemaType(found);
    if (found.part.kind === 'type' && isData) walk.use(found, scope, TOP);
  }
}

function walkSignature(walk: ToolWalk, { part, scope }: Located): void {
  const isInjected = (type: Part): boolean =>
    SERVER_WORDS.injected.test(codeOf({ part: type, scope }));
  for (const parameter of parametersOf(part)) {
    if (!parameter.children.some(isInjected) || walk.isSought(parameter.name))
      walkField(walk, parameter, scope, TOP);
  }
}

function walkField(walk: ToolWalk, part: Part, scope: Scope, place: Place): void {
  const name = renamed(walk, { part, scope }) ?? part.name;
  const isSought = walk.isSought(name) || walk.sought.words.has(folded(name));
  // An embedded struct, or the one parameter that holds all the others, adds no name of its own.
  const isNamed = name !== '' && (isSought || Boolean(part.marks?.length));
  walk.found.current.defines ||= isSought;
  walk.found.word(isNamed ? name : ':');
  const inside = partsIn(part);
  for (const inner of inside)
    walk.visit(inner, scope, isNamed ? underName(place, name) : place, part);
  // Go gives an embedded struct its type's name.
  if (inside.length === 0) walkTypes(walk, { ...part, kind: 'name' }, scope);
}

/** A struct whose fields are the parameters, or a class whose members return the texts. */
function walkToolType(walk: ToolWalk, found: Located, isMarked: boolean): void {
  const inside = scopeInside(found);
  for (const member of found.part.children) {
    const { kind, name, value } = member;
    if (isMarked && kind === 'variable') walkField(walk, member, inside, TOP);
    // A Rust trait names the type of its arguments.
    else if (kind === 'type' && !isMarked && /args|param|input|request/i.test(name))
      member.children.forEach((type) => walkTypes(walk, type, inside));
    else if (isMarked || !DEFINES.test(folded(name)) || !value) continue;
    else if (kind === 'variable' || DESCRIPTION.test(folded(name)))
      walk.visit(kind === 'variable' ? value : member, inside, underKey(TOP, name, walk.sought));
    else walk.function({ part: member, scope: inside }, TOP);
  }
}

function closuresIn(part: Part): Part[] {
  return partsIn(part).flatMap((inner) => (inner.kind === 'closure' ? [inner] : closuresIn(inner)));
}

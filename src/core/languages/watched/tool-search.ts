import { folded, isCall, isFunction, partsIn, stepsOf } from '../measured/source/part';
import type { Part } from '../measured/source/part';
import { codeOf } from '../measured/source/scope';
import type { Located } from '../measured/source/scope';
import { DEFINES, DESCRIPTION, HANDLER, MAKES_TOOL, NOT_COUNTED } from '../measured/tie/vocabulary';
import { inside, isReference, resultsOf, SELF } from './definitions';
import { isReport, WITH_WORDS } from './flow';
import type { Flow } from './flow';
import { ACTION, MAPS, RUNS, SCHEMA, wordsOf } from './vocabulary';

/** A class with more is no schema, but a client or the like that a handler is given. */
const MOST_METHODS = 4;

const makesTool = ({ kind, name }: Part): boolean =>
  kind !== 'literal' && kind !== 'doc' && MAKES_TOOL.test(folded(name));
const isToolMark = (mark: Part): boolean => makesTool(mark) || ACTION.test(wordsOf(mark.name));

/** Whether a part defines tools, by its name or its shape. */
export function definesTools(at: Located): boolean {
  const { part, scope } = at;
  if (part.marks?.some(isToolMark)) return true;
  if (part.kind === 'type') return basesOf(part).some(makesTool) || /Tool$/.test(part.name);
  if (part.key && DESCRIPTION.test(folded(part.name)))
    return /tool/i.test(codeOf({ part: part.key, scope }));
  if (part.kind === 'chain' && part.children.at(-1)?.kind !== 'call') return false;
  if (part.kind !== 'name' && stepsOf(part).some(makesTool)) return true;
  const keys = part.children.flatMap(({ kind, name }) => (kind === 'pair' ? wordsOf(name) : []));
  return keys.includes('description') && keys.some((key) => SCHEMA.test(key));
}

export function basesOf({ children }: Part): Part[] {
  const named = (part: Part): Part[] =>
    part.kind === 'group' ? part.children.flatMap(named) : stepsOf(part).slice(-1);
  return children.flatMap(named).filter(({ kind }) => kind === 'name');
}

/** Finds the descriptions in the code that defines tools, and passes over their handlers. */
export class ToolSearch {
  private readonly seen = new Set<Part>();

  constructor(
    private readonly flow: Flow,
    /** Whether the figure has all of the tool that is written there. */
    private readonly isRead: (at: Located) => boolean,
  ) {}

  /** A string that `isGiven` to what makes a tool is its name or its description. */
  visit(at: Located, isGiven = false): void {
    const { part } = at;
    const label = /^(pair|variable|function)$/.test(part.kind) ? folded(part.name) : '';
    if (this.seen.size === this.seen.add(part).size || isReport(part) || this.isRead(at)) return;
    if (part.kind === 'doc' || (isGiven && /^(literal|join)$/.test(part.kind)))
      return this.flow.follow(at, WITH_WORDS);
    if (part.kind === 'type') return this.type(at);
    if (part.kind === 'function' && part.marks?.some(isToolMark)) return this.signature(at);
    if (label === 'enum') return this.flow.follow(at, WITH_WORDS);
    if (DESCRIPTION.test(label) && !holdsSchema(at)) this.flow.follow(at);
    if (NOT_COUNTED.test(label) || (part.kind === 'pair' && HANDLER.test(label))) return;
    if (isFunction(part)) return resultsOf(at).forEach((result) => this.visit(result, isGiven));
    if (isReference(part)) return this.reference(at, isGiven);
    const passes = part.kind === 'pair' ? makesTool(part) : isGiven && part.name !== 'object';
    const isField = at.scope.ancestors.at(-1)?.kind === 'type';
    const inner = part.value && !isField ? [part.value] : partsIn(part);
    for (const one of inner.filter((one) => one !== part.key && one.kind !== 'closure'))
      this.visit(inside(at, one), passes);
  }

  /** A tool that is made of a function has its docstring and its parameters, and not its body. */
  signature(at: Located): void {
    const { marks = [], children } = at.part;
    if (this.isRead(at)) return;
    for (const mark of marks) this.visit({ ...at, part: mark });
    for (const parameter of children)
      for (const part of partsIn(parameter)) this.visit(inside(at, part), part !== parameter.value);
  }

  private type(at: Located): void {
    const { marks = [], children } = at.part;
    const runs = children.filter(isRunMethod);
    const isDescribed = runs.some((run) => run.marks?.some(({ kind }) => kind === 'doc'));
    const isService = runs.length === 0 && children.filter(isFunction).length > MOST_METHODS;
    if (isService && !children.some(({ name }) => DESCRIPTION.test(folded(name)))) return;
    for (const mark of isDescribed ? [] : marks) this.visit({ ...at, part: mark });
    for (const member of children) {
      const defines =
        DEFINES.test(folded(member.name)) || /^(__init__|constructor)$/.test(member.name);
      if (runs.includes(member)) this.signature(inside(at, member));
      else if (member.kind !== 'function') this.visit(inside(at, member));
      else if (defines) this.statements(inside(at, member));
    }
  }

  /** A method may set a description, or pass it to its base, without returning it. */
  private statements(at: Located): void {
    this.visit(at);
    for (const part of at.part.value?.children ?? [])
      if (/desc/i.test(codeOf({ ...at, part }))) this.visit(inside(at, part), true);
  }

  private reference(at: Located, isGiven: boolean): void {
    const steps = stepsOf(at.part);
    const { found, rest } = this.flow.names.resolve(at);
    const isCalled = isCall(steps.at(-1 - rest.length));
    for (const one of found.filter(({ part }) => part !== at.scope.outline.root)) {
      const value = one.part.kind === 'variable' && one.part.value;
      const target = value && isFunction(value) ? inside(one, value) : one;
      const isInstance = one.part.kind === 'type' && (isCalled || SELF.test(steps[0]?.name ?? ''));
      if (isInstance) continue;
      if (!isFunction(target.part) || isCalled) this.visit(target, isGiven && rest.length === 0);
      else if (isGiven) this.signature(target);
    }
    for (const step of steps.filter(({ kind }) => kind !== 'name')) {
      const name = folded(step.name);
      for (const part of isCall(step) ? step.children : [step]) {
        const given = inside(at, part);
        if (name === 'enum') this.flow.follow(given, WITH_WORDS);
        else if (DESCRIPTION.test(name)) this.flow.follow(given);
        else if (part.kind !== 'closure' || MAPS.test(wordsOf(step.name)))
          this.visit(given, isCall(step) && (isToolMark(step) || name === 'super'));
      }
    }
  }
}

/** A parameter may be named "description" too. */
function holdsSchema({ part, scope }: Located): boolean {
  if (!part.value || !/^(group|chain|call)$/.test(part.value.kind)) return false;
  return /describe\(|description\W*[:=]/.test(codeOf({ part: part.value, scope }));
}

export function isRunMethod({ kind, name }: Part): boolean {
  return kind === 'function' && RUNS.test(wordsOf(name));
}

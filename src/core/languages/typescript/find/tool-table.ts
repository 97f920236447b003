import { groupBy } from '../../../base/maps';
import type { Run } from '../evaluate/run';
import { Closure, Dict, leastOf, List, textOf } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import type { Syntax } from '../syntax';
import { latest } from './found-tool';
import type { FoundTool, NewOccurrence, Occurrence } from './found-tool';

/** The tools of one evaluation. It tells a new tool from a later form of a known one. */
export class ToolTable {
  /** The values that stand for a tool: its object, and what a call makes of that. */
  readonly byValue = new Map<Value, FoundTool>();
  /** Functions that a tool runs when it is called. */
  readonly handlers = new Set<Syntax>();
  private readonly byFirstId = new Map<symbol, FoundTool>();
  private readonly byName = new Map<string, FoundTool>();
  private readonly byDescription = new Map<string, FoundTool>();

  constructor(private readonly run: Run) {}

  get all(): FoundTool[] {
    return [...this.byFirstId.values()];
  }

  of(value: Value): FoundTool | undefined {
    return this.byValue.get(value) ?? this.byValue.get(leastOf(value));
  }

  among(values: Value[]): FoundTool[] {
    return values.flatMap((value) => this.of(value) ?? []);
  }

  record(found: NewOccurrence): FoundTool {
    const { run } = this;
    run.progress();
    const { name, description } = found.parts();
    const texts: Occurrence['texts'] = [textOf(name), textOf(description)];
    const occurrence = { ...found, id: Symbol(), texts, trail: [...run.trail] };
    const earlier = this.earlier(occurrence);
    // A branch that is not taken may show a new tool, but it doesn't change one that is known.
    if (earlier && run.speculating && !earlier.speculative) return earlier;
    const tool = this.add(occurrence, earlier, run.speculating);
    tool.tentative &&= found.tentative === true;
    this.noteCondition(tool);
    this.noteHandlers(found.holder?.slots.values() ?? []);
    return tool;
  }

  /** This run's copy of another run's tool, with whatever that has learnt of it. */
  adopt(theirs: FoundTool): FoundTool {
    const [first] = theirs.occurrences;
    const isNew = !this.byFirstId.has(first.id);
    const tool = this.byFirstId.get(first.id) ?? this.add({ ...first }, undefined, false);
    const count = tool.occurrences.length;
    for (const one of theirs.occurrences) {
      const known = tool.occurrences.find(({ id }) => id === one.id);
      if (known) known.receiver ??= one.receiver;
      if (known) known.chosenBy ??= one.chosenBy;
      if (known) known.wrapperKey ??= one.wrapperKey;
      else this.add({ ...one }, tool, false);
    }
    if (isNew || tool.occurrences.length > count) tool.tentative &&= theirs.tentative;
    tool.condition ??= theirs.condition;
    for (const call of theirs.handedTo) tool.handedTo.add(call);
    return tool;
  }

  private add(occurrence: Occurrence, to: FoundTool | undefined, speculative: boolean): FoundTool {
    const tool: FoundTool = to ?? {
      speculative,
      occurrences: [occurrence],
      labels: [],
      handedTo: new Set(),
      tentative: true,
    };
    if (to) to.occurrences.push(occurrence);
    else this.byFirstId.set(occurrence.id, tool);
    const [name, description] = occurrence.texts;
    if (name) this.byName.set(name, tool);
    if (description) this.byDescription.set(description, tool);
    return tool;
  }

  noteCondition(tool: FoundTool): void {
    tool.condition ??= this.run.conditions.findLast(Boolean);
  }

  /** Notes the tools that two alternatives hold in different forms. */
  noteChoice(a: Value, b: Value, cause: Syntax): void {
    const ours = this.formsIn(a);
    for (const [tool, theirs] of ours.size > 0 ? this.formsIn(b) : []) {
      const forms = new Set([...(ours.get(tool) ?? []), ...theirs]);
      if (!tool || !ours.has(tool) || forms.size < 2) continue;
      const held = tool.occurrences.filter(({ holder }) => holder && forms.has(holder));
      for (const one of held.length < forms.size ? tool.occurrences : held) one.chosenBy ??= cause;
    }
  }

  /** The values that stand for each tool in a value, a list, or an object such as `{ tools }`. */
  private formsIn(root: Value): Map<FoundTool | undefined, Value[]> {
    const within = (value: Value, depth: number): Value[] => {
      const known = this.byValue.has(value) ? value : leastOf(value);
      if (this.byValue.has(known)) return [known];
      if (depth === 0 || !(known instanceof List || known instanceof Dict)) return [];
      const parts = known instanceof List ? known.items : ([...known.slots.values()] as Value[]);
      return parts.flatMap((part) => within(part, depth - 1));
    };
    return groupBy(within(root, 2), (form) => this.byValue.get(form));
  }

  noteHandlers(values: Iterable<unknown>): void {
    for (const value of values) if (value instanceof Closure) this.handlers.add(value.node);
  }

  /** The tool that an occurrence is a later form of. */
  private earlier({ site, holder, texts: [name, text] }: Occurrence): FoundTool | undefined {
    const nameOf = (tool: FoundTool): Value => leastOf(latest(tool).parts().name);
    const held = this.byValue.get(holder);
    const sameName = this.byName.get(name);
    if (held && (!nameOf(held) || nameOf(held) === name)) {
      // The object was made a moment ago, for this call. The call's name may be that of an older tool.
      if (!sameName || sameName === held || !continues(sameName, site, name, text)) return held;
      held.tentative = true;
    }
    if (sameName && continues(sameName, site, name, text)) return sameName;
    const sameText = this.byDescription.get(text);
    if (!sameText || sameText.occurrences.some((other) => other.site === site)) return undefined;
    // Two tools may share a description, but a copy doesn't spell it out again.
    const isCopy = !writes(site, text.slice(0, 40));
    const before = nameOf(sameText);
    const renames =
      !name ||
      !before ||
      (typeof before === 'string' && name.includes(before) && !writes(site, name));
    return isCopy && renames ? sameText : undefined;
  }
}

/** Two agents in one file may each have a tool of one name, with its own description. */
function continues(tool: FoundTool, site: Syntax, name: string, description: string): boolean {
  const before = leastOf(latest(tool).parts().description);
  return typeof before !== 'string' || description.includes(before) || !writes(site, name);
}

/** Whether a string literal that starts with this text is written in a node. */
export function writes({ text: written }: Syntax, text: string): boolean {
  return ["'", '"', '`'].some((quote) => written.includes(quote + text));
}

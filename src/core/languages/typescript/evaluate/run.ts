import { whole } from '../../../base/text/format';
import type { Collector } from '../find/collector';
import type { Build, Schema } from '../schemas/zod';
import { outwards } from '../syntax';
import type { Syntax } from '../syntax';
import type { Questions, Workspace } from '../workspace';
import { Mutable } from './memo';
import type { Memo } from './memo';
import type { Session } from './session';
import { either } from './values';
import type { Value } from './values';

/** Code that nothing has reached so far. */
export interface Unreached {
  node: Syntax;
  enter(): void;
}

export const EVALUATION_LIMITS = {
  /** For any file, and then for each of its characters. */
  steps: 400_000,
  stepsPerCharacter: 2,
  /** In a call that has shown no tool for so long. Past it, the call's result is unknown. */
  fruitlessSteps: 8_000,
  /** In all such calls of one function, with no tool shown between them. */
  fruitlessRepeats: 24_000,
  calls: 24,
  nesting: 600,
  characters: 1_000_000,
} as const;

export class OverLimit extends Error {}
class Fruitless extends OverLimit {}

/** The state of evaluating the entry file, or one memo. */
export class Run {
  /** It is told what the evaluator meets. */
  readonly observer: Collector;
  readonly workspace: Workspace;
  readonly entry: Syntax;
  readonly needs: Memo['needs'];
  /** The undecided tests that the current code runs under. Undefined for "if it is called". */
  conditions: (Syntax | undefined)[] = [];
  /** The calls and table rows that led here, outermost first. */
  trail: Syntax[] = [];
  /** The functions that are running. */
  readonly active: Syntax[] = [];
  /** The functions that were given up on. */
  readonly fruitless = new Set<Syntax>();
  /** The calls that may have changed a value in any way, and not only added to it. */
  readonly alterations = new Set<Syntax>();
  /** The entry file's code that changed a value that it didn't make, and all that is around such code. */
  readonly changers = new Set<Syntax>();
  /** Where each text was first put under a name. */
  readonly texts = new Map<string, Syntax>();
  /** How many definitions were seen. */
  definitions = 0;
  /** The zod type of each schema that it has built, and the way back. */
  readonly builds = new Map<Schema, Build>();
  readonly schemas = new Map<object, Schema>();
  /** The steps that each function has taken since the last definition was seen. */
  private readonly wasted = new Map<Syntax, number>();
  /** Steps since the last sign of progress. Undefined outside `briefly`. */
  private idle: number | undefined;
  /** In a branch that the known values would not take. */
  speculating = false;
  steps = 0;
  /** The deepest nesting so far. */
  deepest = 0;

  constructor(
    readonly session: Session,
    readonly memo?: Memo,
  ) {
    ({ workspace: this.workspace, entry: this.entry } = session);
    this.needs = memo?.needs ?? new Map();
    this.observer = session.observe(this);
  }

  /** All that evaluation learns from outside the syntax comes through here. */
  ask<Kind extends keyof Questions>(kind: Kind, subject = ''): ReturnType<Questions[Kind]> {
    const answer = this.workspace[kind](subject);
    this.memo?.needs.set(`${kind} ${subject}`, [kind, subject, answer]);
    return answer as ReturnType<Questions[Kind]>;
  }

  spend(steps = 1): void {
    this.steps += steps;
    if ((this.session.stepsLeft -= steps) < 0)
      throw new OverLimit(`${whole(EVALUATION_LIMITS.steps)} steps`);
    if (this.idle !== undefined && (this.idle += steps) > EVALUATION_LIMITS.fruitlessSteps)
      throw new Fruitless();
  }

  /** For short work that a cache may spare, and so must not count towards a limit. */
  free<Result>(work: () => Result): Result {
    const { steps, idle, session } = this;
    const { stepsLeft } = session;
    [this.idle, session.stepsLeft] = [undefined, Infinity];
    try {
      return work();
    } finally {
      [this.steps, this.idle, session.stepsLeft] = [steps, idle, stepsLeft];
    }
  }

  /** A definition was seen, so the code that is running is worth following further. */
  progress(): void {
    this.definitions++;
    this.wasted.clear();
    if (this.idle !== undefined) this.idle = 0;
  }

  /** Runs code that may have nothing to do with tools. False if it was given up on. */
  briefly(node: Syntax, work: () => void): boolean {
    const isOutermost = this.idle === undefined;
    this.idle ??= 0;
    try {
      work();
      return true;
    } catch (error) {
      if (!isOutermost || !(error instanceof OverLimit) || this.session.stepsLeft < 0) throw error;
      this.fruitless.add(node);
      return false;
    } finally {
      if (isOutermost) {
        const steps = (this.wasted.get(node) ?? 0) + this.idle;
        this.wasted.set(node, steps);
        if (steps > EVALUATION_LIMITS.fruitlessRepeats) this.fruitless.add(node);
        this.idle = undefined;
      }
    }
  }

  /** Counts a step, one level deeper. */
  nested<Result>(work: () => Result, steps = 1): Result {
    const { session } = this;
    this.spend(steps);
    if (session.nesting >= EVALUATION_LIMITS.nesting) {
      this.memo?.spoil();
      throw new OverLimit(`${EVALUATION_LIMITS.nesting} levels of nesting`);
    }
    if (++session.nesting > this.deepest) this.deepest = session.nesting;
    try {
      return work();
    } finally {
      session.nesting--;
    }
  }

  /** Notes whether evaluating a node changes what other code may see. */
  watching<Result>(node: Syntax, work: () => Result): Result {
    const { count, oldestChanged } = Mutable;
    Mutable.oldestChanged = Infinity;
    try {
      return this.nested(work);
    } finally {
      if (Mutable.oldestChanged < count && this.isEntry(node) && !this.changers.has(node))
        for (const around of outwards(node)) this.changers.add(around);
      Mutable.oldestChanged = Math.min(Mutable.oldestChanged, oldestChanged);
    }
  }

  isEntry(node: Syntax): boolean {
    return node.file === this.entry.file;
  }

  under<Result>(condition: Syntax | undefined, work: () => Result): Result {
    return this.within(undefined, () => {
      this.conditions.push(condition);
      return work();
    });
  }

  /** One of two values, which may hold different forms of one tool. */
  either(a: Value, b: Value, cause: Syntax): Value {
    this.observer.tools.noteChoice(a, b, cause);
    return either(a, b, cause);
  }

  /** Adds a step to the trail, and drops the conditions that an early exit in `work` left. */
  within<Result>(step: Syntax | undefined, work: () => Result): Result {
    const [conditions, steps] = [this.conditions.length, this.trail.length];
    if (step) this.trail.push(step);
    try {
      return work();
    } finally {
      this.conditions.length = conditions;
      this.trail.length = steps;
    }
  }

  /** For a module's top level, which runs the same whoever asks for it. */
  afresh<Result>(work: () => Result): Result {
    const { conditions, trail } = this;
    [this.conditions, this.trail] = [[], []];
    try {
      return work();
    } finally {
      [this.conditions, this.trail] = [conditions, trail];
    }
  }

  /** Notes a branch that is not taken. Another caller, or code that we don't follow, may take it. */
  skip(branch: Syntax | undefined, condition: Syntax | undefined, enter: () => unknown): void {
    if (!branch) return;
    this.postpone(branch, () => {
      this.speculating = true;
      try {
        this.under(condition, enter);
      } finally {
        this.speculating = false;
      }
    });
  }

  /** Notes a function or a branch of the entry file, to be entered if nothing else does. */
  postpone(node: Syntax, enter: () => void): void {
    const { reached, unreached } = this.session;
    if (this.isEntry(node) && !reached.has(node)) unreached.push({ node, enter });
  }
}

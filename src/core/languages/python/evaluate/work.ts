import { Dependencies } from '../../../base/dependencies';
import type { Answer, Questions } from '../../../base/dependencies';

const STEPS_FOR_A_TOOL = 100_000;
export const STEPS_FOR_A_FILE = 2_000_000;
const DEEPEST = 200;

/** A value that was worked out, with all that a later reading needs to use it again. */
interface Memo<Kinds, Result = unknown> {
  value?: Result;
  isOpen: boolean;
  /** False where it rests on the order of work, as in a cycle, or where an input has changed. */
  isReusable: boolean;
  /** The last reading that made or checked it. */
  reading: number;
  /** What it asked for and the other values that it used, in order. */
  inputs: (Answer<Kinds> | Memo<Kinds> | Check)[];
  /** The steps and the levels of recursion that it took, without those of its inputs. */
  steps: number;
  depth: number;
}

/** A value that each reading finds again. What uses it is kept for as long as it comes out the same. */
interface Check<Result = unknown> {
  find: () => Result;
  value?: Result;
  /** The last reading that found it, and the last in which it differed. */
  reading: number;
  changedIn: number;
}

/** Where one value is kept. */
export interface Slot {
  memo?: unknown;
  /** Stands for what the value was made from, besides what it asked for. */
  given?: string;
  variants?: Map<string, Slot>;
}

/**
 * Bounds the work of a reading, and keeps values from one reading to the next. A reading that uses
 * a kept value asks its questions again and is charged its steps, so it can't tell the difference.
 */
export class Work<Kinds extends Questions<Kinds>> {
  /** Counts the readings. */
  reading = 0;
  /** Stands for the memory that kept values may hold. */
  protected weight = 0;
  private asked!: Dependencies<Kinds>;
  /** The steps of this reading, and the count at which the current tool's run out. */
  private steps = { spent: 0, end: 0 };
  private depth = 0;
  /** The value being worked out, and the depth at which that began. */
  private open?: { memo: Memo<Kinds>; from: number };
  private reuse = { isAllowed: true, happened: false, metLimit: false };

  protected begin(questions: Kinds, isAllowed: boolean): void {
    this.reading++;
    this.asked = new Dependencies(questions);
    this.steps = { spent: 0, end: STEPS_FOR_A_FILE };
    this.reuse = { isAllowed, happened: false, metLimit: false };
    this.depth = 0;
    this.open = undefined;
  }

  /** The whole file's steps are spent. */
  get exhausted(): boolean {
    return this.steps.spent >= STEPS_FOR_A_FILE;
  }

  /** Kept values are charged in a lump, so a limit may have cut the work at another place. */
  get needsFreshStart(): boolean {
    return this.reuse.happened && this.reuse.metLimit;
  }

  /** Each tool has steps of its own, so that one runaway leaves the others exact. */
  startTool(): void {
    this.steps.end = Math.min(this.steps.spent + STEPS_FOR_A_TOOL, STEPS_FOR_A_FILE);
  }

  spend(steps: number): boolean {
    if (this.open) this.open.memo.steps += steps;
    return this.charge(steps);
  }

  /** Every recursion goes through here. Undefined past the bound on steps or depth. */
  bounded<Result>(work: () => Result): Result | undefined {
    if (!(this.depth < DEEPEST ? this.spend(1) : this.stop())) return undefined;
    const { open } = this;
    this.depth++;
    if (open) open.memo.depth = Math.max(open.memo.depth, this.depth - open.from);
    const result = work();
    this.depth--;
    return result;
  }

  ask<Kind extends keyof Kinds & string>(kind: Kind, subject: string): ReturnType<Kinds[Kind]> {
    const answer = this.asked.ask(kind, subject);
    this.open?.memo.inputs.push([kind, subject, answer]);
    return answer;
  }

  /** Undefined for a value that is met again while it is being worked out. */
  remember<Result>(
    slot: Slot,
    compute: () => Result | undefined,
    given?: string,
  ): Result | undefined {
    const outer = this.open;
    let memo = slot.given === given ? (slot.memo as Memo<Kinds, Result> | undefined) : undefined;
    if (!memo || !this.holds(memo)) {
      const { reading } = this;
      memo = { isOpen: true, isReusable: true, reading, inputs: [], steps: 0, depth: 0 };
      slot.memo = memo;
      slot.given = given;
      this.open = { memo, from: this.depth };
      memo.value = compute();
      // What ran out of steps or depth may yet be reached by a shorter way.
      if (!this.spend(0) || memo.value === undefined) slot.memo = undefined;
      this.open = outer;
      this.weight += memo.steps + 1;
      memo.isOpen = false;
    }
    if (!memo.isOpen) outer?.memo.inputs.push(memo);
    else if (memo !== outer?.memo) this.forgetAfterReading();
    return memo.value;
  }

  /** For what may depend on anything, such as a module's whole text. `find` runs once in a reading. */
  recheck<Result>(slot: Slot, find: () => Result): Result {
    const check = (slot.memo ??= { find, reading: 0, changedIn: 0 }) as Check<Result>;
    this.refresh(check);
    this.open?.memo.inputs.push(check);
    return check.value as Result;
  }

  private refresh(check: Check): Check {
    if (check.reading === this.reading) return check;
    const { open, reading } = this;
    this.open = undefined;
    const value = check.find();
    this.open = open;
    check.reading = reading;
    if (!isSame(value, check.value)) [check.value, check.changedIn] = [value, reading];
    return check;
  }

  /** Keeps the value being worked out, and so all that use it, from later readings. */
  private forgetAfterReading(): void {
    if (this.open) this.open.memo.isReusable = false;
  }

  private charge(count: number): boolean {
    const { steps } = this;
    steps.spent = Math.min(steps.spent + count, steps.end);
    return steps.spent < steps.end || this.stop();
  }

  private stop(): false {
    this.reuse.metLimit = true;
    this.forgetAfterReading();
    return false;
  }

  private holds(memo: Memo<Kinds>): boolean {
    if (memo.reading === this.reading) return true;
    memo.isReusable &&= this.reuse.isAllowed && !memo.isOpen && this.inputsHold(memo);
    if (!memo.isReusable) return false;
    memo.reading = this.reading;
    this.charge(memo.steps);
    return true;
  }

  /** In the first order, so that nothing is asked which working it out afresh would not ask. */
  private inputsHold({ inputs, depth, reading }: Memo<Kinds>): boolean {
    this.reuse.happened = true;
    if (this.depth + depth >= DEEPEST) return this.stop();
    this.depth += depth;
    const hold = inputs.every((input) => {
      if (Array.isArray(input)) return this.asked.ask(input[0], input[1]) === input[2];
      return 'find' in input ? this.refresh(input).changedIn <= reading : this.holds(input);
    });
    this.depth -= depth;
    return hold;
  }
}

function isSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

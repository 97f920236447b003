/** Bounds the work of an evaluator, so that no input can keep it running. */
export class StepBudget {
  private spent = 0;
  private partEnd: number;

  constructor(readonly limit: number) {
    this.partEnd = limit;
  }

  get exhausted(): boolean {
    return this.spent >= this.limit;
  }

  /** Gives the next piece of work steps of its own, so that one runaway leaves the rest exact. */
  startPart(steps = Infinity): void {
    this.partEnd = Math.min(this.spent + steps, this.limit);
  }

  /** False once the part's steps, or all of them, are spent. */
  spend(steps = 1): boolean {
    this.spent = Math.min(this.spent + steps, this.partEnd);
    return this.spent < this.partEnd;
  }
}

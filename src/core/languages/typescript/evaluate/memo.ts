import type { Answer } from '../../../base/dependencies';
import type { Sightings } from '../find/collector';
import type { Syntax } from '../syntax';
import type { Questions } from '../workspace';
import type { Module } from './modules';
import type { Value } from './values';

/**
 * The result of one part of an imported module's top level: a declaration, an import, or its
 * statements. Each is evaluated in a run of its own, so it is the same whoever asks for it.
 */
export class Memo {
  /** The one that is being evaluated, which owns each value that is made meanwhile. */
  static current: Memo | undefined;

  value: Value;
  /** The other memos that it used and the questions that it asked, in order. */
  readonly needs = new Map<Memo | string, Memo | Answer<Questions>>();
  /** Its own steps, and the levels of nesting that it takes with all that it needs. */
  steps = 0;
  levels = 0;
  /** The memory that it takes besides what its steps made, counted in steps. */
  extraSize = 8;
  /** What its run noted, for each reading that uses it. */
  sightings: Sightings | undefined;
  texts: [string, Syntax][] = [];
  alterations: Syntax[] = [];
  isUnderWay = false;
  /** No later reading may use it, or any memo that needs it. */
  isSpoiled = false;

  constructor(readonly module: Module) {}

  spoil(): void {
    if (!this.isSpoiled) this.module.session?.valid.clear();
    this.isSpoiled = true;
  }
}

/** A value that code can change. */
export abstract class Mutable {
  /** How many were made so far. */
  static count = 0;
  /** The number of the oldest one that the code under way has changed. */
  static oldestChanged = Infinity;

  private readonly owner = Memo.current;
  private readonly number = Mutable.count++;

  /** Call it with each change. One that its owner doesn't make lasts only for this reading. */
  changing(canBeSeen = true): void {
    if (this.owner !== Memo.current) this.owner?.spoil();
    if (canBeSeen && !Memo.current)
      Mutable.oldestChanged = Math.min(Mutable.oldestChanged, this.number);
  }
}

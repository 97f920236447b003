import type { Syntax } from '../syntax';
import { Mutable } from './memo';
import type { Run } from './run';
import type { Session } from './session';
import { forced } from './values';
import type { Lazy, Value } from './values';

export class Scope extends Mutable {
  readonly bindings = new Map<string, Value | Lazy>();
  /** What the function that owns this scope may return. */
  returns: Value[] | undefined;
  /** It evaluates a constant schema in full. */
  buildsConstant = false;
  private readonly born: number;

  constructor(
    /** Its module. */
    private readonly home: { session?: Session },
    private readonly parent?: Scope,
  ) {
    super();
    this.born = parent ? this.run.conditions.length : 0;
  }

  /** The run that is under way. A kept scope outlives the one that made it. */
  get run(): Run {
    if (!this.home.session) throw new Error('A module was used after its reading had ended.');
    return this.home.session.run;
  }

  inner(): Scope {
    return new Scope(this.home, this);
  }

  /** The scope that declares a name. */
  holder(name: string): Scope | undefined {
    return this.bindings.has(name) ? this : this.parent?.holder(name);
  }

  /** The scope of the enclosing function, or of the module. */
  get frame(): Scope {
    return this.returns || !this.parent ? this : this.parent.frame;
  }

  /** The module's scope. */
  get top(): Scope {
    return this.parent?.top ?? this;
  }

  get(name: string): Value {
    return forced(this.holder(name)?.bindings.get(name));
  }

  assign(name: string, value: Value, node: Syntax): void {
    const holder = this.holder(name) ?? this.frame;
    holder.changing();
    const added = this.run.conditions.slice(holder.born);
    // A function that gives a variable its first value has run by the time that value matters.
    const certain = added.length === 0 || (!added.some(Boolean) && holder.get(name) === undefined);
    holder.bindings.set(name, certain ? value : this.run.either(holder.get(name), value, node));
  }
}

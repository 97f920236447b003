import type { Parser } from '@vscode/tree-sitter-wasm';
import type { Files } from '../../../../base/files';
import type { Environment } from '../sdks/environment';
import type { Node } from '../syntax/node';
import type { Lazy, Value } from './values';

const STEPS_FOR_A_TOOL = 100_000;
const STEPS_FOR_A_FILE = 2_000_000;
const DEEPEST = 200;

/** The state of one reading of one file. */
export class Run {
  readonly modules = new Map<string, Scope | undefined>();
  /** Where each import leads, by folder and module name. */
  readonly paths = new Map<string, string | undefined>();
  importDepth = 0;
  private depth = 0;
  private steps = 0;
  private limit = STEPS_FOR_A_TOOL;

  constructor(
    readonly parser: Parser,
    readonly files: Files,
    readonly environment: Environment,
  ) {}

  /** The whole file's steps are spent. */
  get exhausted(): boolean {
    return this.steps >= STEPS_FOR_A_FILE;
  }

  /** Each tool has steps of its own, so that one runaway leaves the others exact. */
  startTool(): void {
    this.limit = Math.min(this.steps + STEPS_FOR_A_TOOL, STEPS_FOR_A_FILE);
  }

  spend(steps: number): boolean {
    if (this.steps >= this.limit) return false;
    this.steps = Math.min(this.steps + steps, this.limit);
    return this.steps < this.limit;
  }

  /** Every recursion goes through here. Undefined past the bound on steps or depth. */
  bounded<Result>(work: () => Result): Result | undefined {
    if (this.depth >= DEEPEST || !this.spend(1)) return undefined;
    this.depth++;
    const result = work();
    this.depth--;
    return result;
  }
}

/** A module, a class body, or one call of a function. */
export interface Scope {
  run: Run;
  file: string;
  node: Node;
  parent?: Scope;
  /** Arguments, and the variables of the loops being unrolled. */
  given: Map<string, Lazy>;
  /** By binding. */
  values: Map<object, Value>;
  /** On a module: its functions are read as if called with their defaults. */
  assumesDefaults?: boolean;
}

export function innerScope(parent: Scope, node: Node, given = new Map<string, Lazy>()): Scope {
  return { run: parent.run, file: parent.file, node, parent, given, values: new Map() };
}

/** The same scope in one turn of a loop. */
export function scopeWith(scope: Scope, variables: [string, Lazy][]): Scope {
  return { ...scope, given: new Map([...scope.given, ...variables]), values: new Map() };
}

export function moduleScopeOf(scope: Scope): Scope {
  while (scope.parent) scope = scope.parent;
  return scope;
}

export interface Options {
  /** The text of a tools file. */
  tools: string;
  /** A folder of skills, agents and instruction files, in place of generated ones. */
  repository?: string;
  /** Large repositories of code, in place of a generated one. */
  large: string[];
  /** A Python file of tools inside its repository, in place of a generated one. */
  pythonFile?: string;
  /** The path of the earlier release's CLI, which is built on first need. */
  release(): string;
}

export interface Figure {
  what: string;
  value: number;
  unit: string;
  /** The target. Without one, the figure is only shown. */
  atMost?: number;
  /** The measurements behind a ratio. */
  detail?: string;
}

export type Row = (options: Options) => Promise<Figure[]>;

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
}

export function median(values: number[]): number {
  return quantile(values, 0.5);
}

export function timed(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

export function rounded(value: number): string {
  return String(value >= 100 ? Math.round(value) : Number(value.toPrecision(value < 1 ? 2 : 3)));
}

export function ratio(what: string, ms: number, baseMs: number, atMost?: number): Figure {
  const detail = `${rounded(ms)} ms against ${rounded(baseMs)} ms`;
  return { what, value: ms / baseMs, unit: '×', atMost, detail };
}

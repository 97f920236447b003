import type { HostId } from '../hosts/hosts';
import { DEFAULT_HOST } from '../hosts/hosts';
import { DEFAULT_MODEL } from '../pricing/models';
import type { Code, Severity } from '../base/codes';
import type { Selection } from './schema';

export const CONFIG_FILE = 'footprint.json';

/** The kinds of item on a surface that can have a budget of their own. */
export const SLICES = ['tools', 'skills', 'agents', 'instructions', 'memory', 'servers'] as const;

/** What a budget can limit: a surface's floor, or a part of it. */
export const BUDGET_NAMES = ['floor', 'descriptions', ...SLICES] as const;
export type BudgetName = (typeof BUDGET_NAMES)[number];

/** One surface's budgets, in tokens. */
export type Budgets = Partial<Record<BudgetName, number>>;

/** Tokens, or a percentage of a floor. */
export type Amount = number | `${number}%`;
export const PERCENTAGE = /^\d+(\.\d+)?%$/;

/** Stands for the id of a project's only surface, until the project is read and that id is known. */
export const ONLY_SURFACE = '';

/** In the lock, a digest after this stands for a hook's command, which may hold a credential. */
export const DIGEST_NOTE = 'digest of its command: ';

export function each<Key extends string, Value>(
  keys: readonly Key[],
  value: Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>;
}

const DEFAULT_THRESHOLDS = {
  slack: { ...each(BUDGET_NAMES, 200), floor: 250 },
  limits: { toolTokens: 1000, skillLines: 500, skillTokens: 5000, instructionTokens: 5000 },
  usage: { minTurns: 100 },
  cold: { tokens: 300, frequency: 0.02 },
};

export interface Config extends Readonly<typeof DEFAULT_THRESHOLDS> {
  model: string;
  host: HostId;
  /** False where `host` is only the default. */
  namesHost: boolean;
  /** Tokens, in place of the window that the host gives the model. */
  contextWindow?: number;
  /** By surface id. Absent until a pin, and then every surface needs one. */
  surfaceBudgets?: Map<string, Budgets>;
  /** False until a pin has covered the scopes. One that has no budget is then only named. */
  gatesScopes: boolean;
  /** The surfaces that were pinned before a host's framing was counted. It comes on top of their budgets. */
  pinnedWithoutFraming: string[];
  /** Those that name no surface. They belong to the only one that sends anything. */
  budgets: Budgets;
  /** The parts that the next pin gates on each surface. */
  partsToPin: BudgetName[];
  /** What a pin adds above each figure. */
  headroom: Amount;
  /** How much a surface with no budget may grow against the base. */
  maxGrowth?: Amount;
  surfaces: Map<string, Selection>;
  frequency: Map<string, number>;
  deferred: Set<string>;
  include: string[];
  exclude: string[];
  rules: Partial<Record<Code, Severity | 'off'>>;
  /** Dollars per million input tokens of `model`. */
  price?: { input: number; cachedInput?: number };
}

export const DEFAULT_CONFIG: Config = {
  model: DEFAULT_MODEL,
  host: DEFAULT_HOST,
  namesHost: false,
  gatesScopes: false,
  pinnedWithoutFraming: [],
  budgets: {},
  partsToPin: [],
  headroom: 0,
  surfaces: new Map(),
  frequency: new Map(),
  deferred: new Set(),
  include: [],
  exclude: [],
  rules: {},
  ...DEFAULT_THRESHOLDS,
};

export function isPinned(config: Config): boolean {
  return Object.keys(config.budgets).length > 0 || config.surfaceBudgets !== undefined;
}

import type { HostId } from '../hosts/hosts';
import { DEFAULT_HOST } from '../hosts/hosts';
import { DEFAULT_MODEL } from '../pricing/models';
import type { Code, Severity } from '../base/codes';

export const CONFIG_FILE = 'footprint.json';

/** The parts of the floor. */
export const SLICES = ['tools', 'skills', 'agents', 'instructions', 'memory'] as const;
export type Slice = (typeof SLICES)[number];

export const BUDGETS = ['floor', 'descriptions', ...SLICES, 'servers'] as const;
export type Budget = (typeof BUDGETS)[number];

/** A declared surface, as it is written. */
export interface Selection {
  of?: string;
  tags?: string[];
  /** Patterns, or `file#EXPORT` for a list in the project's code. */
  names?: string[] | string;
  files?: string[];
}

export interface Config {
  model: string;
  host: HostId;
  /** False where `host` is only the default. */
  namesHost: boolean;
  /** Tokens, in place of the window that the host gives the model. */
  contextWindow?: number;
  budgets: Partial<Record<Budget, number>>;
  /** By surface id. Absent in a config that was pinned before there were surfaces. */
  surfaceBudgets?: Map<string, number>;
  surfaces: Map<string, Selection>;
  slack: Record<Budget, number>;
  limits: {
    toolTokens: number;
    skillLines: number;
    skillTokens: number;
    instructionTokens: number;
  };
  frequency: Map<string, number>;
  deferred: Set<string>;
  include: string[];
  exclude: string[];
  rules: Partial<Record<Code, Severity | 'off'>>;
  usage: { minTurns: number };
  cold: { tokens: number; frequency: number };
  /** Dollars per million input tokens of `model`. */
  price?: { input: number; cachedInput?: number };
}

export const DEFAULT_CONFIG: Config = {
  model: DEFAULT_MODEL,
  host: DEFAULT_HOST,
  namesHost: false,
  budgets: {},
  surfaces: new Map(),
  slack: {
    floor: 250,
    descriptions: 200,
    tools: 200,
    skills: 200,
    agents: 200,
    instructions: 200,
    memory: 200,
    servers: 200,
  },
  limits: { toolTokens: 1000, skillLines: 500, skillTokens: 5000, instructionTokens: 5000 },
  frequency: new Map(),
  deferred: new Set(),
  include: [],
  exclude: [],
  rules: {},
  usage: { minTurns: 100 },
  cold: { tokens: 300, frequency: 0.02 },
};

export function isPinned(config: Config): boolean {
  return Object.keys(config.budgets).length > 0 || config.surfaceBudgets !== undefined;
}

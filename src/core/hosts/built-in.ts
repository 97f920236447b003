import { lowerBound, mayDiffer } from '../base/entries';
import type { Gap } from '../base/entries';
import type { Files } from '../base/files';
import { stringOf } from '../base/text/values';
import type { HostCapture } from './capture';
import type { Host } from './host';
import type { Setting } from './mcp-facts';
import type { Model } from './window';

/** What some settings, made together, do to a host's own part. */
export interface BuiltInChange {
  /** The settings, as `settingsOn` names them. */
  when: string[];
  /** For each group of `models`. It comes on top of every other row that applies. */
  tokens: number[];
  /** Present where it is worth offering: how a project makes the settings, and what it loses. */
  offer?: { settings: Setting[]; givesUp: string };
}

/** A host's own prompt and tools, as measured in an empty repository. See docs/coding-agents.md. */
export interface BuiltInTable {
  version: string;
  /** Tokens by model. The models of one group are sent the same tools. */
  models: Record<string, number>[];
  changes: BuiltInChange[];
  /** The model that the host's settings choose, the user's included. */
  modelIn?(files: Files): unknown;
  /** Tokens of what it says about the project's files, which no budget should follow. */
  aboutProject?(files: Files): number;
  /** The settings that change it, the user's included. One with no row was not measured. */
  settingsOn(files: Files): string[];
}

/** What a host sends of its own, with the settings as they are. */
export interface BuiltIn {
  /** Undefined where nothing was measured. */
  tokens: number | undefined;
  /** For people: what was measured. */
  note: string;
  gaps: Gap[];
  /** The user's own measurement, whose parts `tokens` then adds up. */
  capture?: HostCapture;
  /** The model that the host runs, which the total is counted and priced in. */
  model?: Model;
  /** What the total adds to the rows: for those that were not sent, and for that model. */
  corrections?: { unsent: number; model: number };
}

/** The model that a host's settings choose, where they name one. */
export function ownModelOf({ builtIn }: Host, files: Files): string | undefined {
  const model = stringOf(builtIn?.modelIn?.(files));
  return model && !/^(auto|default)/.test(model) ? model : undefined;
}

/** `model` is an id of the model table, or undefined for any other. */
export function builtInOf(host: Host, model: string | undefined, files: Files): BuiltIn {
  const { title, builtIn: table } = host;
  const unmeasured = `${title}'s own prompt and tools are not measured`;
  if (!table) return { tokens: undefined, note: 'Not measured.', gaps: [lowerBound(unmeasured)] };

  const on = new Set(table.settingsOn(files));
  const applied = table.changes.filter(({ when }) => when.every((name) => on.has(name)));
  const about = table.aboutProject?.(files) ?? 0;
  const byModel = new Map(
    table.models.flatMap((group, column) => {
      const change = applied.reduce((sum, { tokens }) => sum + (tokens[column] ?? 0), about);
      return Object.entries(group).map(([id, tokens]) => [id, tokens + change] as const);
    }),
  );
  const tokens = byModel.get(model ?? '');
  const unknown = [...on].filter((name) => !table.changes.some(({ when }) => when.includes(name)));
  const gaps = unknown.map((name) => mayDiffer(`${unmeasured} with ${name} set`));
  const but = unknown.length > 0 ? `, but not with ${unknown.join(' or ')} set` : '';
  const source = `Measured in ${title} ${table.version}`;
  if (tokens !== undefined) return { tokens, note: `${source} with ${model}${but}.`, gaps };
  return {
    tokens: Math.min(...byModel.values()),
    note: `${source} with other models only${but}. This is the least of them.`,
    gaps: [lowerBound(`${unmeasured} with this model`), ...gaps],
  };
}

/** The rows for a host's own tools, from each tool's cost and what is lost without it. */
export function withoutTools(
  tools: Record<string, [tokens: number[], givesUp?: string]>,
  settingFor: (tool: string) => Setting,
): BuiltInChange[] {
  return Object.entries(tools).map(([tool, [tokens, givesUp]]) => ({
    when: [off(tool)],
    tokens: tokens.map((count) => -count),
    offer: givesUp === undefined ? undefined : { settings: [settingFor(tool)], givesUp },
  }));
}

/** The name of a setting that takes a tool away. */
export const off = (tool: string): string => `${tool} off`;

/** The tool or other feature that a setting takes away, as a log's reader names its use. */
export const featureOf = (setting: string): string => setting.replace(/ off$/, '');

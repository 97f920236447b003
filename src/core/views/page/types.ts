import type { Slice } from '../../config/config';
import type { Verdict } from '../../ledger/ratchet';

// What the report page draws. Figures come worded, so the page can't disagree with the editor.

export interface Link {
  href: string;
  /** Zero-based. */
  line: number;
}

/** Undefined for a file that can't be linked. */
export type HrefOf = (file: string, line: number) => string | undefined;

export type Group = Slice | 'overhead';

export interface Row {
  id: string;
  name: string;
  group: Group;
  /** Sent on every turn. */
  tokens: number;
  figure: string;
  share: string;
  /** Its file and line, or what it consists of. */
  where: string;
  frequency?: string;
  link?: Link;
}

export interface Part {
  group: Group;
  tokens: number;
  figure: string;
  share: string;
  /** They add up to `tokens`. The last may stand for many small items. */
  tiles: Row[];
}

export interface Summary {
  floor: string;
  /** The floor where the host defers MCP tools by default. */
  onHost?: string;
  /** Absent for an estimator, which is no model. */
  window?: { share: string; size: string; parts: { group: Group; fraction: number }[] };
  money?: { uncached: string; cached?: string };
  budgets: { name: string; figures: string; verdict: Verdict; text: string }[];
  budgetNote?: string;
}

export interface Point {
  row: Row;
  /** Calls per turn. Absent where it is only assumed. */
  frequency?: number;
  cold: boolean;
}

export interface Scatter {
  points: Point[];
  cold: { tokens: number; frequency: number };
  note: string;
}

export interface Memory {
  verdict: string;
  bars: {
    label: string;
    figure: string;
    parts: { label: string; tokens: number; figure: string }[];
    link?: Link;
  }[];
  note?: string;
}

export interface Saving {
  id: string;
  title: string;
  /** By how much the floor falls if this alone is done. */
  net: number;
  figure: string;
  share: string;
  note: string;
  link?: Link;
}

export interface PageData {
  project: string;
  subtitle: string;
  /** Why the figures may be incomplete. */
  alerts: { text: string; link?: Link }[];
  /** Absent where nothing was found. */
  summary?: Summary;
  parts: Part[];
  savings: Saving[];
  scatter?: Scatter;
  memory?: Memory;
  /** Everything on the floor, heaviest first. */
  rows: Row[];
  notes: string[];
}

/** From the page to the editor. The editor sends PageData. */
export type PageMessage =
  { type: 'ready' } | { type: 'open'; link: Link } | { type: 'choose'; surface: string };

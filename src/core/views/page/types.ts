import type { Slice } from '../../ledger/item';
import type { Verdict } from '../../ledger/ratchet';

// What the report page draws. Figures come worded, so the page can't disagree with the editor.

export interface Link {
  href: string;
  /** Zero-based. */
  line: number;
}

/** Undefined for a file that can't be linked. */
export type LinkTo = (file: string, line: number) => Link | undefined;

/** Something that takes up a part of the floor. */
export interface Sized {
  group: Slice | 'overhead';
  /** The group's name. */
  kind: string;
  /** Sent on every turn. */
  tokens: number;
  figure: string;
  share: string;
}

export interface Row extends Sized {
  id: string;
  name: string;
  /** Its file and line, or what it consists of. */
  where: string;
  frequency?: string;
  link?: Link;
}

export interface Part extends Sized {
  /** They add up to `tokens`. The last may stand for many small items. */
  tiles: Row[];
}

export interface Budget {
  verdict: Verdict | 'unjudged';
  text: string;
}

export interface Summary {
  floor: string;
  /** All before you type, where that is more than the floor. The window and the price use it. */
  total: string | false;
  /** Absent for an estimator, which is no model. */
  window?: { size: number; figure: string; share: string };
  /** Dollars for 1,000 turns, where the price is known. */
  uncached: string | false;
  cached: string | false;
  budget: Budget;
}

export interface Scatter {
  /** A frequency is in calls per turn, and absent where it is only assumed. */
  points: { row: Row; frequency?: number; cold: boolean }[];
  cold: { tokens: number; frequency: number };
  note: string;
}

export interface Memory {
  verdict: string;
  bars: {
    label: string;
    figure: string;
    segments: { group: string; fraction: number }[];
    note: string | false;
    link?: Link;
  }[];
}

export interface Saving {
  id: string;
  title: string;
  /** How the text that it moves starts. */
  firstLines?: string[];
  /** By how much the floor falls, on top of the steps before it. */
  net: number;
  figure: string;
  /** The floor after it. */
  left: string;
  note: string;
  link?: Link;
}

export interface Savings {
  lead: string;
  steps: Saving[];
  /** Some step is an edit that the editor can make. */
  canApply: boolean;
}

export interface Subtotals {
  title: string;
  lead: string;
  lines: { label: string; figure: string; note?: string }[];
}

export interface SurfaceLine {
  id: string;
  title: string;
  tokens: number;
  figure: string;
  /** Such as "9 tools". */
  holds: string;
  budget?: Budget;
}

/** One surface in full. */
export interface SurfacePage {
  id: string;
  title: string;
  subtitle: string;
  summary: Summary;
  parts: Part[];
  /** On a host that has the user's own files or measurement: the parts of its total. */
  totalParts: Part[];
  subtotals: Subtotals[];
  /** Absent until the editor has planned the surface. */
  savings?: Savings;
  scatter?: Scatter;
  /** All that it sends, heaviest first. */
  rows: Row[];
  notes: string[];
}

export interface PageData {
  project: string;
  /** Why the figures may be incomplete. */
  alerts: { text: string; link?: Link }[];
  /** Largest first. Empty where nothing was found. */
  surfaces: SurfaceLine[];
  scopes: { title: string; lead: string; lines: SurfaceLine[] };
  /** The first is shown first. The editor sends only the chosen one. */
  pages: SurfacePage[];
  memory?: Memory;
}

/** From the page to the editor. The editor sends PageData. */
export type PageMessage =
  { type: 'ready' } | { type: 'open'; link: Link } | { type: 'choose' | 'plan'; surface: string };

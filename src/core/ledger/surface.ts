import type { Gap, Load, ToolDefinition } from '../base/entries';
import type { Reach } from '../base/reach';
import type { ToolSet } from '../base/sets';
import type { BuiltIn } from '../hosts/built-in';
import type { HostId } from '../hosts/hosts';
import type { Range } from '../base/text/source';
import type { Cost, Model } from '../pricing/pricer';
import type { Item } from './item';

export type SurfaceKind =
  'host' | 'scope' | 'server' | 'plugin' | 'extension' | 'agent' | 'library' | 'declared';

/** What one item sends on one surface. */
export interface SurfaceRow {
  item: Item;
  /** As it is sent here, which may be with a prefix. */
  name: string;
  /** On every turn, in the surface's model. */
  tokens: number;
  load: Load;
  /** What rounding left out of `tokens`: see `Cost`. */
  spare: number;
  approximate: boolean;
  /** Its share of the `descriptions` budget, which only the project's own tools have. */
  description: Cost;
  /** Those of its item that bear on what it sends here. */
  gaps: readonly Gap[];
  /** A tool as it is sent here. */
  definition?: ToolDefinition;
  /** The server or agent whose surface this is, and why it allows no deferral of the tool. */
  sender?: { set: ToolSet; keepLoaded?: string };
}

/** What a surface pays once, whatever its items. */
export interface OverheadRow {
  role: 'preamble' | 'search' | 'listing' | 'framing' | 'rounding';
  label: string;
  tokens: number;
  /** The file that causes it. */
  file?: string;
}

/** One thing that is sent together. Its rows and its overhead add up to `tokens`, its floor. */
export interface Surface {
  /** `kind:name`, with a path only where two would collide. A declared one has its key. */
  readonly id: string;
  readonly kind: SurfaceKind;
  readonly name: string;
  /** For people: "Claude Code", "Server git", "Agent Triage". */
  readonly title: string;
  /** Goes into its id where two surfaces have one name. */
  readonly path: string;
  /** The server or agent that it is. */
  readonly set?: ToolSet;
  /** A server as it answered, or an agent as it asked, and not only as its source reads. */
  readonly captured?: boolean;
  /** Where all its tools are written in a list, or are copies of tools that count elsewhere. */
  readonly toolsFrom?: 'list' | 'copies';
  readonly silent?: ToolSet['silent'];
  readonly host?: HostId;
  /** Of a scope: whose floor it adds to, and for which files. */
  readonly scope?: {
    host: HostId;
    reach: Reach;
    /** The host's own surface, then the scopes that have always loaded where this one has. */
    above(): Surface[];
  };
  /** Where it is created or declared, for its lens. */
  readonly site?: { file: string; range: Range };
  readonly model: Model;
  readonly tokens: number;
  /** In no particular order. */
  readonly rows: readonly SurfaceRow[];
  readonly overhead: readonly OverheadRow[];
  /** Its own and its rows', each cause once. */
  readonly gaps: readonly Gap[];
  /** Those that belong to no row. */
  readonly ownGaps: readonly Gap[];
  readonly approximate: boolean;
  /** Some figure on it is the last from before a syntax error in an open file. */
  readonly waiting: boolean;
  /** The user's own files, servers and plugins. They are no part of `tokens`, and never gated. */
  readonly personal: readonly SurfaceRow[];
  /** A host's own prompt and tools. Never gated. */
  readonly builtIn?: BuiltIn;
  /** All that is sent before the user types: `tokens`, `personal`, `builtIn`, and what is above a scope. */
  readonly total: number;
  readonly notes: readonly string[];
  rowOf(itemId: string): SurfaceRow | undefined;
}

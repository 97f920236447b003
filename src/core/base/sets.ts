import type { Gap, Load, Residue, SearchTool, ToolDefinition } from './entries';
import type { Range } from './text/source';

// What is sent together, as readers see it. The ledger makes surfaces of these.

/** An MCP server, an agent or request, or an editor's extension. The file that creates it reports it. */
export interface ToolSet {
  kind: 'server' | 'agent' | 'extension';
  /** Equal from every file that refers to it, such as `src/app.py#mcp`. Never shown or stored. */
  key: string;
  /** Its surface's id is made of this, so it must not depend on line numbers. */
  name: string;
  file: string;
  /** Its lens goes above the first line. */
  range: Range;
  /** As its code names it. One that we don't know gives way to the project's. */
  model?: string;
  /** The search tools that it sends. */
  searchTools?: SearchTool[];
  /** Its tools go to Chat Completions, whose preamble differs. */
  chatCompletions?: boolean;
  /** Of a server in source. */
  catalog?: Catalog;
  /** Our code takes out of its list what this library adds. */
  shortens?: SchemaMaker;
  /** It is a server's own answer, such as a snapshot, and so holds no tool but its members. */
  captured?: boolean;
  capture?: AgentCapture;
  /** What it sends before the cache marker changes from one request to the next. */
  isUnstable?: boolean;
  silent?: Silence;
  /** What is unknown about the set as a whole, such as a list that is filtered at run time. */
  gaps?: Gap[];
  /** Plain sentences for the hover. */
  notes?: string[];
}

export type SchemaMaker = 'zod' | 'pydantic';

/** Our TypeScript module, its first two versions, our Python class, or a transform of FastMCP's. */
export type CatalogForm = 'module' | 'earlier-module' | 'class' | 'fastmcp-bm25' | 'fastmcp-regex';

/** How a measured agent differed from what was read in its source. */
export interface AgentCapture {
  /** The agent in source that it is: the `index`th of its name in that file, beside `others`. */
  source?: { file: string; index: number; gaps: number; unsent: string[]; others?: string[] };
  /** By tool or role: the tokens that were sent beyond the reading, and that reading's gaps. */
  read: Map<string, { tokens: number; gaps: number }>;
}

/** Nothing is known of a set but that a package depends on an SDK. */
export interface Silence {
  folder: string;
  /** Each file that makes a system message, with the files that import it. */
  messages: string[][];
  /** Its code speaks of a system prompt. */
  namesPrompt: boolean;
}

/** The catalog that a server has, with one of the two lists, or the one that it could be given. */
export interface Catalog {
  form: CatalogForm;
  listed?: string[];
  moved?: string[];
  /** Why no edit could make or change it. */
  blocked?: string;
}

/** Says that a set sends an entry: a tool, a prompt, or a server's instructions. */
export interface Membership {
  /** The set's key. */
  set: string;
  /** The entry's own `file` and `name`, which may be another file's. */
  file: string;
  name: string;
  /** Tells namesakes in one file apart, and stands in where that file is not counted. */
  definition?: ToolDefinition;
  /** Only what this set does differently from the entry, such as another name or deferring it. */
  sent?: { definition?: ToolDefinition; load?: Load; keeps?: Residue };
  /** It sends another file's tool itself, and no copy of it. */
  isOriginal?: boolean;
  /** Why this set allows no deferral of it, such as a tool choice that names it. */
  keepLoaded?: string;
  /** The set only calls it, so a server that serves it keeps it too. */
  isShared?: boolean;
}

/** Says that a set also sends all of another's tools. A mounted server has no surface of its own. */
export interface Mount {
  set: string;
  child: string;
  /** Goes before each tool's name, with its separator: `jira_`. */
  prefix?: string;
}

/** A selection of tools under `surfaces` in the config. Every part that is given must hold. */
export interface Declaration {
  key: string;
  file: string;
  range: Range;
  /** The id of the surface that it selects from. */
  of?: string;
  tags?: string[];
  /** Patterns as written, or the names in the exported list. */
  names?: string[];
  files?: string[];
}

/** All that one file says about what is sent together. */
export interface Grouping {
  sets: ToolSet[];
  memberships: Membership[];
  mounts: Mount[];
  declarations: Declaration[];
}

/** Where a file creates an MCP server, whether or not any reader can read its tools. */
export interface ServerSign {
  file: string;
  range: Range;
}

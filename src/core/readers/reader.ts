import type { Entry, SearchTool } from '../base/entries';
import type { HostId } from '../hosts/hosts';
import type { Files, ReadAsset } from '../base/files';
import type { Problem } from '../base/problem';
import type { Grouping, ServerSign } from '../base/sets';
import type { Range, Source } from '../base/text/source';
import type { Intent, ToolEdit } from '../tools/intents';
import type { AskImports } from './imports';

/** A workflow's call of a subagent. It is no item, but it has a lens. */
export interface AgentCall {
  range: Range;
  label?: string;
  /** Absent where the option is missing; `unresolved` where only running the code would tell. */
  model?: string;
  effort?: string;
}

export interface Reading extends Partial<Grouping> {
  entries?: Entry[];
  problems?: Problem[];
  /** The search tools that the file's requests carry. Each provider's is charged once. */
  searchTools?: SearchTool[];
  agentCalls?: AgentCall[];
  serverSigns?: ServerSign[];
  /** The files, this one or ones that it imports, whose syntax errors may have changed the result. */
  broken?: string[];
}

export interface ReadContext {
  /**
   * Unsaved text included. The ledger notes every path asked for here, and reads the file again
   * when one of them changes, appears or goes.
   */
  files: Files;
  /** Where it is given, the file's text can be had again from here, and need not be kept. */
  laterFiles?: Files;
  host: HostId;
  /** Only that host's floor is wanted, so what it can't load may be left out. */
  onlyLoaded?: boolean;
  /** The project's absolute path, where the user's own settings for it are read too. */
  projectPath?: string;
  /** Today in UTC, as YYYY-MM-DD. */
  today: string;
  readAsset: ReadAsset;
  /** Asks the import graph. The reading is repeated when the answer changes. */
  askImports: AskImports;
  /** Whether a .gitignore names the file. It reads them through the `files` that it is given. */
  isIgnored?(file: string, files: Files): boolean;
  /** Whether its path says that it is a test, a sample, a manual or a dependency. */
  isAside?(file: string): boolean;
  /** Every file that counts, at the price of a walk through `files`. */
  allFiles?(files: Files): string[];
}

/** One format. Its result depends on nothing but the source and the context. */
export interface Reader {
  /** By path alone. Several readers may take one file. */
  matches(file: string): boolean;
  /** Its result depends on `context.host`, so it is run for each host in play. */
  perHost?: boolean;
  /** The strings in a list that the source exports. Undefined where not all of them can be read. */
  readNames?(source: Source, exported: string, context: ReadContext): Promise<string[] | undefined>;
  /** Never throws on bad input: it reports a problem. */
  read(source: Source, context: ReadContext): Reading | Promise<Reading>;
  /** Edits the tools that it read from this source. Throws a UserError where no safe edit exists. */
  editTools?(source: Source, intent: Intent, context: ReadContext): Promise<ToolEdit>;
}

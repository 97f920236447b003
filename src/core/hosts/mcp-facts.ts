import type { Json, Residue, ToolDefinition, ToolEntry } from '../base/entries';
import type { Files } from '../base/files';
import type { Range } from '../base/text/source';
import type { JsonPath } from '../syntax/json-edit';
import type { Loading, Plugin } from './host';

// What a host's file says about MCP servers.

/** A file of servers, and how its host starts them, so that `capture` and `call` can do the same. */
export interface McpConfig {
  file: string;
  /** The key that holds the servers. */
  key: string;
  /** The key under which it holds more settings for each project, by absolute path. */
  projectsKey?: string;
  /** What is expanded: nothing, `${NAME}`, also `$NAME`, or `{env:NAME}` and `{file:PATH}`. */
  variables: 'none' | 'braced' | 'bare' | 'env-and-file';
  /** Variables that stand for the project's folder or the plugin's. */
  folderVariables?: Record<string, 'project' | 'plugin'>;
  /** A server starts although a variable is unset. */
  keepsUnset?: boolean;
  /** An entry with the common keys: `command`, `args`, `env`, `url`. */
  normalize?(settings: Record<string, unknown>): Record<string, unknown>;
  /** Whether a server gets this variable of the user's. By default it gets all. */
  inherits?(variable: string, settings: Record<string, unknown>): boolean;
  /** A variable that it sets to the project's folder. */
  projectVariable?: string;
  /** It answers `roots/list` with the project's folder. */
  hasRoots?: boolean;
  /** The file that keeps it from starting a server, apart from the setting that `switchOff` makes. */
  blockedIn?(server: ConfiguredServer, files: Files, projectPath?: string): string | undefined;
}

export interface ServerSettings {
  name: string;
  file: string;
  settings: Record<string, unknown>;
  /** The whole file, where some hosts list the servers that are off. */
  document: Record<string, unknown>;
}

export interface ConfiguredServer extends ServerSettings {
  config: McpConfig;
  /** The keys that lead to it in its file. */
  path: JsonPath;
  range: Range;
  nameRange: Range;
  /** The plugins that bring it. */
  plugins: Plugin[];
  /** It is to be measured apart from its namesake in another host's config. */
  isSecond?: boolean;
}

export type McpTool = Pick<ToolEntry, 'definition' | 'alwaysLoad'>;

/** What a host or an API cuts or refuses. */
export interface ToolLimits {
  /** Characters of a tool's full name. A longer one is refused, unless it `cutsName`. */
  name?: number;
  cutsName?: boolean;
  tools?: number;
  needsArrayItems?: boolean;
  rootCombinators?: 'flattened' | 'removed' | 'refused';
}

/** A value in a settings file. Undefined removes it, and index -1 adds to a list. */
export interface Setting {
  file: string;
  path: JsonPath;
  value?: Json;
}

export interface McpFacts {
  /** The first to name a server decides. */
  configs: McpConfig[];
  /** What stays of a deferred tool, and whether deferring rests on the model's tool search. */
  defers?: { keeps: Residue; needsToolSearch: boolean };
  /** How a tool loads depends on the number of tools that all servers list together. */
  countsTools?: boolean;
  /** The name that the model calls a tool by, before any cut. */
  nameOf(server: string, tool: string): string;
  /** The definition that it sends, where that differs in more than its name. */
  rewrite?(named: ToolDefinition, original: ToolDefinition, server: ServerSettings): ToolDefinition;
  /** Characters kept of a description, and of a server's instructions. */
  textCap?(files: Files): number;
  /** What it sends of a server's instructions, where that is not all that `textCap` keeps. */
  instructions?(text: string, count: number): string;
  limits?: ToolLimits;
  /** Why it does not start the server. */
  off?(server: ServerSettings, files: Files): string | undefined;
  /** Why the lists in a server's entry leave a tool out. It goes before `loading`. */
  leavesOut?(server: ServerSettings, tool: string): string | undefined;
  /** `count` is how many tools there are: see `countsTools`. */
  loading(server: ServerSettings, tool: McpTool, files: Files, count: number): Loading;
  /** The setting that has it defer the server's tools. */
  deferSwitch?(server: ConfiguredServer, files: Files): (Setting & { title: string }) | undefined;
  /** The setting that disables one tool, where that is a way to make up for not deferring it. */
  toolSwitch?(server: ConfiguredServer, tool: string, files: Files): Setting | undefined;
  /** The setting that keeps it from starting a server. It leaves the entry whole, for `call` to read. */
  switchOff?(server: ConfiguredServer): Setting;
  /** The settings that leave a server only the `kept` tools. None where no file of the project can. */
  keepOnly?(server: ConfiguredServer, kept: string[], dropped: string[]): Setting[];
}

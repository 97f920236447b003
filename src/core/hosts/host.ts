import type { Entry, ListedEntry, Load, StartHook } from '../base/entries';
import type { Files } from '../base/files';
import type { Reach } from '../base/reach';
import type { Source } from '../base/text/source';
import type { JsonPath } from '../syntax/json-edit';
import type { BuiltInTable } from './built-in';
import type { McpConfig, McpFacts } from './mcp-facts';

// What a host's file says about it. Paths are relative to the project, or start with `~/`.

/** When a host loads something, with the reason as a sentence. */
export interface Loading {
  load: Load;
  reach?: Reach;
  note?: string;
  /** Why it is not loaded, in a few words. The note stands in where it is absent. */
  reason?: string;
  /** The project defines it, but the host does not send it from where it lies. */
  loose?: boolean;
}

export interface RuleFolder {
  folder: string;
  suffix: string;
  /** One that names no files is always on. */
  isOnByDefault?: boolean;
  /** The frontmatter key that says when a rule loads. */
  scope: 'paths' | 'applyTo' | 'alwaysApply';
  /** Subfolders that hold something else. */
  except?: string[];
}

export interface InstructionFacts {
  /** File names that load on every turn from the project's folder, and on demand from below it. */
  names: string[];
  /** Whole paths that load on every turn. */
  files: string[];
  rules: RuleFolder[];
  /** Nothing in a subfolder loads, unless that is the folder which is open. */
  skipsSubfolders?: boolean;
  /** Files that load only where none of the others lies beside them. */
  givesWay?: Record<string, string[]>;
  /** A file gives way to one in the project's folder or above it, too. */
  givesWayAbove?: boolean;
  /** Of files in one folder that have the same text, only the first is sent. */
  skipsCopies?: boolean;
  /** Hops of `@path` imports. */
  importDepth?: number;
  /** Those of `names` whose imports are not followed. */
  importsNothingIn?: string[];
  /** One of `names` that another imports is sent in both places. */
  repeatsImports?: boolean;
  /** Block-level HTML comments and frontmatter are not sent. */
  stripsComments?: boolean;
  /** A rule whose frontmatter is no valid YAML loses its scope. */
  strictScope?: boolean;
  /** A larger file is skipped whole. */
  maxFileBytes?: number;
  /** The files from the repository's root down to a folder are cut at this size, together. */
  chainCap?: { bytes: number; setting: string };
  /** The line that tells the model of a rule on every turn, where there is one. */
  ruleLine?(rule: { file: string; description: string; globs: string; always: boolean }): string;
  /** Tokens of the sentences around those lines. */
  once?: number;
  /** What the project's settings change of these facts. */
  configured?(files: Files): Partial<InstructionFacts>;
  /** Why the settings leave a file out. */
  excludes?(file: string, personal: boolean, files: Files): string | undefined;
}

export type ListedKind = ListedEntry['kind'];

/** A skill, command or agent, as a host's rules see it. */
export interface ListedFile {
  file: string;
  name: string;
  /** Its name by its path alone. */
  pathName: string;
  inPlugin: boolean;
  files: Files;
  /** A frontmatter value as text, as a list, and as a switch. */
  text(key: string): string | undefined;
  items(key: string): string[];
  isOn(key: string): boolean;
}

export interface ListedLoading extends Loading {
  /** What is sent in place of the usual line. */
  sends?: 'name' | 'body';
  /** Present where it was surely meant to load and never does, with the path from which it would. */
  mistake?: { remedy: string; path?: string };
}

export interface RoutingFacts {
  effortKey: 'effort' | 'reasoning-effort';
  efforts: string[];
  /** It takes only Claude's models. Other hosts name theirs freely, so those can't be checked. */
  checksModel?: boolean;
}

/** How a host finds and lists skills, commands or agents. */
export interface ListedFacts {
  folders: string[];
  /** The folders once the project's settings have added and removed some. */
  configured?(files: Files): string[];
  /** How its files end. A skill is always a SKILL.md. */
  suffix?: string;
  /** A file that ends so is in this host's format wherever it lies. */
  ownSuffix?: string;
  /** The key that holds the body, where its files are TOML. */
  bodyKey?: string;
  /** How many folders deep a skill is found. One by default. */
  depth?: number;
  /** Those in a subfolder of the project are listed once a file there is touched. */
  foundBelow?: boolean;
  /** Of copies with one path in several of its folders, only the first counts. */
  skipsCopies?: boolean;
  /** Frontmatter keys without which it is skipped. */
  needs?: string[];
  /** `disable-model-invocation` keeps it out of the listing. */
  readsManualKey?: boolean;
  /** Absent where the host lists none, so that they load only when the user types them. */
  line?(listed: { name: string; description: string }, file: ListedFile): string;
  /** What its line says after the description, in whichever host's listing. */
  detail?(file: ListedFile): string;
  /** Tokens of the sentences around the listing. */
  once?: number;
  /** Characters of one description. */
  descriptionCap?(file: ListedFile): number;
  /** `when_to_use` is listed after the description. */
  listsWhenToUse?: boolean;
  /** With no description, the body's first paragraph is listed. */
  describesFromBody?: boolean;
  /** The frontmatter key that names the skills whose whole text an agent starts with. */
  preloadKey?: string;
  /** Where it reads only the first bytes of a file, whichever host the project is for. */
  fileCap?(file: string, files: Files): { bytes: number; of: string } | undefined;
  /** The frontmatter keys that it documents. */
  keys?: string[];
  /** Present where an agent can choose its model and effort. */
  routing?: RoutingFacts;
  /** What its frontmatter or the settings do to it. Undefined where it is listed as usual. */
  loading?(file: ListedFile): ListedLoading | undefined;
}

/** The room for the whole listing of skills. */
export interface ListingBudget {
  size: number;
  /** What the host's own skills take of it first. */
  taken?: number;
  unit: 'characters' | 'bytes';
  /** What happens past it. `names` gives further room for bare names. */
  overflow: 'drops-descriptions' | 'shortens-evenly' | { names: number };
}

/** What a host sends around one item. */
export interface Framing {
  /** What varies from item to item, and the tokens of the words that don't. */
  text?: string;
  tokens?: number;
  /** Tokens that it pays once, for all items of the kind. */
  once?: number;
}

/** Text that a settings file puts in every session. */
export interface Injection {
  name: string;
  /** The keys that lead to the setting. */
  path: JsonPath;
  note: string;
  /** The text itself, or the file that holds it. With neither, it can't be known. */
  text?: string;
  file?: string;
  /** Names what is missing in that case. The lock keeps it, so a change of it is refused. */
  unknown?: string;
  /** Of a hook's command. */
  digests?: string[];
  startHook?: StartHook;
  /** The files that a hook's command names. */
  runs?: string[];
  dropsFrontmatter?: boolean;
  /** The plugin that the setting enables, where no marketplace here leads to it. */
  missingPlugin?: string;
}

/** A manifest or a marketplace entry. */
export interface Declaration {
  file: string;
  path: JsonPath;
  value: Record<string, unknown>;
}

export interface Plugin {
  host: Host;
  format: PluginFormat;
  name: string;
  /** '' where the project itself is the plugin. */
  folder: string;
  manifest?: Declaration;
  listing?: Declaration;
  /** The declaration that stands for it. */
  declaration: Declaration;
}

export type PluginPart = ListedKind | 'context' | 'servers' | 'hooks';

/** A setting that turns a plugin on or off. */
export interface PluginSwitch {
  name: string;
  path: JsonPath;
  isOn: boolean;
}

export interface PluginFormat {
  noun: string;
  manifest: string;
  marketplace?: string;
  /** How its servers are written. */
  config: McpConfig;
  /** The files and folders of one part, from the plugin's folder. */
  paths(part: PluginPart, plugin: Plugin): string[];
  /** What the host calls its skills, commands and agents, and its servers. */
  listedName?(plugin: Plugin, name: string): string;
  serverName?(plugin: Plugin, name: string): string;
  /** Absent where a project can't enable one. `file` is the project's, and the first of `layers` wins. */
  switch?: { file: string; layers: string[]; read(file: string, files: Files): PluginSwitch[] };
  /** The user's own. `marketplace` is the file that lists one under `name`. */
  installed?(files: Files): { folder: string; name?: string; marketplace?: string }[];
}

/** A rule, a hook or a list of allowed tools, which goes by an MCP tool's name. */
export interface Guard {
  kind: 'rule' | 'hook' | 'list';
  /** For people, such as "a deny rule". */
  what: string;
  /** Its patterns, which hold the names of the servers that it is for. */
  written: string;
  matches(server: string, tool: string): boolean;
}

export interface GuardFacts {
  /** The files and folders that may hold guards. */
  paths: string[];
  /** The kinds whose frontmatter may too. Agents by default. */
  listed?: ListedKind[];
  read(settings: Record<string, unknown>, source: Source): Guard[];
}

export interface Host<Id extends string = string> {
  id: Id;
  title: string;
  /** Its own folders, such as `.claude`. */
  homes: string[];
  /** Where it keeps other checkouts of the project. */
  worktrees?: string;
  /** The folders of its subagents' memories. */
  agentMemory?: string[];
  /** One of these in a project shows that the host is used there. */
  signs: string[];
  /** It is present only where no other present host reads these files. */
  standsIn?: boolean;
  /** It also loads from the folders above the project, up to the repository's root. */
  readsAbove?: ('instructions' | ListedKind)[];
  /** Files in the project that are one user's, always or where Git ignores them. */
  personalNames?: string[];
  personalIfIgnored?: string[];
  /** Where it runs only some models. `isDefault` makes the usual one the config's default. */
  models?: { runs: RegExp; usual: string; isDefault?: boolean };
  /** Where it uses less than the model's whole window. */
  window?(model: { id: string; contextWindow: number }, files: Files): number;
  /** Absent where it could not be run and measured. */
  builtIn?: BuiltInTable;
  /** How much of MEMORY.md loads. */
  memoryCap?: MemoryCap;
  instructions: InstructionFacts;
  skill: ListedFacts;
  command?: ListedFacts;
  agent?: ListedFacts;
  listingBudget?(window: number | undefined, files: Files, model: string): ListingBudget;
  /** Asked about each item that is sent, or deferred. */
  framing?(entry: Entry, load: Load, model: string): Framing | undefined;
  /** The files whose settings name more files or add text. */
  settingsFiles?: string[];
  injected?(settingsFile: string, files: Files): Injection[];
  hooks?: {
    /** Those whose hooks' output joins the context, a session's start first. */
    events: string[];
    takesPlainText: boolean;
    /** Whether the settings keep the hooks in this file from running. */
    areOff?(file: string, files: Files): boolean;
  };
  guards?: GuardFacts;
  mcp?: McpFacts;
  plugins?: PluginFormat;
}

export interface MemoryCap {
  lines: number;
  /** UTF-16 units. */
  characters: number;
}

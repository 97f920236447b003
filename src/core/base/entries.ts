import type { Reach } from './reach';
import type { Range, Source } from './text/source';

// An entry is an item as a reader sees it: text and ranges, not yet priced.

export type Load = 'always' | 'deferred' | 'on-demand' | 'optional';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** Something that could not be read, and what that does to a figure. */
export interface Gap {
  /** For people, such as the expression. Equal causes are said once. */
  cause: string;
  /** A `lower-bound` can only add (≥). What `may-differ` can change the figure either way (≈). */
  effect: 'lower-bound' | 'may-differ';
  /** It only hides which tools a server lists, so a capture settles it. */
  hidesTools?: boolean;
}

/** A plugin, marketplace entry or extension, at its manifest. */
export interface PluginRef {
  name: string;
  /** The id of the host that it is for. */
  host: string;
  file: string;
  range: Range;
  /** The entry as it is once this plugin is enabled, whichever host was asked. */
  entry: Entry;
}

interface BaseEntry {
  name: string;
  /** Usually the file that was read; an imported instruction file names itself. */
  file: string;
  /** The whole definition. Its lens goes above the first line. */
  range: Range;
  /** What a diagnostic about the whole entry underlines. */
  nameRange: Range;
  /** As its own text and the host decide. The ledger applies the config's `deferred`. */
  load: Load;
  /** The files for which the host sends it on every turn, where that is not from the start. */
  reach?: Reach;
  /** Plain sentences for the hover, such as why it loads as it does. */
  notes?: string[];
  /** Why the host doesn't load it and where it would, as a clause short enough for a lens. */
  notLoaded?: string;
  /** Any makes the item `partial`. */
  gaps?: Gap[];
  /** An open file has a syntax error, so this is what it gave when it last had none. */
  waiting?: boolean;
  /** The project has it, but no host loads it from where it lies. */
  loose?: boolean;
  /** The plugins that bring it, enabled or not. */
  plugins?: PluginRef[];
  /** The folder of the plugin that holds it. */
  plugin?: string;
  /** A file of one user, such as CLAUDE.local.md. Files under `~/` need not say so. */
  personal?: boolean;
  /** It comes from a capture of an agent or a hook. */
  captured?: boolean;
  /** What that capture counted beyond its text, which holds only what the repository has. */
  addedTokens?: number;
}

export interface ToolDefinition {
  name: string;
  description: string;
  /** Empty where the tool has none. */
  inputSchema: JsonObject;
  /** Example arguments, which only Anthropic's API takes. */
  inputExamples?: Json[];
  /** The line that names it while it is deferred, where a host sends other than its name. */
  listedAs?: string;
}

/** The wire format that a tool is sent in. */
export type Protocol = 'anthropic' | 'responses' | 'chat' | 'mcp';

/** What stays on the floor when a tool is deferred. */
export type Residue = 'nothing' | 'name' | 'name-and-description';

/** Whose search tool a request carries. */
export const SEARCH_TOOLS = ['anthropic', 'anthropic-regex', 'openai', 'ai-sdk'] as const;
export type SearchTool = (typeof SEARCH_TOOLS)[number];

/** The switch that defers a tool in its own format. */
export interface DeferSwitch {
  keeps: Residue;
  /** The search tool that deferring adds where the file has none. */
  search?: SearchTool;
  /** Completes the fix's title, such as "Claude Code's switch". */
  caveat?: string;
  /** Why this tool can't be deferred by an edit as things stand. No fix is offered then. */
  blocked?: string;
}

/** Where a part of a tool's definition is written, in any file. */
export interface TextSite {
  /** `['description']`, `['inputSchema', 'properties', 'id']` for a parameter, and so on. */
  path: (string | number)[];
  file: string;
  range: Range;
}

/** Text that defines one tool and does nothing else. It starts where the text before it ends. */
export interface Block {
  range: Range;
  /** It is a member of an array or a map, and not a statement. */
  inList: boolean;
}

export interface ToolEntry extends BaseEntry {
  kind: 'tool';
  definition: ToolDefinition;
  /** Its own name, where the definition's has the prefix of a mount. */
  unmountedName?: string;
  /** The group that a request sends it in. */
  namespace?: string;
  /** For people: "Anthropic", "MCP", "AI SDK". */
  format: string;
  /** Absent where it makes no difference to a price. */
  protocol?: Protocol;
  /** Its annotations say that it changes nothing. */
  readOnly?: boolean;
  /** Why it would not work as it should from a server's catalog. */
  keepListed?: string;
  origin: 'source' | 'list' | 'snapshot';
  /** It is what the package makes of its namesake in that file, so it counts in place of that. */
  supersedes?: string;
  /** The snapshots and lists that it stands in for, where it is a measured tool at its source. */
  measuredIn?: string[];
  /** What a declared surface can select it by. */
  tags?: string[];
  /** Those among them that the SDK's `tags` option gives. */
  sdkTags?: string[];
  /** How the tags start that only a run would tell. `''` stands for any. */
  unreadTags?: string[];
  texts?: TextSite[];
  /** An edit in it needs no other tool to be read again. */
  block?: Block;
  /** Absent where the format has none: the fix then lists the tool in the config. */
  deferSwitch?: DeferSwitch;
  /** Its own `_meta` asks the host to load it always, so no host's default defers it. */
  alwaysLoad?: boolean;
  /** The captured server that lists it. */
  server?: string;
  /** Its server is in the project's MCP config, so it is shown beside the floor. */
  external?: boolean;
  /** Its definition as the host sends it: renamed, cut or added to. It is what is priced. */
  hostDefinition?: ToolDefinition;
  /** The host defers it only on a model that has tool search. */
  needsToolSearch?: boolean;
}

export interface FrontmatterField {
  /** Absent where the value is empty, a list or a map. */
  text?: string;
  valueRange: Range;
}

/** A skill, command or agent: listed on every turn, loaded on use. */
export interface ListedEntry extends BaseEntry {
  kind: 'skill' | 'command' | 'agent';
  /** The id of the host whose frontmatter rules apply. */
  dialect: string;
  /** What the host calls it: `plugin:name` in a plugin, else its name. */
  listedName?: string;
  /** The line that the host sends, after its cap for one entry. */
  listing: string;
  /** The description in that line. */
  description: string;
  /** Or a way to read it again: thousands of bodies would be half of the editor's memory. */
  body: string | (() => string);
  /** The skills that an agent starts with, and the names of those that are not in the project. */
  preloaded?: { text: string; missing: string[] };
  bodyRange: Range;
  bodyLines: number;
  /** The routing keys that are present: `model`, `effort` and `reasoning-effort`. */
  routing: Partial<Record<'model' | 'effort' | 'reasoning-effort', FrontmatterField>>;
  /** The chosen host honours `disable-model-invocation` here, and it is not set yet. */
  canBeManual: boolean;
}

export interface StartHook {
  event: string;
  command: string;
  /** With these, no shell runs the command. */
  args?: string[];
  /** Absent where it is the project's own. */
  pluginFolder?: string;
  /** Its host adds what it prints, and not only the context in its JSON. */
  takesPlainText: boolean;
}

export interface InstructionsEntry extends BaseEntry {
  kind: 'instructions';
  /** What the host sends of this file, without its imports, which are entries of their own. */
  text: string;
  /** Every file that it brings in, at any depth. */
  imports: string[];
  /** A line that names it on every turn, whether or not it loads. */
  listing?: string;
  /** It is one of several things in its file, such as a hook in the settings. */
  embedded?: boolean;
  /** It stands for an enabled plugin of this name, unless a scan finds that plugin's files. */
  missingPlugin?: string;
  /** Of a hook's command, which is never shown. A pin stores the first, and the gate accepts any. */
  digests?: string[];
  /** Of a hook that runs a command as a session starts. It may hold a credential. */
  startHook?: StartHook;
  /** The scripts and text files that a hook's command names, where its output is not plain. */
  runs?: string[];
}

/** What an agent sends besides its tools. */
export interface PromptEntry extends BaseEntry {
  kind: 'prompt';
  role: 'system' | 'handoff' | 'output';
  text: string;
  /** Where it is sent as a tool, as a handoff is. It is then priced in place of the text. */
  definition?: ToolDefinition;
}

export interface MemoryEntry extends BaseEntry {
  kind: 'memory-index' | 'fact' | 'runbook' | 'artifact';
  /** What loading it sends. */
  text: string;
  /** The folder of the memory that it belongs to: `.foundry`, or the one holding a MEMORY.md. */
  store: string;
  /** What stands in for it: a fact's index line, an artifact's summary. */
  summary?: string;
  /** Facts only. Superseded and expired ones are no part of the corpus. */
  status?: 'indexed' | 'left-out' | 'superseded' | 'expired';
  /** Foundry's index only, in Foundry's own unit. */
  budget?: number;
}

/** A server in an MCP config. Its captured tools are entries of their own, naming it. */
export interface ServerEntry extends BaseEntry {
  kind: 'server';
  state: 'unmeasured' | 'measured' | 'stale';
  hasResources?: boolean;
  /** The server's `instructions`. */
  text: string;
}

export type Entry =
  ToolEntry | ListedEntry | InstructionsEntry | PromptEntry | MemoryEntry | ServerEntry;
export type Kind = Entry['kind'];

export function lowerBound(cause: string): Gap {
  return { cause, effect: 'lower-bound' };
}

export function mayDiffer(cause: string): Gap {
  return { cause, effect: 'may-differ' };
}

export function isListed(entry: Entry): entry is ListedEntry {
  return entry.kind === 'skill' || entry.kind === 'command' || entry.kind === 'agent';
}

export function bodyOf({ body }: ListedEntry): string {
  return typeof body === 'string' ? body : body();
}

/** Where an entry that is a whole file lies. */
export function placeOf(source: Source, nameLine = 0): Pick<Entry, 'file' | 'range' | 'nameRange'> {
  return {
    file: source.file,
    range: source.range(0, source.text.length),
    nameRange: source.lineRange(nameLine),
  };
}

import type {
  Gap,
  Json,
  JsonObject,
  Protocol,
  Residue,
  SearchTool,
  ToolDefinition,
} from '../base/entries';
import type { Data } from '../syntax/data/tree';
import type { CodeValue } from './code-value';
import type { Part } from './decode/decode';
import type { PythonRules } from './python/rules';
import type { Conversion } from './zod';

// The shape of an SDK's table. Each folder beside this file fills one in.

export type SourceLanguage = 'typescript' | 'python';
export type Language = SourceLanguage | 'data';
export type ByLanguage<Value> = Partial<Record<SourceLanguage, Value>>;

/** An SDK, or an API's wire format. */
export interface Sdk {
  id: string;
  /** For people. */
  label: string;
  /** The wire format. Absent where the chosen model decides it. */
  protocol?: Protocol;
  /** Import paths, each with all that lies below it. A final `*` stands for any ending. */
  packages?: ByLanguage<string[]>;
  /** Where projects often have a Python package of the same name: a file that only the SDK's has. */
  checkoutFile?: string;
  calls?: Call[];
  toolMakers?: ToolMakers;
  /** How it converts Python's functions and types. There are several where its packages differ. */
  python?: PythonRules[];
  /** How it converts a zod schema, where that is not as a server does. */
  zod?: Conversion;
  /** The first version of its package that works with zod 4. */
  zod4Since?: [name: string, version: string];
  /** What tells a tool in this format where it is written as plain data. */
  toolShape?: ToolShape;
  /** How it defers a tool. Undefined where it can't. */
  switchFor?(tool: SwitchContext): Switch | undefined;
  /** The first that fits a member of a list of tools counts. */
  searchTools?: SearchToolNames[];
}

/**
 * A call that creates a server or an agent, or sends a request, and the options that hold each part.
 * Names are in snake_case, and match in camelCase too. A dot leads into an option.
 */
export interface Call {
  kind: 'server' | 'agent' | 'request';
  /** What it is imported as from the SDK's packages, such as `Agent` or `Agent.create`. */
  imports?: ByLanguage<string[]>;
  /** Or how the call ends, such as `messages.create`: a client often arrives as a parameter. */
  methods?: string[];
  /** The names of its positional arguments. */
  parameters?: ByLanguage<string[]>;
  /** The option that the object before the method stands for. */
  receiver?: string;
  /** Options whose contents are options too. */
  nested?: string[];

  /** Where the model is named, if not in `model`. */
  models?: string[];
  prompts?: string[];
  /** Lists of messages, whose system messages are sent on every turn. */
  conversations?: string[];
  /** Where its tools are, if not in `tools`. */
  tools?: string[];
  outputs?: string[];
  /** The names of its output schema and of that schema's description, where they are options. */
  outputLabels?: { name?: string; description?: string; defaultName?: string };

  /** A system prompt is usually in the conversation, so one that can't be read may hide it. */
  promptInConversation?: boolean;
  /** Its prompts are templates, whose `{fields}` are filled in at run time. */
  fillsTemplates?: boolean;
  /** Functions that make such a template of a list of messages. */
  templateMakers?: string[];
  /** Puts the prompt together from its options, where it does more than join them. */
  promptTemplate?: string;
  /** Where it sends an output schema as a tool. */
  outputAsTool?: Pick<ToolDefinition, 'name' | 'description'>;
  /** Methods of the agent that, as decorators, add what a function returns to its prompt. */
  promptDecorators?: string[];
  /** The option that lists the agents to which it may pass the conversation, each sent as a tool. */
  handoffs?: { option: string; toolFor(item: CodeValue, language: Language): Part | Gap };
  groups?: Groups;
  /** The methods of its result that take a conversation, which is then its `messages` option. */
  runMethods?: string[];
  /** The method that copies an agent, with the options that it is given. */
  copyMethod?: string;
  /** The method that gives a server a handler, and the requests that ask for its tools. */
  listHandler?: { method: string; requests: string[] };
  /** The methods of a server, or of a registered tool, that take a tool off its list. */
  toolRemovers?: string[];
  /** The keys of list members that are no tools and cost nothing, such as a cache marker. */
  toolMarkers?: string[];

  /** Options through which it sends what can't be read, each with the words for that. */
  unread?: Record<string, string>;
  /** Options that choose at run time what is sent. */
  choosers?: string[];
  /** What it sends besides its options, and can't be read. */
  adds?: string | ((options: CodeValue) => string | undefined);
}

/** The functions, classes and decorators that make a tool or register one. */
export interface ToolMakers {
  /** What they are imported as from the SDK's packages, such as `tool` or `Tool.from_function`. */
  imports?: ByLanguage<string[]>;
  /** Methods of its servers, agents and toolsets, such as `registerTool`. */
  methods?: ByLanguage<string[]>;
  /** Functions that only tell it what kind of schema it is given. */
  schemaWrappers?: string[];
  /** A tool with no schema gets that of an empty object. */
  fillsInSchema?: boolean;
  /** The method that makes a tool of an agent, and the options that hold each part. */
  fromAgent?: Record<'method' | 'name' | 'description' | 'schema', string> & {
    defaultName(agent: string): string;
    /** The one string that the tool takes where it is given no schema. */
    defaultParameter: string;
  };
}

/** An option that holds groups of tools, such as in-process servers or toolsets. */
export interface Groups {
  option: string;
  /** Functions that make a group, with the names of their positional arguments. */
  makers: Record<string, string[]>;
  /** The words for a group that can't be read. */
  unread(label: string): string;
  /** A group's options through which it sends what can't be read, each with the words for that. */
  unreadOptions?: Record<string, string>;
  /** How the agent sends one of a group's tools. Undefined where it leaves the tool out. */
  send?(tool: GroupedTool): { name: string; keeps?: Residue } | undefined;
}

export interface GroupedTool {
  name: string;
  /** The tool's own options. */
  fields: JsonObject;
  /** The group's key, where the option is a map. */
  key: string;
  group: CodeValue;
  agent: CodeValue;
}

export interface ToolShape {
  /** The keys that hold its schema. */
  schemaKeys?: string[];
  /** The keys of an object around it. */
  wrapperKeys?: string[];
  /** The key within the schema's own that holds the JSON Schema. */
  innerSchemaKey?: string;
  /** Its tools lie in a map, whose keys are their names. Each has one of these keys. */
  inMapWith?: string[];
  /** The keys of lists that hold nothing but its tools. */
  listKeys?: string[];
  /** Whether a value in a data file is surely one of its tools, where keys alone don't tell. */
  isTool?(node: Data, listKey: string | undefined): boolean;
  /** The JSON Schema of such a tool, where it is written in another form. */
  schemaOf?(node: Data): JsonObject;
  /** Where those lists are an extension's, which offers them to a host: why a tool is not offered. */
  whyNotOffered?(fields: JsonObject): string | undefined;
}

/** The packages that a file is written against. */
export interface Packages {
  /** Whether the project has that version or a later one. Undefined where nothing says. */
  has(name: string, version: string): boolean | undefined;
  isImported(name: string): boolean;
}

export interface ZodContext {
  /** The import path of what takes the tool. Empty where that is not known. */
  from: string;
  /** The SDK itself converts the schema. */
  isRegistered: boolean;
  packages: Packages;
}

export interface SwitchContext {
  language: Language;
  /** The tool's own options. */
  fields: JsonObject;
  schemaKey?: string;
  /** An SDK's call makes or registers it. */
  isMadeBySdk: boolean;
  packages?: Packages;
}

/** How one API or SDK spells "defer this tool". */
export interface Switch {
  path: string[];
  /** The value that defers. */
  on: Json;
  keeps: Residue;
  /** The search tool that has to be listed beside a deferred tool. */
  search?: { kind: SearchTool; member: NewMember };
  /** Or the words for the search tool that the SDK adds by itself. With neither, a host sends it. */
  addsSearch?: string;
  /** Where a prompt-cache marker is written. A deferred tool may not have one. */
  cacheMarker?: string[];
  /** The first version of a package that has the switch. */
  since?: ByLanguage<[name: string, version: string]>;
  /** It is so new that a project whose version is unknown more likely lacks it. */
  isRecent?: boolean;
}

/** A search tool as the code spells it. */
export type NewMember =
  /** `narrowTypes` of a list have no room for it, unless `widening` is added to their name. */
  | { literal: JsonObject; narrowTypes?: string[]; widening?: string }
  /** Called without arguments, after importing its first name. `key` is for a map of tools. */
  | { call: string; from: string; key?: string; narrowTypes?: string[] };

export interface SearchToolNames {
  kind: SearchTool;
  /** Its `type`, or the name of the function that makes it. A final `*` stands for any ending. */
  names: string[];
  /** Import paths that the function must come from, where its name alone is not enough. */
  from?: string[];
}

import type { Gap, Json, JsonObject, Residue, ToolDefinition } from '../base/entries';
import type { Site } from '../sdks/code-value';
import type { Unstable } from '../sdks/decode/cached';
import type { Part } from '../sdks/decode/decode';
import type { NewMember, Packages } from '../sdks/sdk';
import type { CatalogForm, ToolSet } from '../base/sets';
import type { JsonPath } from '../syntax/json-edit';
import type { Evidence } from './formats';

// What a language reports about one file. It says what is written and where, and decides nothing.
// `Handle` is the language's own way back to its syntax: it comes back in the operations.

/** Stands in `fields` for a value that only running the code would tell. Compare by identity. */
export const UNREAD: JsonObject = Object.freeze({});

/** An object, dict or call with options: a tool, a provider's built-in tool, a request. */
export interface Written<Handle = unknown> {
  handle: Handle;
  site: Site;
  /**
   * Its options under the SDK's own keys, such as `defer_loading`, `annotations` or `tool_choice`.
   * A tool's name, description and schema are left out. MCP's `meta` is `_meta`.
   */
  fields: JsonObject;
  /**
   * Where a value is written. A tool's paths start with a key of `fields` or of its definition,
   * as in `['inputSchema', 'properties', 'query', 'description']`.
   */
  siteOf(path: JsonPath): Site | undefined;
  /** Why no safe edit could set or remove that value, in sentences that end with the remedy. */
  obstacleAt(path: JsonPath): string | undefined;
}

export interface ToolFact<Handle = unknown> extends Written<Handle> {
  kind: 'tool';
  /** As its SDK sends it. */
  definition: ToolDefinition;
  unmountedName?: string;
  nameSite: Site;
  /** As an entry's `block`. */
  block?: Site & { inList: boolean };
  evidence: Evidence;
  gaps: Gap[];
  notes?: string[];
  /** The code registers it only under a condition. */
  conditional?: boolean;
  /** The file with its definition, where this one changes that before it is sent. */
  supersedes?: string;
  /** The Responses namespace that groups it. */
  namespace?: string;
}

/** A member of a list that defines no tool, such as a search tool or a hosted MCP server. */
export interface BuiltInFact<Handle = unknown> extends Written<Handle> {
  kind: 'built-in';
  /** The SDK function that makes it, by its last name and its package. */
  call?: { name: string; from: string };
  /** Its key, in a map of tools. */
  key?: string;
}

export type Member<Handle = unknown> =
  | ToolFact<Handle>
  | BuiltInFact<Handle>
  /**
   * A tool that another file's reading reports under that name. `fact` is how this file sends
   * it, and `keeps` what is left of it where the agent itself defers it.
   */
  | {
      kind: 'imported';
      file: string;
      name: string;
      fact?: ToolFact<Handle>;
      keeps?: Residue;
      isOriginal?: boolean;
    }
  | { kind: 'unread'; cause: string };

/** The tool that a member is, as this file sends it. */
export function factOf<Handle>(member: Member<Handle>): ToolFact<Handle> | undefined {
  return member.kind === 'tool' ? member : member.kind === 'imported' ? member.fact : undefined;
}

/** Tools that are sent together. A list that is only spread into others is not reported. */
export interface ListFact<Handle = unknown> {
  handle: Handle;
  /** In order, with spreads followed. A tool of this file is the same object as in `tools`. */
  members: Member<Handle>[];
  /** Why that could not be added to it, in sentences that end with the remedy. */
  obstacleTo(member: NewMember): string | undefined;
}

/** A server's search transform or catalog module. It gives one of the two lists. */
export interface CatalogFact {
  form: CatalogForm;
  listed?: string[];
  moved?: string[];
  site: Site;
}

/** A server, an agent or a model request. */
export interface SetFact<Handle = unknown> extends Written<Handle> {
  kind: ToolSet['kind'];
  /** The same from every file, and after lines move: `src/app.ts#server`. */
  key: string;
  /** Its own name, else its variable's, else that of the function around it. */
  name: string;
  /** `site` is where it is created. Where that is another file, this one only adds members. */
  sdk: string;
  model?: string;
  /** What it sends besides tools. A server's prompt is its instructions. */
  parts: Part[];
  tools: ListFact<Handle>;
  /** `prefix` is all that goes before a mounted tool's name, such as `jira_`. */
  mounts?: { key: string; prefix?: string }[];
  /** `obstacleAt(['catalog'])` says why no edit could make or change one. */
  catalog?: CatalogFact;
  /** `obstacleAt(['shortens'])` says why no edit could set it. */
  shortens?: ToolSet['shortens'];
  /** What may change the whole, such as code that filters a server's list. */
  gaps: Gap[];
  unstable?: Unstable;
}

export interface Facts<Handle = unknown> {
  language: 'data' | 'typescript' | 'python';
  /** Those that this file defines, in its order. */
  tools: ToolFact<Handle>[];
  sets: SetFact<Handle>[];
  /** The lists that no set of this file holds, such as an exported array. */
  lists: ListFact<Handle>[];
  packages?: Packages;
  /** Its `siteOf` gives only this file's sites, and stays right and cheap to keep after the reading. */
  hasLastingSites?: boolean;
  /** The first syntax error that could hide or change a tool, here or in an imported file. */
  syntaxError?: { site: Site; cause?: string };
}

/** Creates the objects on the way to the path, where they are missing. */
export interface SetValue<Handle = unknown> {
  kind: 'set';
  target: Written<Handle>;
  path: JsonPath;
  value: Json;
  /** The value is being moved from here: write this text, as `value` may be UNREAD. */
  movedFrom?: Site;
}

/** An empty path takes the target out of its list, with an import that only it used. */
export interface Remove<Handle = unknown> {
  kind: 'remove';
  target: Written<Handle>;
  path: JsonPath;
}

/** Appends to the list. */
export interface AddMember<Handle = unknown> {
  kind: 'add';
  list: ListFact<Handle>;
  member: NewMember;
  /** One more key for a literal, whose value is being moved. */
  moved?: { key: string; value: Json; from?: Site };
}

/** Leaves the server with a catalog of exactly the `moved` tools: none at all where that is empty. */
export interface SetCatalog<Handle = unknown> {
  kind: 'catalog';
  server: SetFact<Handle>;
  moved: string[];
  listed: string[];
}

/** Has the server list its tools without what its SDK adds. */
export interface ShortenSchemas<Handle = unknown> {
  kind: 'shorten';
  server: SetFact<Handle>;
}

export type Operation<Handle = unknown> =
  | SetValue<Handle>
  | Remove<Handle>
  | AddMember<Handle>
  | SetCatalog<Handle>
  | ShortenSchemas<Handle>;

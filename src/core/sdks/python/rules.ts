import type { Gap, JsonObject } from '../../base/entries';

// What an SDK's python.ts says, and what the Python language offers it.

/** A value in the user's code. Only the converter can look inside an object. */
export type PythonValue = null | boolean | number | string | { kind: string };

/** A parameter of a function, or an attribute of a model. */
export interface Field {
  name: string;
  type: PythonValue;
  /** What follows the type in `Annotated[...]`, and the first text among that. */
  metadata: PythonValue[];
  annotatedText?: PythonValue;
  /** What follows `=`. */
  fallback?: PythonValue;
  /** Of `*args` and `**kwargs`. */
  stars?: string;
  /** The annotation, as it is written. */
  annotation?: string;
  /** A key that a TypedDict may leave out. */
  optional?: boolean;
  /** Used where no `Field(...)` gives one, or in any case if it `overrides`. */
  description?: PythonValue;
  overrides?: boolean;
  /** The options of `Field(...)` that the SDK hands on, where it drops some. */
  keeps?: RegExp;
}

/** Reads values for one definition, and collects what it could not read. */
export interface Converter {
  /** A bare text is an expression that could not be read. */
  readonly gaps: Set<string | Gap>;
  /** Notes code that may change the figure either way. */
  mayDiffer(cause: string): void;
  /** Whether the project has that version of a package or of `python`, or a later one. */
  has(name: string, version: string): boolean;
  text(value: PythonValue | undefined): string;
  object(value: PythonValue | undefined): JsonObject;
  itemsOf(value: PythonValue | undefined): PythonValue[];
  /** What stands between the brackets of a type. */
  typeArguments(type: PythonValue): PythonValue[];
  /** Undefined for what is no dict. */
  entriesOf(value: PythonValue | undefined): Map<string, PythonValue> | undefined;
  argument(call: PythonValue | undefined, keyword: string, at?: number): PythonValue | undefined;
  /** Of a function or a class, also where that is called or indexed. Else the expression. */
  nameOf(value: PythonValue | undefined): string;
  /** The dotted name of the library's function or class behind a value. Else empty. */
  originOf(value: PythonValue | undefined): string;
  /** `__doc__` of a function, a class or an object. */
  docOf(value: PythonValue | undefined): string;
  /** The methods with such a name that an object has from the project's classes, as `Class.name`. */
  methodsOf(value: PythonValue, name: RegExp): string[];
  /** The parameters that a function's caller fills, or a model's attributes. */
  fieldsOf(value: PythonValue | undefined): Field[];
  field(name: string, type: PythonValue): Field;
  /** The members of a union, or the type itself. */
  alternativesOf(type: PythonValue): PythonValue[];
  /** Whether a type, or a member of its union, is or derives from a library's class of that name. */
  isA(type: PythonValue, name: RegExp): boolean;
  /** Undefined for all but the project's own classes with fields. */
  modelKind(type: PythonValue | undefined): 'BaseModel' | 'TypedDict' | 'dataclass' | undefined;
  /** What pydantic makes of those fields, with `more` beside them. */
  objectSchema(fields: Field[], more?: JsonObject): JsonObject;
  /** `model_json_schema()`. */
  modelSchema(type: PythonValue): JsonObject;
  /** For each step of a recursion. Undefined past the limit on work. */
  bounded<Result>(work: () => Result): Result | undefined;
}

/** What is made a tool. */
export interface ToolSource {
  /** A function, an agent or a class. */
  subject: PythonValue;
  name: string;
  /** The dotted name of the import that makes it, or the name of the method. */
  maker: string;
  /** Searches the text of the file that makes it. */
  fileHas(pattern: RegExp): boolean;
  /** An argument of the maker, or an attribute of the class. Undefined for `None` too. */
  option(keyword: string, position?: number): PythonValue | undefined;
}

export interface ConvertedTool {
  /** Where the SDK changes it. */
  name?: string;
  description: string;
  inputSchema: JsonObject;
  notes?: string[];
  /** It is sent only under a condition. */
  conditional?: boolean;
  /** Why its maker would not take the defer switch. */
  blocked?: string;
}

export type Conversion = (tool: ToolSource, python: Converter) => ConvertedTool;

export interface PythonRules {
  /** Where the SDK's packages differ: those that these rules are for. */
  packages?: string[];
  /** The keyword that renames a tool, and its place where it may go without. By default `name`, first. */
  nameOption?: [keyword: string, position?: number];
  convertFunction?: Conversion;
  /** The plain functions in an agent's list are tools, and so may models be. */
  takes?: ('functions' | 'models')[];
  /** It sends `__doc__` as Python compiles it. */
  sendsRawDocstring?: boolean;
  /** For a subclass of its tool class, and for a model that is listed as a tool. */
  convertClass?: Conversion;
  /** The method or class that makes a tool of an agent, and the option that names the tool. */
  agentTool?: { maker: string; nameOption?: [string, number]; convert: Conversion };
  /** Its classes that take a definition with the schema spelled out. */
  definitions?: {
    classes: string[];
    /** The schema's keyword, where no API has that key. */
    schemaKey?: string;
    convert?(schema: JsonObject, tool: Pick<ToolSource, 'option'>, python: Converter): JsonObject;
  };
  /** Its other calls in a list of tools are the provider's own tools, such as web search. */
  hasBuiltInTools?: boolean;

  /** Splits an output type into the parts that are each sent as a schema. */
  outputChoices?(type: PythonValue, python: Converter): PythonValue[];
  convertOutput?(
    type: PythonValue,
    python: Converter,
    hasOthers: boolean,
  ): { schema: JsonObject; name?: string; description?: string };

  /** The package and the version from which its makers take their defer switch. */
  switchSince?: [name: string, version: string];
  /** The keyword for a key of the wire format. `keywords` are those of a spelled-out definition. */
  keywordFor?(key: string, python: Pick<Converter, 'has'>, keywords?: string[]): string;
  /** Matches the text of a file that uses one of its APIs without tool search. */
  lacksToolSearch?: RegExp;

  /** Its texts that prompts quote, by dotted name. */
  constants?: Record<string, string>;
  /** Its functions that put a text before a prompt, by dotted name. */
  promptPrefixes?: Record<string, string>;
  /** The dotted name of its function that groups a list of `tools`. */
  namespaceMaker?: string;
  /** Its values that stand for an argument that is left out. */
  absentValues?: string[];
  /** Where it makes servers: how a file imports the server's class, or anything beside it. */
  server?: { classImport: RegExp; anyImport: RegExp; canMount?: boolean };
}

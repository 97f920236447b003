import type { Json, JsonObject, SearchTool } from '../base/entries';
import { isRecord, valueAt } from '../base/text/values';
import { UNREAD } from './facts';
import type { BuiltInFact, Facts, ListFact, Member, SetFact, ToolFact } from './facts';
import { classify } from './formats';
import { isOn, switchOf } from './switches';
import { searchToolOf } from '../sdks/lookup';
import type { Switch } from '../sdks/sdk';

/** A tool, and what its facts mean. */
export interface Tool {
  fact: ToolFact;
  format: string;
  switch: Switch | undefined;
  deferred: boolean;
  /** Those of this file that hold it. */
  requests: Request[];
}

export const CHOICE_KEY = 'tool_choice';

const CHOICE_PATHS = [
  [CHOICE_KEY],
  ['toolChoice'],
  ['function_call'],
  ['model_settings', 'tool_choice'],
  ['modelSettings', 'toolChoice'],
];

/** A list of tools, with the request, agent or server that sends it where the file shows one. */
export class Request {
  readonly tools: Tool[] = [];
  readonly searches: { fact: BuiltInFact; kind: SearchTool }[];
  private readonly choices: Json[];

  constructor(
    readonly list: ListFact,
    readonly set?: SetFact,
  ) {
    this.searches = list.members.flatMap((fact) => {
      const kind = fact.kind === 'built-in' && searchToolOf(fact);
      return kind ? [{ fact, kind }] : [];
    });
    this.choices = CHOICE_PATHS.flatMap((path) => valueAt(set?.fields, ...path) ?? []);
  }

  /** Whether the tool choice names the tool, or might. */
  forces(name: string): boolean {
    const names = (choice: Json | undefined, key?: string): boolean =>
      choice === UNREAD ||
      (choice === name && key !== 'type' && key !== 'mode') ||
      (typeof choice === 'object' &&
        Object.entries(choice ?? {}).some(([inner, value]) => names(value, inner)));
    return this.choices.some((choice) => names(choice));
  }

  /** Whether the conversation or the tool choice refers to the search tool. */
  mentionsSearch(): boolean {
    const parts = [this.set?.fields.messages, this.set?.fields.input, ...this.choices];
    const isMention = ({ type, name }: JsonObject): boolean =>
      [type, name].some((value) => typeof value === 'string' && value.startsWith('tool_search'));
    return anyObject(parts as Json, isMention);
  }
}

export function isWritten(member: Member): member is ToolFact | BuiltInFact {
  return member.kind === 'tool' || member.kind === 'built-in';
}

/** Whether a value, or an object at any depth within it, passes the test. */
export function anyObject(value: Json | undefined, test: (inner: JsonObject) => boolean): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return (isRecord(value) && test(value)) || Object.values(value).some((it) => anyObject(it, test));
}

/** One file's tools and requests, tied to each other. */
export class FileTools {
  readonly requests: Request[];
  readonly tools: Tool[];

  constructor(readonly facts: Facts) {
    this.requests = [
      ...facts.sets.map((set) => new Request(set.tools, set)),
      ...facts.lists.map((list) => new Request(list)),
    ];
    const holders = new Map<Member, Request[]>(facts.tools.map((fact) => [fact, []]));
    for (const request of this.requests)
      for (const member of new Set(request.list.members)) holders.get(member)?.push(request);
    this.tools = facts.tools.map((fact) => {
      const requests = holders.get(fact) ?? [];
      const format = formatOf(fact, requests);
      const own = switchOf(fact, format, facts);
      const tool = { fact, format, switch: own, deferred: !!own && isOn(fact, own), requests };
      for (const request of requests) request.tools.push(tool);
      return tool;
    });
  }
}

/** Realtime writes its tools as Responses does, so only the request tells them apart. */
function formatOf({ evidence }: ToolFact, requests: Request[]): string {
  const sender = requests.find(({ set }) => set?.kind === 'agent')?.set?.sdk;
  const format = classify(evidence, sender);
  return format === 'openai-responses' && sender === 'openai-realtime' ? sender : format;
}

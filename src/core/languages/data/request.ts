import type { ToolEntry } from '../../base/entries';
import type { ToolSet } from '../../base/sets';
import { Source, withLf } from '../../base/text/source';
import { isRecord, listOf, recordOf } from '../../base/text/values';
import { BODY, keysOf } from '../../sdks/body';
import type { OutputSchema, Site } from '../../sdks/code-value';
import { cachedPrompts } from '../../sdks/decode/cached';
import { decode, withNested } from '../../sdks/decode/decode';
import { outputsOf } from '../../sdks/decode/outputs';
import { openingOf, promptsOf } from '../../sdks/decode/prompts';
import { JSON_SYNTAX } from '../../syntax/data/json';
import type { Data } from '../../syntax/data/tree';
import { toolEntries } from '../../tools/entries';
import { addExamples } from '../../tools/examples';
import { FileTools } from '../../tools/requests';
import { readSets } from '../../tools/sets';
import { Sites } from '../../tools/sites';
import { codeValue } from './code-value';
import { factsOf } from './facts';
import { findLists } from './find';

/** What one request to a model's API carries. */
export interface SentRequest extends Pick<
  ToolSet,
  'model' | 'searchTools' | 'chatCompletions' | 'gaps'
> {
  /** The blocks of its system prompt, then the system and developer messages before any answer. */
  prompts: string[];
  /** How many of those come before the last cache marker. */
  cachedPrompts?: number;
  /** The texts of the user's messages before the model's first answer. Hosts put their own there. */
  messages: string[];
  /** In the order sent. `load` says which are deferred. */
  tools: ToolEntry[];
  /** The schema that the answer must follow, and the text that it is priced as. */
  output?: OutputSchema & { text: string };
}

const FILE = 'request.json';

/**
 * Splits a request's parsed body, in the form of any API. Undefined where it has no conversation.
 * It throws `OverLimit` where the body is nested too deeply.
 */
export function splitRequest(body: unknown): SentRequest | undefined {
  if (!isRecord(body) || !keysOf(BODY.conversations).some((key) => key in body)) return undefined;
  const value = codeValue(FILE, parse(body).root.children[0] as Data);
  const { model, parts, gaps } = decode(BODY, value, 'data');
  const { tools, set } = toolsOf(body);
  const options = withNested(BODY, value);
  const { texts, later } = openingOf(BODY, value);
  const isLater = ({ start }: Site): boolean =>
    later.some(({ site }) => site.start <= start && start < site.end);
  const prompts = promptsOf(BODY, options).filter((one) => one.text && !isLater(one.value.site));
  const [output] = outputsOf(BODY, options);
  const outputText = parts.find(({ role }) => role === 'output')?.text ?? '';
  return {
    model,
    prompts: prompts.map(({ text }) => withLf(text)),
    cachedPrompts: cachedPrompts(BODY, options, prompts).length,
    messages: texts.map(withLf),
    tools,
    output: output && { ...output, text: outputText },
    searchTools: set?.searchTools,
    chatCompletions: set?.chatCompletions,
    gaps: [...gaps, ...(set?.gaps ?? [])],
  };
}

function parse(body: object): { source: Source; root: Data } {
  const source = new Source(FILE, JSON.stringify(body));
  return { source, root: JSON_SYNTAX.parse(source.text).root };
}

function toolsOf(body: Record<string, unknown>): { tools: ToolEntry[]; set?: ToolSet } {
  const options = keysOf(BODY.nested).map((key) => recordOf(body[key]));
  // An item of the conversation may bring tools too, as `additional_tools` does.
  const items = listOf(body.input).map(recordOf);
  const added = items.filter(({ type }) => type === 'additional_tools');
  const holders = [body, ...options, recordOf(body.toolConfig), ...added];
  const tools = holders.flatMap((holder) => listOf(holder.tools));
  const { source, root } = parse({ model: '', messages: [], tools, functions: body.functions });
  const facts = factsOf(FILE, root, findLists(root));
  facts.tools.forEach(addExamples);
  const file = new FileTools(facts);
  const sites = new Sites(source, { read: () => undefined });
  const entries = toolEntries(file, sites);
  return { tools: entries, set: readSets(file, entries, sites).sets[0] };
}

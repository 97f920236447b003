import { lowerBound, mayDiffer } from '../../base/entries';
import type { Gap, PromptEntry } from '../../base/entries';
import { withLf } from '../../base/text/source';
import { BODY } from '../body';
import { isSet, optionAt, optionsAt, spellingsOf, textOf } from '../code-value';
import type { CodeValue, Site } from '../code-value';
import type { Call, Language } from '../sdk';
import { unstableIn } from './cached';
import type { Unstable } from './cached';
import { groupsOf } from './groups';
import type { Group } from './groups';
import { outputsOf } from './outputs';
import type { Output } from './outputs';
import { promptsOf } from './prompts';
import type { PromptText } from './prompts';

/** What is sent besides the tools: the prompt, a handoff or an output schema. */
export interface Part extends Pick<PromptEntry, 'role' | 'text' | 'definition'> {
  /** Follows the agent's name in the item's. */
  label: string;
  site: Site;
  gaps: Gap[];
}

export interface Decoded<Raw = unknown> {
  /** Empty where it has no name of its own. */
  name: string;
  model?: string;
  parts: Part[];
  /** The option that lists its tools. The language knows which tool each member is. */
  tools: CodeValue<Raw> | undefined;
  groups: Group<Raw>[];
  /** What may change the whole. */
  gaps: Gap[];
  unstable?: Unstable;
}

const MAX_MODEL_DEPTH = 4;

/** What a call or a request body sends before the conversation, in any language. */
export function decode<Raw>(
  call: Call,
  given: CodeValue<Raw>,
  language: Language,
  /** Prompts that code adds after the call, such as with a decorator. */
  addedPrompts: CodeValue<Raw>[] = [],
): Decoded<Raw> {
  const options = withNested(call, given);
  const handoffs = handoffsOf(call, options, language);
  const unreadHandoffs = handoffs.filter((one) => 'cause' in one);
  const { groups, gaps: unreadGroups } = groupsOf(call.groups, options);
  const prompts = promptsOf(call, options, addedPrompts);
  return {
    name: call.kind === 'request' ? '' : textOf(options.get('name') ?? options.get('id')).trim(),
    model: modelOf(optionsAt(options, call.models ?? ['model'])[0]),
    parts: [
      ...promptPart(prompts),
      ...handoffs.filter((one) => 'role' in one),
      ...outputsOf(call, options).map((output) => outputPart(output, call)),
    ],
    tools: optionsAt(options, call.tools)[0],
    groups,
    gaps: [...options.gaps, ...unreadOptions(call, options), ...unreadHandoffs, ...unreadGroups],
    unstable: call.kind === 'server' ? undefined : unstableIn(call, options, prompts),
  };
}

export function withNested<Raw>({ nested }: Call, options: CodeValue<Raw>): CodeValue<Raw> {
  const holders = [options, ...optionsAt(options, nested)];
  const get = (key: string): CodeValue<Raw> | undefined =>
    holders.map((holder) => holder.get(key)).find(Boolean);
  return { ...options, get };
}

function promptPart(prompts: PromptText[]): Part[] {
  const text = withLf(prompts.flatMap((prompt) => prompt.text || []).join('\n\n'));
  const gaps = [
    ...new Map(prompts.flatMap((one) => one.gaps).map((gap) => [gap.cause, gap])).values(),
  ];
  const [first] = prompts;
  if (!first || (text === '' && gaps.length === 0)) return [];
  return [{ role: 'system', label: 'prompt', text, site: first.site, gaps }];
}

function handoffsOf({ handoffs }: Call, options: CodeValue, language: Language): (Part | Gap)[] {
  const given = handoffs && optionAt(options, handoffs.option);
  if (!given) return [];
  const [items, gaps] = given.kind === 'list' ? [given.items(), given.gaps] : [[given], []];
  return [...gaps, ...items.map((item) => handoffs.toolFor(item, language))];
}

function outputPart(output: Output, { outputAsTool: tool }: Call): Part {
  const { schema, name = tool?.name ?? '', description = tool?.description ?? '' } = output;
  const part = { role: 'output', label: 'output', site: output.site, gaps: output.gaps } as const;
  const text = [name, description, JSON.stringify(schema)].filter(Boolean).join('\n\n');
  if (!tool) return { ...part, text };
  return { ...part, text: '', definition: { name, description, inputSchema: schema } };
}

/** Without its provider, as in `openai:gpt-5`, and from within the call that makes its client. */
function modelOf(value: CodeValue | undefined, depth = 0): string | undefined {
  const text = textOf(value);
  if (text !== '') return text.replace(/^(?:[a-z_-]+[:/])+(?=\D)/, '');
  if (!value || depth >= MAX_MODEL_DEPTH) return undefined;
  const inner = [...optionsAt(value, ['model', 'model_name', 'model_id']), ...value.items()];
  return inner.map((one) => modelOf(one, depth + 1)).find(Boolean);
}

function unreadOptions(call: Call, options: CodeValue): Gap[] {
  const { unread = {}, choosers = [], adds } = call;
  // In a body of no known API, a text under such a key is more likely the user's own option.
  const isGiven = (value?: CodeValue): boolean =>
    isSet(value) && (call !== BODY || value?.kind === 'record' || value?.kind === 'list');
  const added = typeof adds === 'function' ? adds(options) : adds;
  return [
    ...choosers
      .flatMap(spellingsOf)
      .filter((path) =>
        isSet(path.split('.').reduce<CodeValue | undefined>((at, key) => at?.get(key), options)),
      )
      .map((path) => mayDiffer(`what ${path} chooses at run time`)),
    ...Object.entries(unread).flatMap(([path, cause]) =>
      isGiven(optionAt(options, path)) ? lowerBound(cause) : [],
    ),
    ...(added ? [lowerBound(added)] : []),
  ];
}

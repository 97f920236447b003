import type { DeferSwitch } from '../../../../base/entries';
import {
  ANTHROPIC_SWITCH,
  MCP_SWITCH,
  MCP_SWITCH_KEY,
  OPENAI_SWITCH,
} from '../../../../tools/switches';
import { argument, is } from '../evaluate/values';
import { itemNamed } from '../find/found';
import type { Found, Spelling } from '../find/found';
import { lastName } from '../syntax/node';
import type { Node } from '../syntax/node';
import { isSentWhole, listsOf, searchItemOf } from './requests';

const SWITCHES: Record<Spelling, DeferSwitch> = {
  meta: MCP_SWITCH,
  _meta: MCP_SWITCH,
  anthropic: ANTHROPIC_SWITCH,
  responses: OPENAI_SWITCH,
  agents: { ...OPENAI_SWITCH, caveat: 'Responses models only' },
};

const verdicts = new WeakMap<Node, boolean>();

export function usesMeta({ spelling }: Found): boolean {
  return spelling === 'meta' || spelling === '_meta';
}

/** The option that holds the switch. Version 2 of `mcp` takes `meta` for `_meta` as well. */
export function switchKey(tool: Found): string {
  if (!usesMeta(tool)) return 'defer_loading';
  const isNew = tool.options.named.has('meta') && tool.scope.run.environment.has('mcp', '2');
  return tool.spelling === 'meta' || (isNew && tool.written.type === 'call') ? 'meta' : '_meta';
}

export function isDeferred(tool: Found): boolean {
  if (!tool.spelling) return false;
  if (usesMeta(tool)) return metaSays(tool, false);
  return argument(tool.options, switchKey(tool)) === true;
}

export function loadsAlways(tool: Found): boolean {
  return usesMeta(tool) && metaSays(tool, true);
}

function metaSays(tool: Found, alwaysLoad: boolean): boolean {
  const meta = argument(tool.options, switchKey(tool));
  return is(meta, 'dict') && meta.entries.get(MCP_SWITCH_KEY) === alwaysLoad;
}

export function deferSwitchOf(tool: Found): DeferSwitch | undefined {
  if (!tool.spelling) return undefined;
  const blocked = isDeferred(tool) ? undefined : obstacleOf(tool);
  return { ...SWITCHES[tool.spelling], ...(blocked && { blocked }) };
}

/** Why no safe edit would defer a tool. */
export function obstacleOf(tool: Found): string | undefined {
  const { written, options } = tool;
  if (tool.blocked) return tool.blocked;
  if (written.broken || tool.anchor.broken) return 'It has a syntax error. Mend that first.';
  const key = switchKey(tool);
  const item = itemNamed(written, key);
  const isElsewhere = (name: string): boolean =>
    options.named.has(name) && !itemNamed(written, name);
  if (options.gaps.length > 0 || isElsewhere(key) || isElsewhere('cache_control')) {
    return `Some of its options come from elsewhere. Set ${key} by hand.`;
  }
  if (written.type !== 'call' && written.type !== 'dictionary' && !isBareDecorator(tool)) {
    return `Its decorator is shared with other tools. Set ${key} by hand.`;
  }
  const value = argument(options, key);
  const isReadable = usesMeta(tool) ? is(value, 'dict') : typeof value === 'boolean';
  if (item && value !== null && !isReadable) return `Its ${key} is computed. Set it by hand.`;
  return usesMeta(tool) ? undefined : requestObstacle(tool);
}

function isBareDecorator({ written, options }: Found): boolean {
  const isPlain = options.named.size === 0 && options.positional.length === 0;
  return written.parent?.type === 'decorator' && isPlain && /tool$/.test(lastName(written));
}

function requestObstacle(tool: Found): string | undefined {
  const { fileText } = tool.written;
  if (tool.spelling === 'agents' && !tool.scope.run.environment.has('openai-agents', '0.11')) {
    return 'Its switch came with openai-agents 0.11. Upgrade it first.';
  }
  const other = /Realtime(Agent|Session)|\.realtime\b|session\.update|ChatCompletionsModel|Litellm/;
  if (tool.spelling !== 'anthropic' && other.test(fileText)) {
    return 'This file uses an API that has no tool search. Use the Responses API first.';
  }
  if (tool.spelling === 'anthropic' && /\[["']cache_control["']\] ?=/.test(fileText)) {
    return 'The code sets cache_control, which a deferred tool may not have. Write it in the list.';
  }
  if (listsOf(tool)?.every(takesSearchTool)) return undefined;
  return 'Its request is put together elsewhere. Set defer_loading and add a search tool by hand.';
}

function takesSearchTool(list: Node): boolean {
  const verdict =
    verdicts.get(list) ?? (!list.broken && (!!searchItemOf(list) || isSentWhole(list)));
  verdicts.set(list, verdict);
  return verdict;
}

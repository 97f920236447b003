import type { DeferSwitch, SearchTool } from '../../../base/entries';
import {
  ANTHROPIC_SWITCH,
  MCP_SWITCH,
  MCP_SWITCH_KEY,
  OPENAI_SWITCH,
} from '../../../tools/switches';
import { anyWithin, member, textOf, type Data } from './data';
import { childOf, isArray, type FoundTool, type Place, type ToolList } from './find';

export const FLAG = 'defer_loading';

/** What a list of tools means to the API that it is sent to. */
export class Request {
  /** Built-in tools included. Empty unless the list is an array. */
  readonly members: Place[];
  readonly searches: (Place & { kind: SearchTool })[];
  /** The names that `tool_choice` forces or allows. */
  readonly chosen = new Set<unknown>();

  constructor(readonly list: ToolList) {
    const nodes = isArray(list) ? list.node.children : [];
    this.members = nodes.map((node, index) => childOf(list, node, index));
    this.searches = this.members.flatMap((place) => {
      const kind = searchKind(place.node);
      return kind ? [{ ...place, kind }] : [];
    });
    const choice = member(list.owner, 'tool_choice');
    for (const node of [choice, ...(member(choice, 'tools')?.children ?? [])]) {
      if (node) this.chosen.add(textOf(node, 'name') ?? textOf(node, 'type'));
    }
  }

  switchOf(tool: FoundTool): DeferSwitch | undefined {
    const own = this.baseSwitch(tool);
    const blocked = own && !isDeferred(tool) ? this.obstacle(tool) : undefined;
    return own && blocked ? { ...own, blocked } : own;
  }

  /** Whether the conversation or the tool choice refers to the search tool. */
  mentionsSearch(): boolean {
    const isMention = ({ key, value }: Data): boolean =>
      (key?.text === 'type' || key?.text === 'name') && String(value).startsWith('tool_search');
    return ['messages', 'input', 'tool_choice'].some((key) => {
      const part = member(this.list.owner, key);
      return part && anyWithin(part, isMention);
    });
  }

  private baseSwitch({ format, namespace }: FoundTool): DeferSwitch | undefined {
    if (format === 'MCP') return MCP_SWITCH;
    if (format === 'OpenAI Responses') {
      return namespace === undefined ? OPENAI_SWITCH : { ...OPENAI_SWITCH, keeps: 'nothing' };
    }
    if (format !== 'Anthropic') return undefined;
    const search = this.searches[0]?.kind;
    return search === 'anthropic-regex' ? { ...ANTHROPIC_SWITCH, search } : ANTHROPIC_SWITCH;
  }

  private obstacle(tool: FoundTool): string | undefined {
    const inherited = member(tool.node, tool.format === 'MCP' ? '_meta' : 'cache_control');
    if (tool.shared || inherited?.shared) return SHARED;
    if (tool.format === 'MCP') return undefined;
    if (!isArray(this.list)) {
      return (
        'a deferred tool needs a search tool beside it, and only an array of tools has a place ' +
        `for one. Set "${FLAG}" where the request is put together.`
      );
    }
    if (!this.chosen.has(tool.name)) return undefined;
    return 'the request\'s "tool_choice" names it, so it has to be loaded. Change that first.';
  }
}

export const SHARED =
  'it is shared through a YAML anchor, so an edit would reach other places too. Edit it by hand.';

export function isDeferred({ node, format }: FoundTool): boolean {
  if (format === 'MCP') return member(member(node, '_meta'), MCP_SWITCH_KEY)?.value === false;
  return usesFlag(format) && hasFlag(node);
}

export function usesFlag(format: FoundTool['format']): boolean {
  return format === 'Anthropic' || format === 'OpenAI Responses';
}

export function hasFlag(node: Data): boolean {
  return member(node, FLAG)?.value === true;
}

export function breakpointOf(node: Data): Data | undefined {
  const breakpoint = member(node, 'cache_control');
  return breakpoint?.kind === 'map' ? breakpoint : undefined;
}

function searchKind(node: Data): SearchTool | undefined {
  const type = textOf(node, 'type');
  if (type === 'tool_search') return 'openai';
  if (type?.startsWith('tool_search_tool_regex')) return 'anthropic-regex';
  return type?.startsWith('tool_search_tool_') ? 'anthropic' : undefined;
}

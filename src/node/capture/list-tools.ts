import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/client';
import type { Client } from '@modelcontextprotocol/client';
import * as z from 'zod';
import { LIMITS } from '../../core/base/limits';
import { stringOf, valueAt } from '../../core/base/text/values';
import { capturedTool } from '../../core/readers/servers/snapshot';
import type { CapturedTool, Snapshot } from '../../core/readers/servers/snapshot';

/** The caller has the time limit, so the client's own one for each request is put out of reach. */
export const NO_TIME_LIMIT = { timeout: 2 ** 31 - 1 };

export interface Listing extends Snapshot {
  /** Names that it listed with two different definitions. The last is kept. */
  listedTwice: Set<string>;
  /** The tools that ask for a permission prompt on every call. */
  prompted: Set<string>;
}

export async function listTools(
  client: Client,
  onPage?: (count: number) => void,
): Promise<Listing> {
  const tools = new Map<string, CapturedTool>();
  const listedTwice = new Set<string>();
  const prompted = new Set<string>();
  const cursors = new Set<string | undefined>();
  let size = 0;
  let cursor: string | undefined;
  do {
    cursors.add(cursor);
    const page = await pageOf(client, cursor);
    size += JSON.stringify(page).length;
    if (size > LIMITS.fileBytes) {
      throw new Error(`its tools are over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
    }
    if (!Array.isArray(page.tools)) throw new Error('its tools/list result has no "tools"');
    const before = tools.size;
    for (const listed of page.tools) {
      const tool = capturedTool(listed);
      if (!tool) throw new Error('it listed a tool with no name');
      const { name } = tool;
      const earlier = tools.get(name) ?? tool;
      if (JSON.stringify(earlier) !== JSON.stringify(tool)) listedTwice.add(name);
      tools.set(name, tool);
      if (valueAt(listed, '_meta', 'anthropic/requiresUserInteraction') === true)
        prompted.add(name);
    }
    onPage?.(tools.size);
    // An empty cursor is a cursor. But some servers end their list with one, and then start over.
    const startedOver = cursor === '' && page.tools.length > 0 && tools.size === before;
    cursor = startedOver ? undefined : stringOf(page.nextCursor);
  } while (!cursors.has(cursor));
  return {
    instructions: client.getInstructions() ?? '',
    cursorRepeated: Boolean(cursor),
    hasResources: client.getServerCapabilities()?.resources !== undefined,
    tools: [...tools.values()],
    listedTwice,
    prompted,
  };
}

/** Not the client's own listing, which reorders a schema's keys and checks output schemas. */
async function pageOf(client: Client, cursor?: string): Promise<Record<string, unknown>> {
  try {
    const request = { method: 'tools/list', params: { cursor } };
    return await client.request(request, z.looseObject({}), NO_TIME_LIMIT);
  } catch (error) {
    const code = error instanceof ProtocolError ? error.code : undefined;
    const hasNone =
      code === ProtocolErrorCode.MethodNotFound && !client.getServerCapabilities()?.tools;
    const hadEnded = code === ProtocolErrorCode.InvalidParams && cursor === '';
    if (hasNone || hadEnded) return { tools: [] };
    throw error;
  }
}

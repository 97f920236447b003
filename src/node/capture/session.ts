import { statSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport, SseError } from '@modelcontextprotocol/sdk/client/sse.js';
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ErrorCode, McpError, ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../../package.json';
import { messageOf } from '../../core/base/errors/user-error';
import { LIMITS } from '../../core/base/limits';
import { capturedTool } from '../../core/readers/servers/snapshot';
import type { CapturedTool, Snapshot } from '../../core/readers/servers/snapshot';
import { stringOf } from '../../core/base/text/values';
import { plural } from '../../core/base/text/format';
import { childTransport } from './child-transport';
import type { ChildTransport } from './child-transport';
import type { Launch, UrlLaunch } from './launch';

/** The caller has the time limit, so the SDK's own one for each request is put out of reach. */
const REQUEST = { timeout: 2 ** 31 - 1 };
const OUTPUT_KEPT = 64 * 1024;

/** One connection to a server, from its start to its end. */
export class Session {
  /** The end of what the server printed. */
  output = '';
  private transport?: ChildTransport;
  private closed = false;

  constructor(private readonly launch: Launch) {}

  async read(onProgress?: (message: string) => void): Promise<Snapshot> {
    const client = await this.connect();
    const instructions = client.getInstructions() ?? '';
    const tools = new Map<string, CapturedTool>();
    const cursors = new Set<string>();
    let size = 0;
    for (let cursor: string | undefined; ; cursors.add(cursor)) {
      const page = await pageOf(client, cursor);
      size += JSON.stringify(page).length;
      if (size > LIMITS.fileBytes) {
        throw new Error(`its tools are over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
      }
      if (!Array.isArray(page.tools)) throw new Error('its tools/list result has no "tools"');
      for (const tool of page.tools.map(capturedTool)) {
        if (!tool) throw new Error('it listed a tool with no name');
        tools.set(tool.definition.name, tool);
      }
      onProgress?.(`${plural(tools.size, 'tool')} listed`);
      cursor = stringOf(page.nextCursor);
      if (!cursor || cursors.has(cursor)) {
        return { instructions, cursorRepeated: Boolean(cursor), tools: [...tools.values()] };
      }
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    const { transport } = this;
    if (transport instanceof StreamableHTTPClientTransport) {
      // A courtesy, so a server that never answers it is not waited for.
      const late = AbortSignal.timeout(1000);
      const gaveUp = new Promise((resolve) => late.addEventListener('abort', resolve));
      await Promise.race([transport.terminateSession().catch(() => {}), gaveUp]);
    }
    await transport?.close();
  }

  /** A sentence on what went wrong, with its remedy where one is known. */
  explain(error: unknown): string {
    const { launch } = this;
    if (this.transport?.ending) return `${this.transport.ending} before it listed its tools.`;
    if (launch.type === 'stdio' && (error as NodeJS.ErrnoException).code === 'ENOENT') {
      return statSync(launch.cwd, { throwIfNoEntry: false })
        ? `the command ${launch.command} was not found. Install it, or give its full path.`
        : `its folder ${launch.cwd} does not exist.`;
    }
    const status = statusOf(error);
    if (status === 401 || status === 403) {
      return `it answered HTTP ${status}. Give it a token in a header: there is no browser sign-in.`;
    }
    if (status) return `it answered HTTP ${status}. Check its URL.`;
    const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : '';
    return `${messageOf(error).replace(/\.$/, '')}${cause}.`;
  }

  private async connect(): Promise<Client> {
    const { launch } = this;
    if (launch.type === 'stdio') {
      const keep = (text: string): void => {
        this.output += text;
        if (this.output.length > 2 * OUTPUT_KEPT) this.output = this.output.slice(-OUTPUT_KEPT);
      };
      return this.over(childTransport(launch, keep));
    }
    const sse = (): Promise<Client> => this.over(new SSEClientTransport(...addressOf(launch)));
    if (launch.type === 'sse') return sse();
    try {
      return await this.over(new StreamableHTTPClientTransport(...addressOf(launch)));
    } catch (error) {
      const older = launch.type === 'any' && [400, 404, 405].includes(statusOf(error) ?? 0);
      if (older && !this.closed) return sse();
      throw error;
    }
  }

  private async over(transport: ChildTransport): Promise<Client> {
    this.transport = transport;
    const client = new Client({ name: 'footprint-lens', version });
    await client.connect(transport, REQUEST);
    return client;
  }
}

/** Not `listTools`, which reorders a schema's keys and fails on an output schema that we drop. */
async function pageOf(client: Client, cursor?: string): Promise<Record<string, unknown>> {
  try {
    return await client.request(
      { method: 'tools/list', params: { cursor } },
      ResultSchema,
      REQUEST,
    );
  } catch (error) {
    const unknown = error instanceof McpError && error.code === ErrorCode.MethodNotFound;
    if (unknown && !client.getServerCapabilities()?.tools) return { tools: [] };
    throw error;
  }
}

function addressOf({ url, headers }: UrlLaunch): [URL, { requestInit: RequestInit }] {
  return [new URL(url), { requestInit: { headers } }];
}

function statusOf(error: unknown): number | undefined {
  const code = (error instanceof StreamableHTTPError || error instanceof SseError) && error.code;
  return code && code >= 300 ? code : undefined;
}

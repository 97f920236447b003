import { once } from 'node:events';
import { deserializeMessage } from '@modelcontextprotocol/client';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { WebSocket } from 'ws';
import { LIMITS } from '../../core/base/limits';
import type { Strings } from './launch';

/** Claude Code's `"type": "ws"`. It is not in the protocol, so the official client lacks it. */
export class SocketTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  private socket?: WebSocket;

  constructor(
    private readonly url: string,
    private readonly headers: Strings,
  ) {}

  async start(): Promise<void> {
    const options = { headers: this.headers, maxPayload: LIMITS.fileBytes };
    this.socket = new WebSocket(this.url, 'mcp', options)
      .on('error', (error) => this.onerror?.(error))
      .on('close', () => this.onclose?.())
      .on('message', (data) => this.receive(String(data)));
    await once(this.socket, 'open');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.socket?.send(JSON.stringify(message));
  }

  async close(): Promise<void> {
    this.socket?.terminate();
  }

  private receive(text: string): void {
    try {
      this.onmessage?.(deserializeMessage(text));
    } catch (error) {
      this.onerror?.(error as Error);
    }
  }
}

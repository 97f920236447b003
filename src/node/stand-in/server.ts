import { once } from 'node:events';
import { createServer } from 'node:http';
import type { ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../../core/base/errors/user-error';
import { LIMITS } from '../../core/base/limits';
import { recordOf } from '../../core/base/text/values';
import { splitRequest } from '../../core/languages/data/request';
import type { SentRequest } from '../../core/languages/data/request';
import { COUNTING_PATH, MODEL_APIS } from './apis';
import type { ModelApi } from './apis';
import { readBody } from './body';
import { replyText } from './reply-text';

/** Stands in for every API key. The stand-in asks for none, and keeps no header. */
export const MADE_UP_KEY = 'sk-footprint-stand-in';

/** A request for a turn. */
export interface Received extends SentRequest {
  body: Record<string, unknown>;
}

export interface StandIn {
  /** Such as `http://127.0.0.1:4000`. Any path that ends as an API's does is answered. */
  url: string;
  /** Why it turned requests down, each cause once. */
  refusals: Set<string>;
  close(): void;
}

/** Answers in place of the model APIs, on loopback. It forwards nothing. */
export async function startStandIn(onRequest: (request: Received) => void): Promise<StandIn> {
  const refusals = new Set<string>();
  const server = createServer(async (request, response) => {
    const refuse = (status: number, cause: string): void => {
      if (request.method === 'POST') refusals.add(cause);
      sendJson(response, status, { error: { type: 'invalid_request_error', message: cause } });
      request.resume();
    };
    // This status tells a client to leave WebSockets for plain HTTP.
    if (request.headers.upgrade === 'websocket') return refuse(426, 'it asked for a WebSocket');
    const path = (request.url ?? '').replace(/\/?(\?.*)?$/, '');
    const api = MODEL_APIS.find((one) => one.path.test(path));
    if (request.method !== 'POST' || !(api || COUNTING_PATH.test(path)))
      return refuse(404, `${path} is no model API that we know`);
    try {
      const body = recordOf(await readBody(request));
      if (!api) return sendJson(response, 200, { input_tokens: 1, totalTokens: 1 });
      body.model ??= api.path.exec(path)?.[1];
      const sent = splitRequest(body);
      if (!sent) throw new Error('it has no conversation');
      onRequest({ ...sent, body });
      const text = replyText(sent, body);
      if (body.stream === true || /[?&]alt=sse/.test(request.url ?? ''))
        return sendEvents(response, api.events(text, body.model));
      const reply = api.reply(text, body.model);
      sendJson(response, 200, path.includes(':stream') ? [reply] : reply);
    } catch (error) {
      // The parser's own message would quote the request.
      const cause = error instanceof SyntaxError ? 'it is not JSON' : messageOf(error);
      if (error instanceof RangeError)
        refuse(413, `a request was over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
      else refuse(400, `a request could not be read: ${cause}`);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    refusals,
    close: () => server.close().closeAllConnections(),
  };
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendEvents(response: ServerResponse, events: ReturnType<ModelApi['events']>): void {
  const lines = events.map((event) =>
    typeof event === 'string'
      ? `data: ${event}\n\n`
      : `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(lines.join(''));
}

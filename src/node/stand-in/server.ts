import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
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
  api: ModelApi['id'];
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
  const server = createServer((request, response) => {
    const refuse = (status: number, cause: string): void => {
      if (request.method === 'POST') refusals.add(cause);
      sendJson(response, status, { error: { type: 'invalid_request_error', message: cause } });
      request.resume();
    };
    // This status tells a client to leave WebSockets for plain HTTP.
    if (request.headers.upgrade === 'websocket') return refuse(426, 'it asked for a WebSocket');
    answer(request, response, onRequest).then(
      (isKnown) => isKnown || refuse(404, `${pathOf(request)} is no model API that we know`),
      (error) =>
        error instanceof RangeError
          ? refuse(413, `a request was over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`)
          : refuse(400, `a request could not be read: ${causeOf(error)}`),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    refusals,
    close: () => server.close().closeAllConnections(),
  };
}

/** The parser's own message would quote the request. */
const causeOf = (error: unknown): string =>
  error instanceof SyntaxError ? 'it is not JSON' : messageOf(error);

const pathOf = ({ url = '' }: IncomingMessage): string => url.replace(/\/?(\?.*)?$/, '');

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  onRequest: (request: Received) => void,
): Promise<boolean> {
  const path = pathOf(request);
  const api = MODEL_APIS.find((one) => one.path.test(path));
  if (request.method !== 'POST' || !(api || COUNTING_PATH.test(path))) return false;
  const body = recordOf(await readBody(request));
  if (!api) {
    sendJson(response, 200, { input_tokens: 1, totalTokens: 1 });
    return true;
  }
  body.model ??= api.path.exec(path)?.[1];
  const sent = splitRequest(body);
  if (!sent) throw new Error('it has no conversation');
  onRequest({ ...sent, api: api.id, body });
  const text = replyText(sent, body);
  if (body.stream === true || /[?&]alt=sse/.test(request.url ?? ''))
    sendEvents(response, api.events(text, body.model));
  else {
    const reply = api.reply(text, body.model);
    sendJson(response, 200, path.includes(':stream') ? [reply] : reply);
  }
  return true;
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

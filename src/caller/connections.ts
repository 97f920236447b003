import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

// A small MCP client. It is copied into users' skills, so it may use nothing but Node.

export interface Message {
  id?: number | string;
  method?: string;
  params?: Record<string, unknown>;
  result?: Record<string, unknown>;
  error?: { code: number; message: string };
}

export interface Connection {
  /** Gives the reply, or nothing for a notification. `version` is absent before one is agreed. */
  send(message: Message, version?: string): Promise<Message | undefined>;
  close(): Promise<void>;
}

const encoded = (message: Message): string => JSON.stringify({ jsonrpc: '2.0', ...message });

function decoded(text: string): Message | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** We offer a server nothing, but it must get an answer, or it would wait for ever. */
function answerTo({ id, method }: Message): Message {
  const error = { code: -32601, message: 'Method not found' };
  return method === 'ping' ? { id, result: {} } : { id, error };
}

export function overStdio(words: string[], cwd: string, env: NodeJS.ProcessEnv): Connection {
  // Windows starts npx and its like only through a shell.
  const shell = process.platform === 'win32';
  const quoted = (word: string): string =>
    shell && !/^[\w./:@=-]+$/.test(word) ? `"${word.replaceAll('"', '""')}"` : word;
  const [command = '', ...args] = words.map(quoted);
  const child = spawn(command, args, { cwd, env, shell });
  const waiting = new Map<Message['id'], (reply: Message) => void>();
  let output = '';
  child.stderr.on('data', (chunk) => (output = (output + chunk).slice(-2000)));
  child.stdin.on('error', () => {});
  const ended = new Promise<Error>((resolve) => {
    child.on('error', resolve);
    child.on('close', (code) => resolve(new Error(`The server exited with ${code}.\n${output}`)));
  });
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = decoded(line);
    if (message?.id === undefined) return;
    if (message.method) child.stdin.write(`${encoded(answerTo(message))}\n`);
    else waiting.get(message.id)?.(message);
  });
  return {
    async send(message) {
      child.stdin.write(`${encoded(message)}\n`);
      if (message.id === undefined) return undefined;
      return new Promise((resolve, reject) => {
        waiting.set(message.id, resolve);
        void ended.then(reject);
      });
    },
    async close() {
      child.stdin.end();
      await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, 2000).unref())]);
      child.kill();
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
      child.unref();
    },
  };
}

export function overHttp(url: string, given: Record<string, string>): Connection {
  const headers = new Headers(given);
  headers.set('content-type', 'application/json');
  headers.set('accept', 'application/json, text/event-stream');

  async function send(message: Message, version?: string): Promise<Message | undefined> {
    if (version) headers.set('mcp-protocol-version', version);
    const own = new Headers(headers);
    if (message.params?._meta) {
      own.set('mcp-method', message.method ?? '');
      own.set('mcp-name', String(message.params.name));
    }
    // A redirect would carry the headers to another host.
    const request = { method: 'POST', headers: own, body: encoded(message) };
    const response = await fetch(url, { ...request, redirect: 'manual' });
    const session = response.headers.get('mcp-session-id');
    if (session) headers.set('mcp-session-id', session);
    const expectsReply = message.id !== undefined && message.method !== undefined;
    for await (const reply of messagesIn(response)) {
      if (reply.method && reply.id !== undefined) await send(answerTo(reply));
      else if (reply.id === message.id || reply.error) return reply;
    }
    if (response.ok && !expectsReply) return undefined;
    throw new Error(`The server answered HTTP ${response.status}, with no result.`);
  }

  return {
    send,
    async close() {
      if (!headers.has('mcp-session-id')) return;
      const signal = AbortSignal.timeout(1000);
      await fetch(url, { method: 'DELETE', headers, signal, redirect: 'manual' }).catch(() => {});
    },
  };
}

async function* messagesIn(response: Response): AsyncGenerator<Message> {
  if (!response.body || !response.headers.get('content-type')?.includes('event-stream')) {
    const message = decoded(await response.text());
    if (message?.result || message?.error?.message) yield message;
    return;
  }
  const decoder = new TextDecoder();
  let [rest, data] = ['', ''];
  for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) {
      if (line.startsWith('data:')) data += line.slice('data:'.length);
      if (line.trim() !== '') continue;
      const message = decoded(data);
      data = '';
      if (message) yield message;
    }
  }
}

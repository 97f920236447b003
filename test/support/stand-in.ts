import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, vi } from 'vitest';
import { APIS } from './api-rules';
import { writeFiles } from './folder';

export const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));

/** Writes `files` to a folder, and bundles `entry` there. Its packages stay the installed ones. */
export async function bundle(folder, files, entry) {
  writeFiles(folder, files);
  // Both major versions of the AI SDK are installed.
  const alias = /"ai": ?"\D?7/.test(files['package.json']) ? { ai: 'ai7' } : {};
  symlinkSync(NODE_MODULES, join(folder, 'node_modules'), 'junction');
  const outfile = join(folder, 'bundle.mjs');
  const options = { bundle: true, packages: 'external', format: 'esm', platform: 'node' } as const;
  await build({
    ...options,
    alias,
    entryPoints: [join(folder, entry)],
    outfile,
    logLevel: 'silent',
  });
  return outfile;
}

/**
 * Stands in for Anthropic's and OpenAI's APIs on loopback, for all tests of one file. The result
 * runs a program under the real SDKs and gives the bodies that it sent. A request that breaks a
 * rule of its API gets status 400, so the program throws.
 */
export function useStandIn() {
  let bodies = [];
  let root;
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const api = APIS[request.url.replace(/^\/v1|\?.*/g, '')];
    const message = api ? api.refusal(body) : `There is no ${request.url}.`;
    bodies.push(body);
    const error = { type: 'error', error: { type: 'invalid_request_error', message } };
    response.writeHead(message ? 400 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(message ? error : api.reply(body)));
  });

  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), 'stand-in-'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${server.address().port}`;
    vi.stubEnv('OPENAI_BASE_URL', `${origin}/v1`);
    vi.stubEnv('ANTHROPIC_BASE_URL', origin);
    for (const name of ['OPENAI_API_KEY', 'ANTHROPIC_API_KEY']) vi.stubEnv(name, 'stand-in');
    vi.stubEnv('ANTHROPIC_AUTH_TOKEN', undefined);
    vi.stubEnv('OPENAI_AGENTS_DISABLE_TRACING', '1');
    const realFetch = fetch;
    vi.stubGlobal('fetch', (input, init) =>
      String(input.url ?? input).startsWith(`${origin}/`)
        ? realFetch(input, init)
        : Promise.reject(new Error(`A test may only reach the stand-in, not ${input}.`)),
    );
  });
  afterAll(() => {
    server.closeAllConnections();
    server.close();
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
    rmSync(root, { recursive: true, force: true });
  });

  return async (files, entry = Object.keys(files)[0]) => {
    bodies = [];
    const program = await bundle(mkdtempSync(join(root, 'run-')), files, entry);
    await import(/* @vite-ignore */ pathToFileURL(program).href);
    return bodies;
  };
}

import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as util from 'node:util';
import type { SkillServer } from '../core/fixes/ladder/skill-server';
import { overHttp, overStdio } from './connections';
import type { Connection } from './connections';

// The script in a skill that stands for an MCP server: node call.mjs TOOL JSON [TOOL JSON]...

const USAGE = "Usage: node call.mjs TOOL 'JSON' [TOOL 'JSON']...  (@FILE or - in place of JSON)";
const CLIENT = { name: 'footprint-skill', version: '1' };
const WITH_INITIALIZE = '2025-11-25';
const WITHOUT_INITIALIZE = '2026-07-28';

type Fields = Record<string, unknown>;

function connect(server: SkillServer, project: string): Connection {
  const folders: Record<string, string> = {
    project,
    projectName: basename(project),
    home: homedir(),
    separator: sep,
    dollar: '$',
  };
  const expand = (text: string): string =>
    text.replace(
      /\$\{(@?)(\w+)(?::-([^}]*))?\}/g,
      (_, own: string, name: string, fallback?: string) => {
        const value = own ? folders[name] : process.env[name] || (fallback ?? process.env[name]);
        if (value === undefined) throw new Error(`Set the environment variable ${name} first.`);
        return value;
      },
    );
  const expandAll = (map: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(map).map(([key, value]) => [key, expand(value)]));

  if (server.url) return overHttp(expand(server.url), expandAll(server.headers));
  const fromFile = server.envFile
    ? util.parseEnv(readFileSync(resolve(project, expand(server.envFile)), 'utf8'))
    : {};
  const env = { ...process.env, ...fromFile, ...expandAll(server.env) };
  return overStdio(
    (server.command ?? []).map(expand),
    resolve(project, expand(server.cwd ?? '')),
    env,
  );
}

function callsIn(words: string[], { tools }: SkillServer): Fields[] {
  if (words.length === 0) throw new Error(USAGE);
  const calls: Fields[] = [];
  for (let at = 0; at < words.length; at += 2) {
    const [name = '', given = '{}'] = words.slice(at);
    if (!tools.includes(name)) throw new Error(`${name} is not in this skill. See SKILL.md.`);
    const source = given === '-' ? 0 : given.startsWith('@') ? given.slice(1) : undefined;
    const text = source === undefined ? given : new TextDecoder().decode(readFileSync(source));
    try {
      calls.push({ name, arguments: JSON.parse(text) });
    } catch {
      throw new Error(`The arguments of ${name} are not JSON.\n${USAGE}`);
    }
  }
  return calls;
}

/** Text as it is. An image or a sound goes to a file, since its base64 would flood the context. */
function printed({ content, structuredContent, ...rest }: Fields): string {
  const blocks = (Array.isArray(content) ? content : []).map((block: Fields) => {
    if (typeof block.text === 'string') return block.text;
    if (typeof block.data !== 'string') return JSON.stringify(block);
    const ending = /\/(\w+)/.exec(String(block.mimeType))?.[1] ?? 'bin';
    const file = join(mkdtempSync(join(tmpdir(), 'mcp-')), `result.${ending}`);
    writeFileSync(file, block.data, 'base64');
    return `Saved as ${file}`;
  });
  return blocks.length > 0 ? blocks.join('\n') : JSON.stringify(structuredContent ?? rest);
}

async function run(connection: Connection, calls: Fields[]): Promise<void> {
  const hello = { protocolVersion: WITH_INITIALIZE, capabilities: {}, clientInfo: CLIENT };
  const greeting = await connection.send({ id: 0, method: 'initialize', params: hello });
  const agreed = greeting?.result && String(greeting.result.protocolVersion);
  if (agreed) await connection.send({ method: 'notifications/initialized' }, agreed);
  const _meta = agreed
    ? undefined
    : {
        'io.modelcontextprotocol/protocolVersion': WITHOUT_INITIALIZE,
        'io.modelcontextprotocol/clientInfo': CLIENT,
        'io.modelcontextprotocol/clientCapabilities': {},
      };
  for (const [index, call] of calls.entries()) {
    const request = { id: index + 1, method: 'tools/call', params: { ...call, _meta } };
    const { result, error } = (await connection.send(request, agreed ?? WITHOUT_INITIALIZE)) ?? {};
    if (!result) throw new Error(error?.message);
    if (result.isError || result.resultType === 'input_required') throw new Error(printed(result));
    console.log(printed(result));
  }
}

try {
  const skill = fileURLToPath(new URL('..', import.meta.url));
  const server = JSON.parse(
    new TextDecoder().decode(readFileSync(join(skill, 'server.json'))),
  ) as SkillServer;
  const calls = callsIn(process.argv.slice(2), server);
  const connection = connect(server, resolve(skill, server.project));
  await run(connection, calls).finally(() => connection.close());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

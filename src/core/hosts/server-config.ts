import type { HostId } from '../base/entries';
import type { Files } from '../base/files';
import type { Problem } from '../base/problem';
import { withLf } from '../base/text/source';
import type { Range, Source } from '../base/text/source';
import { neighbour, parseJsonTree, propertiesOf, rangeOf, recordAt } from '../syntax/json-tree';
import { tomlKeys } from '../syntax/toml-keys';
import type { Span } from '../syntax/toml-keys';
import { isRecord, recordOf } from '../base/text/values';

export const CLAUDE_CONFIG = '.mcp.json';
const VSCODE_CONFIG = '.vscode/mcp.json';
const CURSOR_CONFIG = '.cursor/mcp.json';
export const GEMINI_CONFIG = '.gemini/settings.json';
export const CODEX_CONFIG = '.codex/config.toml';
export const CODEX_TABLE = 'mcp_servers';

/** The project configs that each host reads. The first to name a server decides. */
export const HOST_CONFIGS: Record<HostId, readonly string[]> = {
  'claude-code': [CLAUDE_CONFIG],
  copilot: [VSCODE_CONFIG, CLAUDE_CONFIG],
  cursor: [CURSOR_CONFIG],
  gemini: [GEMINI_CONFIG],
  codex: [CODEX_CONFIG],
};

export const MCP_CONFIG_FILES: readonly string[] = [...new Set(Object.values(HOST_CONFIGS).flat())];

export interface ConfiguredServer {
  name: string;
  file: string;
  /** The keys that lead to it in its file. */
  path: string[];
  settings: Record<string, unknown>;
  /** The whole file, where some hosts list the servers that are off. */
  document: Record<string, unknown>;
  range: Range;
  nameRange: Range;
}

export interface ServerConfig {
  servers: ConfiguredServer[];
  problem?: Problem;
}

export interface ConfiguredServers {
  /** The entry that decides for each name: the chosen host's, where it has one. */
  byName: Map<string, ConfiguredServer>;
  problems: Problem[];
}

export async function configuredServers(files: Files, host: HostId): Promise<ConfiguredServers> {
  const found: ConfiguredServers = { byName: new Map(), problems: [] };
  for (const file of new Set([...HOST_CONFIGS[host], ...MCP_CONFIG_FILES])) {
    const source = neighbour(files, file);
    if (!source) continue;
    const { servers, problem } = await parseConfig(source, files);
    if (problem) found.problems.push(problem);
    for (const server of servers) {
      if (!found.byName.has(server.name)) found.byName.set(server.name, server);
    }
  }
  return found;
}

export async function parseConfig(source: Source, files: Files): Promise<ServerConfig> {
  return source.file === CODEX_CONFIG ? parseTomlConfig(source) : parseJsonConfig(source, files);
}

export function parseJsonConfig(source: Source, files: Files): ServerConfig {
  const { file } = source;
  const { root, problem } = parseJsonTree(source);
  const document = recordAt(root);
  const rootKey = file === VSCODE_CONFIG ? 'servers' : 'mcpServers';
  const wrapper = propertiesOf(root).get(rootKey)?.value;
  // A plugin may list its servers at the top of the file.
  const flat = !wrapper && file === CLAUDE_CONFIG && files.exists('.claude-plugin/plugin.json');
  const servers = [...propertiesOf(flat ? root : wrapper)]
    .filter(([, { value }]) => value.type === 'object')
    .map(([name, { key, value }]) => ({
      name,
      file,
      path: flat ? [name] : [rootKey, name],
      settings: recordAt(value),
      document,
      range: source.range(key.offset, value.offset + value.length),
      nameRange: rangeOf(source, key),
    }));
  return { servers, problem };
}

async function parseTomlConfig(source: Source): Promise<ServerConfig> {
  const { file, text } = source;
  const { parse, TomlError } = await import('smol-toml');
  let document: Record<string, unknown> = {};
  let problem: Problem | undefined;
  try {
    document = parse(withLf(text), { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n', 1)[0]?.replace(/^Invalid TOML document: /, '');
    const message = `This is not valid TOML (${cause}). Mend it here.`;
    problem = { code: 'SYNTAX_ERROR', file, range: source.lineRange(error.line - 1), message };
  }
  const table = recordOf(document[CODEX_TABLE]);
  const servers = [...tomlServers(text)]
    .filter(([name]) => problem || isRecord(table[name]))
    .map(([name, { whole, label }]) => ({
      name,
      file,
      path: [CODEX_TABLE, name],
      settings: problem ? {} : recordOf(table[name]),
      document,
      range: source.range(whole.start, whole.end),
      nameRange: source.range(label.start, label.end),
    }));
  return { servers, problem };
}

/** A server's keys may lie apart. Its range is their first unbroken run. */
function tomlServers(text: string): Map<string, { whole: Span; label: Span }> {
  const servers = new Map<string, { whole: Span; label: Span }>();
  let run: { name: string; whole: Span } | undefined;
  for (const { path, parts, start, end } of tomlKeys(text)) {
    const name = path[0] === CODEX_TABLE ? path[1] : undefined;
    const label = parts[1 - (path.length - parts.length)];
    if (run && run.name === name) run.whole.end = Math.max(run.whole.end, end);
    else if (name === undefined || !label || servers.has(name)) run = undefined;
    else {
      run = { name, whole: { start, end } };
      servers.set(name, { whole: run.whole, label });
    }
  }
  return servers;
}

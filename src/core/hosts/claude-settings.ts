import type { Files } from '../base/files';
import { neighbour, parseJsonTree, recordAt } from '../syntax/json-tree';
import { recordOf, stringOf, stringsOf } from '../base/text/values';

/** The committed settings. settings.local.json and the home folder never change a result. */
export const CLAUDE_SETTINGS = '.claude/settings.json';

export interface ClaudeSettings {
  disabledServers: string[];
  /** The deny rules that take a tool out of context: those without a scope. */
  denied: string[];
  /** The setting that keeps tools from being deferred, where one does. */
  searchOff?: string;
}

export function claudeSettings(files: Files): ClaudeSettings {
  const source = neighbour(files, CLAUDE_SETTINGS);
  const settings = recordAt(source && parseJsonTree(source).root);
  const denied = stringsOf(recordOf(settings.permissions).deny).filter(
    (rule) => !rule.includes('('),
  );
  return {
    disabledServers: stringsOf(settings.disabledMcpjsonServers),
    denied,
    searchOff: denied.includes('ToolSearch') ? 'permissions.deny' : envOff(recordOf(settings.env)),
  };
}

function envOff(env: Record<string, unknown>): string | undefined {
  const text = (name: string): string =>
    typeof env[name] === 'object' ? '' : String(env[name] ?? '').toLowerCase();
  if (/^(1|true|yes|on)$/.test(text('CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS'))) {
    return 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS';
  }
  const search = text('ENABLE_TOOL_SEARCH');
  // `auto` defers only past a share of the window, so its worst case is that nothing is deferred.
  if (/^(0|false|no|off|auto|auto:0*[1-9]\d*)$/.test(search)) return 'ENABLE_TOOL_SEARCH';
  const url = stringOf(env.ANTHROPIC_BASE_URL) ?? '';
  const thirdParty = url !== '' && !/^https:\/\/api\.anthropic\.com(\/|$)/.test(url);
  return thirdParty && search === '' ? 'ANTHROPIC_BASE_URL' : undefined;
}

/** What Claude Code calls a server's tool, or without one the server. */
export function claudeName(server: string, tool?: string): string {
  const parts = tool === undefined ? [server] : [server, tool];
  return ['mcp', ...parts].join('__').replace(/[^\w-]/g, '_');
}

export function isDenied({ denied }: ClaudeSettings, server: string, tool: string): boolean {
  const [whole, name] = [claudeName(server), claudeName(server, tool)];
  return denied.some((rule) => rule === whole || matchesStars(rule, name));
}

function matchesStars(pattern: string, name: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return pattern === name;
  let at = first.length;
  for (const piece of pieces) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

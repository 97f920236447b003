import type { HostId, Json, ServerEntry, ToolEntry } from '../base/entries';
import type { Files } from '../base/files';
import type { Fix } from '../base/problem';
import type { ReadContext } from '../readers/reader';
import { editBetween } from '../base/text/edits';
import type { TextEdit } from '../base/text/edits';
import { withJsonValue } from '../syntax/json-edit';
import type { JsonPath } from '../syntax/json-edit';
import { Source } from '../base/text/source';
import { CLAUDE_SETTINGS, claudeName, claudeSettings } from './claude-settings';
import { CLAUDE_CONFIG, CODEX_CONFIG, CODEX_TABLE, GEMINI_CONFIG } from './server-config';
import { HOST_CONFIGS, parseJsonConfig } from './server-config';
import type { ConfiguredServer } from './server-config';
import { neighbour, parseJsonTree } from '../syntax/json-tree';
import { loadingOf } from './server-loading';
import { parseSnapshot, snapshotFile } from '../readers/servers/snapshot';
import { addToList, removeFromList } from '../syntax/toml-edit';
import { listOf } from '../base/text/values';

/**
 * The chosen host's switches for a configured server, or for one of its resident tools. A fix that
 * defers comes first; one that disables is offered only where the host has no switch for one tool.
 */
export function serverFixes(entry: ServerEntry | ToolEntry, { files, host }: ReadContext): Fix[] {
  if (entry.load !== 'always') return [];
  if (entry.kind === 'server') return FIXES[host](files, entry.name);
  return entry.external && entry.server ? FIXES[host](files, entry.server, entry.name) : [];
}

const FIXES: Record<HostId, (files: Files, server: string, tool?: string) => Fix[]> = {
  'claude-code'(files, name, tool) {
    const server = jsonServer(files, 'claude-code', name);
    if (!server) return [];
    const { searchOff } = claudeSettings(files);
    if (!searchOff) {
      if (server.settings.alwaysLoad !== true && !hasResidentTool(files, server)) return [];
      const edits = jsonEdit(files, server.file, [...server.path, 'alwaysLoad'], false);
      return fix(`Turn alwaysLoad off for ${name}, deferring its tools`, server.file, edits);
    }
    const turnOn = jsonEdit(files, CLAUDE_SETTINGS, ['env', 'ENABLE_TOOL_SEARCH'], 'true');
    const deny = (rule: string): TextEdit[] =>
      jsonEdit(files, CLAUDE_SETTINGS, ['permissions', 'deny', -1], rule);
    return [
      ...(searchOff === 'ENABLE_TOOL_SEARCH'
        ? fix("Turn Claude Code's tool search on for every server", CLAUDE_SETTINGS, turnOn)
        : []),
      ...(tool ? fix(disabling(tool), CLAUDE_SETTINGS, deny(claudeName(name, tool))) : []),
    ];
  },

  codex(files, name, tool) {
    const source = neighbour(files, CODEX_CONFIG);
    if (!source) return [];
    const table = [CODEX_TABLE, name];
    const defer = removeFromList(source, [...table, 'omit_tools_from'], 'deferred');
    return [
      ...fix(`Let Codex defer the tools of ${name}`, CODEX_CONFIG, defer),
      ...(tool
        ? fix(disabling(tool), CODEX_CONFIG, addToList(source, table, 'disabled_tools', tool))
        : []),
    ];
  },

  copilot(files, name, tool) {
    const server = jsonServer(files, 'copilot', name);
    const index = listOf(server?.settings.tools).indexOf(tool);
    if (!tool || server?.file !== CLAUDE_CONFIG || index < 0) return [];
    const edits = jsonEdit(files, server.file, [...server.path, 'tools', index], undefined);
    return fix(disabling(tool), server.file, edits);
  },

  cursor: () => [],

  gemini(files, name, tool) {
    const server = jsonServer(files, 'gemini', name);
    if (!tool || !server) return [];
    const edits = jsonEdit(files, GEMINI_CONFIG, [...server.path, 'excludeTools', -1], tool);
    return fix(disabling(tool), GEMINI_CONFIG, edits);
  },
};

function disabling(tool: string): string {
  return `Disable ${tool}, so that the model can't call it`;
}

function fix(title: string, file: string, edits: TextEdit[]): Fix[] {
  return edits.length > 0 ? [{ title, changes: [{ file, edits }] }] : [];
}

function jsonServer(files: Files, host: HostId, name: string): ConfiguredServer | undefined {
  return HOST_CONFIGS[host]
    .flatMap((file) => neighbour(files, file) ?? [])
    .flatMap((source) => parseJsonConfig(source, files).servers)
    .find((server) => server.name === name);
}

function hasResidentTool(files: Files, server: ConfiguredServer): boolean {
  const source = neighbour(files, snapshotFile(server.name));
  const loading = loadingOf(server, 'claude-code', files);
  const tools = (source && parseSnapshot(source).snapshot?.tools) ?? [];
  return tools.some((tool) => loading.tool(tool).load === 'always');
}

/** No edit is safe in a file that doesn't parse. */
function jsonEdit(files: Files, file: string, path: JsonPath, value: Json | undefined): TextEdit[] {
  const source = neighbour(files, file) ?? new Source(file, '');
  if (parseJsonTree(source).problem) return [];
  return editBetween(source.text, withJsonValue(source.text, path, value));
}

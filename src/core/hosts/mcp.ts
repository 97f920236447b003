import { oncePer } from '../base/cache';
import type { Load, Residue, ToolDefinition } from '../base/entries';
import type { Files } from '../base/files';
import { shortened, whole } from '../base/text/format';
import type { Host, Loading, Plugin } from './host';
import { ALL_HOSTS, hostNamed, HOSTS, titlesOf } from './hosts';
import type { HostId } from './hosts';
import type { ConfiguredServer, McpTool, ServerSettings } from './mcp-facts';
import { optional } from './parts';
import { loadingIn } from './plugins';

/** An MCP tool as one host sends it. */
export interface HostedTool {
  sent: ToolDefinition;
  load: Load;
  /** What stays of it while it is deferred. */
  keeps: Residue;
  /** It is deferred only on a model that has tool search. */
  needsToolSearch: boolean;
  notes: string[];
}

const sentForms = oncePer<ToolDefinition, Map<string, ToolDefinition>>(() => new Map());

/** The same object while nothing changes, since prices are kept by a definition's identity. */
function interned(original: ToolDefinition, sent: ToolDefinition): ToolDefinition {
  const [forms, key] = [sentForms(original), JSON.stringify(sent)];
  if (forms.size > ALL_HOSTS.length * 2) forms.clear();
  if (!forms.has(key)) forms.set(key, sent);
  return forms.get(key) ?? sent;
}

export function readsConfig({ mcp }: Host, file: string): boolean {
  return mcp?.configs.some((config) => config.file === file) ?? false;
}

/** Whether a host starts a configured server, and the name that it gives it. */
export type ServerLoading = Loading & { host: HostId; name: string };

export function serverLoading(server: ConfiguredServer, id: HostId, files: Files): ServerLoading {
  const host = HOSTS[id];
  const { name, file, plugins } = server;
  if (readsConfig(host, file)) {
    const note = host.mcp?.off?.(server, files);
    return { host: id, name, load: note ? 'optional' : 'always', note };
  }
  if (plugins.length > 0) {
    const { by, ...loading } = loadingIn(plugins, host, files);
    const plugin = by ?? plugins.find((one) => one.host === host);
    if (!plugin) return { host: id, name, ...optional(loading.note ?? '', loading.reason) };
    return { ...loadingInPlugin(plugin, name), ...loading };
  }
  const readers = titlesOf(ALL_HOSTS.filter((other) => readsConfig(other, file)));
  const note = `${host.title} doesn't read ${file}, which is for ${readers}.`;
  return { host: id, name, ...optional(note, `it is for ${readers}`) };
}

/** With a plugin that brings the server enabled. */
export function loadingInPlugin(plugin: Plugin, server: string): ServerLoading {
  const name = plugin.format.serverName?.(plugin, server) ?? server;
  return { host: hostNamed(plugin.host.id).id, name, load: 'always' };
}

function capped(id: HostId, text: string, files: Files): string {
  return shortened(text, HOSTS[id].mcp?.textCap?.(files) ?? Infinity);
}

/** What a host sends of a server's instructions, among `count` tools. */
export function instructionsOnHost(id: HostId, text: string, files: Files, count: number): string {
  return HOSTS[id].mcp?.instructions?.(text, count) ?? capped(id, text, files);
}

/**
 * What a host makes of one tool among `count`. A server given by name alone is
 * taken as configured with no switches. Undefined where the host has no MCP servers that we know of.
 */
export function toolOnHost(
  id: HostId,
  server: string | ServerSettings,
  tool: McpTool,
  files: Files,
  count = 1,
): HostedTool | undefined {
  const { mcp, title } = HOSTS[id];
  if (!mcp) return undefined;
  const entry =
    typeof server === 'string' ? { name: server, file: '', settings: {}, document: {} } : server;
  const { definition } = tool;
  const description = capped(id, definition.description, files);
  const named = { ...definition, name: mcp.nameOf(entry.name, definition.name), description };
  const sent = interned(definition, mcp.rewrite?.(named, definition, entry) ?? named);
  const leftOut = mcp.leavesOut?.(entry, definition.name);
  const { load, note } = leftOut ? optional(leftOut) : mcp.loading(entry, tool, files, count);
  const notes = [
    note,
    sent.name !== definition.name && `${title} calls it ${sent.name}.`,
    description !== definition.description &&
      `Its description is cut at ${whole(description.length)} characters.`,
  ].filter((one) => typeof one === 'string');
  return { sent, load, keeps: 'name', needsToolSearch: false, ...mcp.defers, notes };
}

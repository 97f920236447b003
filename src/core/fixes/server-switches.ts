import { settingChanges } from '../hosts/setting-changes';
import { settingsFile } from '../hosts/settings';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';
import type { Fix, Offer } from '../base/problem';
import type { ServerEntry, ToolEntry } from '../base/entries';
import { HOSTS } from '../hosts/hosts';
import { readsConfig, toolOnHost } from '../hosts/mcp';
import { configuredServers } from '../hosts/mcp-config';
import type { ReadContext } from '../readers/reader';
import { parseSnapshot, snapshotFileOf } from '../readers/servers/snapshot';
import { neighbour } from '../syntax/json-tree';
import { dropOn, effectOf } from './tool-edits';
import { serverToSkill } from './ladder/server-to-skill';
import { measuredServer, surfaceOf } from './measured-server';
import { switchOffTools } from './switch-off-tools';

const PLAIN_TOOL = { definition: { name: 'tool', description: '', inputSchema: {} } };

/** The host's switches for a configured server or one of its tools, each with its saving. */
export async function serverSwitchFixes(
  { entry, account }: Item,
  project: ProjectView,
): Promise<Fix[]> {
  if (account !== 'servers' || (entry.kind !== 'server' && entry.kind !== 'tool')) return [];
  const measured = entry.kind === 'tool' || entry.state !== 'unmeasured';
  const surface = surfaceOf(project, project.config.host);
  const fixes: Fix[] = [];
  for (const { title, changes } of serverFixes(entry, project.context)) {
    const saves = measured && surface ? dropOn(surface, await project.whatIf(changes)) : 0;
    fixes.push({ title: measured ? `${title} (${effectOf(saves)})` : title, changes });
  }
  return fixes;
}

/** The ways to send less of a measured server. Each throws a UserError where it doesn't apply. */
export function serverCuts(
  { id, entry, account }: Item,
  project: ProjectView,
): (() => Promise<Offer[]>)[] {
  if (entry.kind !== 'server' || account !== 'servers') return [];
  const choose = async (): Promise<Offer[]> => {
    const { host, entry: server } = measuredServer(project, entry.name);
    if (!host.mcp?.keepOnly?.(server, [], ['tool']).length) return [];
    return [
      { title: `Choose which tools of ${entry.name} to keep…`, command: 'chooseTools', ids: [id] },
    ];
  };
  return [
    async () => [await serverToSkill(project, entry.name)],
    async () => [await switchOffTools(project, entry.name)],
    choose,
  ];
}

/** A fix that defers comes first. One that disables is for a tool that the host can't defer. */
export function serverFixes(entry: ServerEntry | ToolEntry, { files, host }: ReadContext): Fix[] {
  const name = entry.kind === 'server' ? entry.name : entry.external && entry.server;
  const server =
    name && entry.load === 'always' ? configuredServers(files, host).byName.get(name) : undefined;
  if (!server || !readsConfig(HOSTS[host], server.file)) return [];
  const source = neighbour(files, snapshotFileOf(server, files));
  // One plain tool stands in for those of a server that is not measured.
  const tools = (source && parseSnapshot(source).snapshot?.tools) ?? [PLAIN_TOOL];
  if (!tools.some((tool) => toolOnHost(host, server, tool, files, tools.length)?.load === 'always'))
    return [];
  const { mcp } = HOSTS[host];
  const off = entry.kind === 'tool' && mcp?.toolSwitch?.(server, entry.name, files);
  const disabling = off && {
    title: `Disable ${entry.name}, so that the model can't call it`,
    ...off,
  };
  return [mcp?.deferSwitch?.(server, files), disabling].flatMap((one) => {
    if (!one || settingsFile(files, one.file)?.problem) return [];
    const changes = settingChanges(files, [one]);
    return changes.length > 0 ? { title: one.title, changes } : [];
  });
}

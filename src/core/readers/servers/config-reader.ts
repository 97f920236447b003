import { lowerBound, mayDiffer } from '../../base/entries';
import type { Entry, Gap, ServerEntry } from '../../base/entries';
import { isPersonal } from '../../base/files';
import type { Problem } from '../../base/problem';
import { commandLine } from '../../base/text/shell-words';
import { withLf } from '../../base/text/source';
import { instructionsOnHost, loadingInPlugin, serverLoading } from '../../hosts/mcp';
import type { ServerLoading } from '../../hosts/mcp';
import { configuredServers, isMcpConfig, parseConfig } from '../../hosts/mcp-config';
import type { ServerList } from '../../hosts/mcp-config';
import type { ConfiguredServer } from '../../hosts/mcp-facts';
import { loadFields, optional } from '../../hosts/parts';
import { referencesTo } from '../../hosts/plugins';
import { neighbour } from '../../syntax/json-tree';
import type { ReadContext, Reader, Reading } from '../reader';
import { isFresh } from './fingerprint';
import { hostedTool, projectToolCount } from './hosted-tools';
import { parseSnapshot, snapshotFileOf, userSnapshotFiles } from './snapshot';

/** The servers in a host's config. The tools of the project's come from the snapshot reader. */
export const serverConfigReader: Reader = {
  perHost: true,
  matches: isMcpConfig,
  read: (source, context) =>
    readServers(parseConfig(source, context.files, context.projectPath), context),
};

export function readServers({ servers, problems }: ServerList, context: ReadContext): Reading {
  if (servers.length === 0) return { problems };
  const { byName } = configuredServers(context.files, context.host);
  const entries = servers.flatMap((server) => entriesOf(server, context, byName.get(server.name)));
  return { entries, problems: problems.length > 0 ? problems : entries.flatMap(problemsOf) };
}

/** Of several entries with one name, a host starts the one that decides. */
function loadingAmong(
  server: ConfiguredServer,
  deciding: ConfiguredServer,
  { files, host }: ReadContext,
): ServerLoading {
  const loading = serverLoading(server, host, files);
  const givesWay =
    deciding.file !== server.file &&
    loading.load !== 'optional' &&
    (!isPersonal(server.file) || serverLoading(deciding, host, files).load !== 'optional');
  return givesWay ? { ...loading, ...optional(`It is counted under ${deciding.file}.`) } : loading;
}

function entriesOf(server: ConfiguredServer, context: ReadContext, deciding = server): Entry[] {
  const { files, host } = context;
  const { name, file, range, nameRange, settings } = server;
  const isUsers = isPersonal(file);
  const usersOwn = isUsers ? userSnapshotFiles(name, settings).map((one) => `~/${one}`) : [];
  const captured =
    usersOwn.find((one) => files.exists(one)) ?? usersOwn[0] ?? snapshotFileOf(server, files);
  const source = neighbour(files, captured);
  const snapshot = source && parseSnapshot(source).snapshot;
  const isOwn = snapshot?.fingerprint === undefined && !isMcpConfig(file);
  const isCaptureOf = (one: ConfiguredServer): boolean =>
    isUsers || isOwn || isFresh(snapshot?.fingerprint, one.settings);
  const loading = loadingAmong(server, deciding, context);
  const { load, notes = [], ...marks } = loadFields(loading);
  const gaps: Gap[] = [];
  if (snapshot && !isCaptureOf(server))
    gaps.push(mayDiffer(`the server ${name} in ${file} is not the one that was measured`));
  if (snapshot?.cursorRepeated) {
    notes.push('It repeated its cursor, so it may have more tools.');
    gaps.push(lowerBound(`the rest of the tools of ${name}`));
  }
  const instructions = withLf(snapshot?.instructions ?? '');
  // No scan finds the user's snapshots, so their tools are read with the config.
  const tools = isUsers && load !== 'optional' ? (snapshot?.tools ?? []) : [];
  const count = projectToolCount(host, files) + tools.length;
  const entry: ServerEntry = {
    kind: 'server',
    name,
    file,
    range,
    nameRange,
    load,
    notes,
    ...marks,
    hasResources: snapshot?.hasResources,
    state: !snapshot ? 'unmeasured' : isCaptureOf(deciding) ? 'measured' : 'stale',
    text: load === 'optional' ? instructions : instructionsOnHost(host, instructions, files, count),
    ...(gaps.length > 0 && { gaps }),
  };
  const references = referencesTo(server.plugins, files, (plugin) => ({
    ...entry,
    load: 'always',
    loose: undefined,
    text: instructionsOnHost(loadingInPlugin(plugin, name).host, instructions, files, count),
  }));
  const hosted = tools.map((tool) => hostedTool(tool, server, count, loading, files));
  return [{ ...entry, ...references }, ...hosted];
}

function problemsOf(entry: Entry): Problem[] {
  if (entry.kind !== 'server' || entry.state === 'measured' || entry.load === 'optional') return [];
  const { name, file, nameRange: range } = entry;
  const command = `footprint capture ${isPersonal(file) ? '--user ' : ''}${commandLine([name])}`;
  const [code, cause] =
    entry.state === 'stale'
      ? (['SERVER_STALE', `${name} has changed since it was measured.`] as const)
      : (['SERVER_UNMEASURED', `The cost of ${name} is unknown.`] as const);
  return [{ code, file, range, message: `${cause} Measure it with "${command}".` }];
}

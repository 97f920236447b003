import type { ServerEntry } from '../../base/entries';
import { configuredServers, MCP_CONFIG_FILES, parseConfig } from '../../hosts/server-config';
import type { ConfiguredServer } from '../../hosts/server-config';
import { neighbour } from '../../syntax/json-tree';
import { loadingOf } from '../../hosts/server-loading';
import { parseSnapshot, snapshotFile } from './snapshot';
import { displayWords, isFresh, targetOf } from './target';
import { withLf } from '../../base/text/source';
import type { Problem } from '../../base/problem';
import type { ReadContext, Reader } from '../reader';

export { MCP_CONFIG_FILES };

/** The servers in a host's project config. Their tools come from the snapshot reader. */
export const serverConfigReader: Reader = {
  perHost: true,
  matches: (file) => MCP_CONFIG_FILES.includes(file),

  async read(source, context) {
    const { servers, problem } = await parseConfig(source, context.files);
    const { byName } = await configuredServers(context.files, context.host);
    const entries: ServerEntry[] = [];
    const problems = problem ? [problem] : [];
    for (const server of servers) {
      const deciding = byName.get(server.name) ?? server;
      const entry = entryOf(server, deciding, context);
      entries.push(entry);
      if (!problem && deciding.file === server.file) problems.push(...problemsOf(entry));
    }
    return { entries, problems };
  },
};

function entryOf(
  server: ConfiguredServer,
  deciding: ConfiguredServer,
  { files, host }: ReadContext,
): ServerEntry {
  const { name, file, range, nameRange, settings } = server;
  const source = neighbour(files, snapshotFile(name));
  const snapshot = source && parseSnapshot(source).snapshot;
  const fresh = isFresh(snapshot?.fingerprint, deciding.settings);
  const off =
    loadingOf(server, host, files).off ??
    (deciding.file === file ? undefined : `It is counted under ${deciding.file}.`);
  const notes = off ? [off] : [];
  if (snapshot?.cursorRepeated) notes.push('It repeated its cursor, so it may have more tools.');
  return {
    kind: 'server',
    name,
    file,
    range,
    nameRange,
    load: off ? 'optional' : 'always',
    notes,
    state: !snapshot ? 'unmeasured' : fresh ? 'measured' : 'stale',
    text: withLf(snapshot?.instructions ?? ''),
    target: targetOf(settings),
  };
}

function problemsOf({ name, file, nameRange: range, state, load }: ServerEntry): Problem[] {
  if (state === 'measured' || load === 'optional') return [];
  const remedy = `Measure it, or run: footprint capture ${displayWords([name])}`;
  return [
    state === 'stale'
      ? {
          code: 'SERVER_STALE',
          file,
          range,
          message: `${name} has changed since it was measured. ${remedy}`,
        }
      : {
          code: 'SERVER_UNMEASURED',
          file,
          range,
          message: `The cost of ${name} is unknown. ${remedy}`,
        },
  ];
}

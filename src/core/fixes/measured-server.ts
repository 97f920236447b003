import type { ToolEntry } from '../base/entries';
import { UserError } from '../base/errors/user-error';
import type { Fix } from '../base/problem';
import type { FileChange } from '../base/text/edits';
import type { Host } from '../hosts/host';
import { HOSTS } from '../hosts/hosts';
import type { HostId } from '../hosts/hosts';
import { readsConfig } from '../hosts/mcp';
import { configuredServers } from '../hosts/mcp-config';
import type { ConfiguredServer } from '../hosts/mcp-facts';
import { figure } from '../ledger/figures';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { Surface, SurfaceRow } from '../ledger/surface';
import type { ProjectView } from '../project/view';
import { dropOn } from './tool-edits';

/** A configured server that a host starts, and whose tools are known. */
export interface MeasuredServer {
  host: Host<HostId>;
  entry: ConfiguredServer;
  surface: Surface;
  /** Its own row on the host's surface, and those of its tools. */
  rows: SurfaceRow[];
  /** Those that the host sends, in the server's order. */
  tools: Item<ToolEntry>[];
}

/** A change to a configured server, with what it takes off its host's floor. */
export type ServerFix = Fix & { saves: number };

export function surfaceOf({ ledger }: ProjectView, host: HostId): Surface | undefined {
  return ledger.surfaces.all().find((surface) => surface.host === host);
}

/** The chosen host where it starts the server, and otherwise one that does. */
function hostOfServer({ ledger, config }: ProjectView, name: string): HostId {
  const starts = ({ item: { entry } }: SurfaceRow): boolean =>
    entry.kind === 'server' && entry.name === name;
  const hosts = ledger.surfaces
    .all()
    .flatMap(({ host, rows }) => (host && rows.some(starts) ? host : []));
  return hosts.includes(config.host) ? config.host : (hosts[0] ?? config.host);
}

/** Throws a UserError where the project's own files can't change what the host sends of it. */
export function measuredServer(
  project: ProjectView,
  name: string,
  hostId = hostOfServer(project, name),
): MeasuredServer {
  const host = HOSTS[hostId];
  const refuse = (cause: string): UserError => new UserError('serverLeftAlone', name, cause);
  const { byName, problems } = configuredServers(project.files, hostId);
  const entry = byName.get(name);
  const broken = problems.find(({ file }) => file === entry?.file);
  if (broken) throw refuse(`${broken.file} doesn't parse. Fix it first`);
  if (!entry || !readsConfig(host, entry.file)) {
    throw refuse(`it is in none of the project's configs for ${host.title}`);
  }
  const surface = surfaceOf(project, hostId);
  const rows = (surface?.rows ?? []).filter(({ item: { entry: one } }) =>
    one.kind === 'tool'
      ? one.external && one.server === name
      : one.kind === 'server' && one.name === name,
  );
  const own = rows.map(({ item }) => item.entry).find((one) => one.kind === 'server');
  if (!surface || !own) throw refuse(`${host.title} doesn't start it`);
  if (own.state !== 'measured')
    throw refuse(`its tools are not known. Measure it with "footprint capture ${name}"`);
  const tools = rows.map(({ item }) => item).filter(isTool);
  tools.sort((a, b) => a.entry.range.start.line - b.entry.range.start.line);
  return { host, entry, surface, rows, tools };
}

/** Reads the changed project again, and puts the saving in the title. */
export async function priced(
  project: ProjectView,
  { surface }: MeasuredServer,
  title: string,
  changes: FileChange[],
): Promise<ServerFix> {
  const saves = dropOn(surface, await project.whatIf(changes));
  const saving =
    saves > 0 ? `saves ${figure(saves, surface.approximate)} tokens a turn` : 'saves nothing';
  return { title: `${title} (${saving})`, changes, saves };
}

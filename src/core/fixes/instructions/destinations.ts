import { isPersonal } from '../../base/files';
import type { Host, RuleFolder } from '../../hosts/host';
import { ALL_HOSTS, HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { foldersOf, instructionsOf } from '../../hosts/locations';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { hostsReading, sendersOf } from './movable';
import type { HostSurface } from './movable';

/** Where moved text goes, and which of the file's readers would not find it there by themselves. */
export interface Folder {
  folder: string;
  unserved: Host[];
}

export function skillFolderFor(item: Item, host: HostId, project: ProjectView): Folder | undefined {
  const { files, context } = project;
  const skillsOf = ({ skill }: Host): string[] => foldersOf(skill, files);
  const isIgnored = (path: string): boolean =>
    context.isIgnored?.(files.realPath(path), files) ?? false;
  // Some projects generate a host's own folder from a shared one, and have Git ignore it.
  const hosts = [host, ...hostsReading(item, project).map((reader) => reader.host)];
  const places = hosts.flatMap((one) => widest(item, one, project, skillsOf) ?? []);
  const isAlike = ({ folder }: Folder): boolean =>
    isIgnored(`${folder}/new/SKILL.md`) === isIgnored(item.entry.file);
  return places.find(isAlike) ?? places[0];
}

export type RulePlace = Folder & { rule: RuleFolder; surface: HostSurface };

/** That of the first host that sends the file, and has rules that load by path. */
export function ruleFolderFor(
  item: Item,
  project: ProjectView,
  only?: HostId,
): RulePlace | undefined {
  const rulesOf = (one: Host): RuleFolder[] => instructionsOf(one, project.files).rules;
  for (const surface of sendersOf(item, project).filter(({ host }) => host === (only ?? host))) {
    const found = widest(item, surface.host, project, (one) =>
      rulesOf(one).map(({ folder }) => folder),
    );
    const rule = rulesOf(HOSTS[surface.host]).find(({ folder }) => folder === found?.folder);
    if (found && rule) return { ...found, rule, surface };
  }
  return undefined;
}

/** Of the host's own folders, the one that most of the file's readers look in. */
function widest(
  item: Item,
  host: HostId,
  project: ProjectView,
  foldersFor: (host: Host) => string[],
): Folder | undefined {
  const { files } = project;
  const readers = hostsReading(item, project).map((reader) => HOSTS[reader.host]);
  const missing = (hosts: Host[], folder: string): Host[] =>
    hosts.filter(
      (one) => !foldersFor(one).some((own) => files.realPath(own) === files.realPath(folder)),
    );
  // A teammate may use a host that has left no sign in the project.
  const possible = ALL_HOSTS.filter(({ instructions: { names, files: paths } }) =>
    [...names, ...paths].includes(item.placed.realFile),
  );
  const [best] = foldersFor(HOSTS[host])
    .filter((folder) => !isPersonal(folder))
    .map((folder) => ({ folder, unserved: missing(readers, folder) }))
    .sort(
      (a, b) =>
        a.unserved.length - b.unserved.length ||
        Number(files.exists(b.folder)) - Number(files.exists(a.folder)) ||
        missing(possible, a.folder).length - missing(possible, b.folder).length,
    );
  return best;
}

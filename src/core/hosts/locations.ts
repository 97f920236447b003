import { HOST_IDS } from '../base/entries';
import type { HostId } from '../base/entries';
import { isPersonal } from '../base/files';
import type { Files } from '../base/files';
import { HOSTS } from './hosts';
import type { Host } from './hosts';
import { filesUnder, isVisible } from '../base/walk';

const ROWS = Object.values(HOSTS);
const inProject = (paths: string[]): string[] => [...new Set(paths)].filter((p) => !isPersonal(p));

const HOST_FOLDERS = inProject(ROWS.flatMap(foldersOf));
const HOST_FILES = inProject(
  ROWS.flatMap(({ instructions }) => [...instructions.names, ...instructions.files]),
);
const WAYS_IN = new Set(HOST_FOLDERS.map((folder) => folder.slice(0, folder.indexOf('/'))));
const FOREIGN = /(^|\/)(node_modules|\.git|\.venv|__pycache__)(\/|$)/;

function foldersOf({ instructions, skills, commands, agents }: Host): string[] {
  const rules = instructions.rules.map(({ folder }) => folder);
  return [...rules, ...skills.folders, ...commands.folders, ...agents.folders];
}

/** What a host loads from the project's root, and the folders that lead there. */
export function isHostPath(path: string): boolean {
  if (WAYS_IN.has(path) || HOST_FILES.includes(path)) return true;
  return HOST_FOLDERS.some((folder) => `${path}/`.startsWith(`${folder}/`)) && !FOREIGN.test(path);
}

/**
 * Splits a path around one of a host's folders, which may lie in a subfolder of the project:
 * `base` is that subfolder with its slash, and `rest` the way on from the host's folder.
 */
export function splitAt(file: string, folder: string): { base: string; rest: string } | undefined {
  if (isPersonal(file) !== isPersonal(folder)) return undefined;
  const at = `/${file}`.lastIndexOf(`/${folder}/`);
  return at < 0 ? undefined : { base: file.slice(0, at), rest: file.slice(at + folder.length + 1) };
}

/** The host whose own folder, such as `.cursor`, is the nearest one around the file. */
export function ownerOf(file: string): HostId | undefined {
  for (const name of file.split('/').reverse()) {
    const owner = HOST_IDS.find((id) => HOSTS[id].homes.includes(name));
    if (owner) return owner;
  }
  return undefined;
}

/** The user's own instructions, rules, skills, commands and agents for one host. */
export function personalPaths(host: HostId, files: Files): string[] {
  const { instructions, skills, commands, agents } = HOSTS[host];
  const under = (folder: string, suffix: string): string[] =>
    isPersonal(folder)
      ? filesUnder(folder, files, isVisible).filter((file) => file.endsWith(suffix))
      : [];
  const skillFiles = skills.folders
    .filter(isPersonal)
    .flatMap((folder) => files.list(folder).map(({ name }) => `${folder}/${name}/SKILL.md`));
  return [
    ...[...instructions.files.filter(isPersonal), ...skillFiles].filter((f) => files.exists(f)),
    ...instructions.rules.flatMap(({ folder, suffix }) => under(folder, suffix)),
    ...commands.folders.flatMap((folder) => under(folder, commands.suffix)),
    ...agents.folders.flatMap((folder) => under(folder, '.md')),
  ];
}

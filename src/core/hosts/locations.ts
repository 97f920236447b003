import { isPersonal } from '../base/files';
import type { Files } from '../base/files';
import { childOf, nameOf, parentOf } from '../base/paths';
import { filesUnder, isVisible } from '../base/walk';
import { captureFile } from './capture';
import type { Host, InstructionFacts, ListedFacts, ListedKind } from './host';
import { ALL_HOSTS, HOSTS } from './hosts';
import type { HostId } from './hosts';
import { enabledPlugins, markdownIn, offeredPlugins, pathsIn } from './plugins';

export const LISTED_KINDS: ListedKind[] = ['skill', 'command', 'agent'];

/** More than any repository nests, so that a disk's root ends the climb. */
const MOST_FOLDERS_ABOVE = 32;

const inProject = (paths: string[]): string[] => [...new Set(paths)].filter((p) => !isPersonal(p));

function configsOf({ mcp, settingsFiles = [] }: Host): string[] {
  return [...settingsFiles, ...(mcp?.configs ?? []).map(({ file }) => file)];
}

/** The project's files that hold a host's settings or MCP servers. */
export const CONFIG_FILES = inProject(ALL_HOSTS.flatMap(configsOf));

const INSTRUCTIONS = ALL_HOSTS.map(({ instructions }) => instructions);
export const RULE_FOLDERS = [...new Set(INSTRUCTIONS.flatMap(({ rules }) => rules))];
export const INSTRUCTION_FILES = INSTRUCTIONS.flatMap(({ names, files }) => [...names, ...files]);

const LISTED = ALL_HOSTS.flatMap((host) => LISTED_KINDS.flatMap((kind) => host[kind] ?? []));
const HOST_FOLDERS = inProject([
  ...RULE_FOLDERS.map(({ folder }) => folder),
  ...LISTED.flatMap(({ folders }) => folders),
]);
const HOST_FILES = inProject(INSTRUCTION_FILES);
export const AGENT_MEMORY = ALL_HOSTS.flatMap(({ agentMemory = [] }) => agentMemory);
const WORKTREES = ALL_HOSTS.flatMap(({ worktrees = [] }) => worktrees);
const WAYS_IN = new Set(HOST_FOLDERS.map((folder) => folder.split('/')[0]));
const FOREIGN = /(^|\/)(node_modules|\.git|\.venv|__pycache__)(\/|$)/;
const PERSONAL_NAMES = ALL_HOSTS.flatMap(({ personalNames = [] }) => personalNames);
/** Such a file, as AGENTS.override.md, is one user's where Git ignores it, and else the project's. */
export const USERS_IF_IGNORED = ALL_HOSTS.flatMap(
  ({ personalIfIgnored = [] }) => personalIfIgnored,
);

/** The folders that hold a plugin's manifest, where a host has one for that. */
export const MANIFEST_FOLDERS = ALL_HOSTS.flatMap(
  ({ plugins }) => parentOf(plugins?.manifest ?? '') || [],
);

/** Instruction files and rules that don't end in `.md`, for the editor's file selector. */
export const OTHER_FILE_GLOBS = [
  ...HOST_FILES,
  ...inProject(RULE_FOLDERS.map(({ folder, suffix }) => `${folder}/**/*${suffix}`)),
].flatMap((path) => (path.endsWith('.md') ? [] : `**/${path}`));

export function isWorktreesFolder(folder: string): boolean {
  return WORKTREES.some((one) => `/${folder}`.endsWith(`/${one}`));
}

export function isAgentMemory(file: string): boolean {
  return AGENT_MEMORY.some((folder) => `/${file}`.includes(`/${folder}/`));
}

/** A plugin, or a host's own folder that also counts below the project's root. */
export function holdsListedFolders(folder: string, files: Pick<Files, 'exists'>): boolean {
  return (
    ALL_HOSTS.some(({ homes, skill }) => skill.foundBelow && homes.includes(nameOf(folder))) ||
    MANIFEST_FOLDERS.some((name) => files.exists(childOf(folder, name)))
  );
}

/** What a host loads from the project's root, and the folders that lead there. */
export function isHostPath(path: string): boolean {
  if (WAYS_IN.has(path) || HOST_FILES.includes(path)) return true;
  if (!path.startsWith('.')) return false;
  return HOST_FOLDERS.some((folder) => `${path}/`.startsWith(`${folder}/`)) && !FOREIGN.test(path);
}

/** A file in the home folder, or one in the project that is not shared, such as CLAUDE.local.md. */
export function isUsersOwn(file: string): boolean {
  return isPersonal(file) || PERSONAL_NAMES.includes(nameOf(file));
}

/** A path around one of a host's folders, which may lie in a subfolder of the project or above it. */
export interface Split {
  /** What comes before the host's folder, with its slash. */
  base: string;
  folder: string;
  /** The way on from the host's folder. */
  rest: string;
}

export function splitAt(file: string, folder: string): Split | undefined {
  if (isPersonal(file) !== isPersonal(folder)) return undefined;
  const at = `/${file}`.lastIndexOf(`/${folder}/`);
  if (at < 0) return undefined;
  return { base: file.slice(0, at), folder, rest: file.slice(at + folder.length + 1) };
}

export function isAbove(base: string): boolean {
  return /^(\.\.\/)+$/.test(base);
}

/** The host whose own folder, such as `.cursor`, a path runs through. */
export function ownerOf(path: string): Host<HostId> | undefined {
  const names = path.split('/');
  return ALL_HOSTS.find(({ homes }) => homes.some((home) => names.includes(home)));
}

/** The host's facts, as the project's settings change them. */
export function instructionsOf({ instructions }: Host, files: Files): InstructionFacts {
  return { ...instructions, ...instructions.configured?.(files) };
}

export function foldersOf(facts: ListedFacts | undefined, files: Files): string[] {
  return facts?.configured?.(files) ?? facts?.folders ?? [];
}

/** The hosts whose own files are in the project. */
export function hostsPresent(files: Files): HostId[] {
  const present = ALL_HOSTS.filter(({ signs }) => signs.some((path) => files.exists(path)));
  const reads = (host: Host, path: string): boolean => {
    const { names, givesWay } = instructionsOf(host, files);
    const isDisplaced = givesWay?.[path]?.some((rival) => files.exists(rival));
    return host.skill.folders.includes(path) || (names.includes(path) && !isDisplaced);
  };
  const named = present.filter(({ standsIn }) => !standsIn);
  const isNeeded = ({ standsIn, signs }: Host): boolean =>
    !standsIn ||
    signs.some((path) => files.exists(path) && !named.some((host) => reads(host, path)));
  return present.filter(isNeeded).map(({ id }) => id);
}

/** The host that a file in a subfolder is for, by its name or its folder's. */
export function hostBelow(file: string): HostId | undefined {
  return ALL_HOSTS.find(({ signs }) => signs.some((sign) => `${file}/`.includes(`/${sign}/`)))?.id;
}

/** The hosts that the user has set up or measured, and that load nothing from above the project. */
export function hostsOfUser(files: Files, captures?: string): HostId[] {
  const isUsed = (host: Host<HostId>): boolean => {
    const { files: always, rules } = host.instructions;
    const instructions = [...always, ...rules.map(({ folder }) => folder)];
    const own = instructions.filter((path) => (ownerOf(path) ?? host) === host);
    const signs = [...own, ...configsOf(host), captures ? captureFile(captures, host.id) : ''];
    return signs.some((path) => isPersonal(path) && files.exists(path));
  };
  return ALL_HOSTS.filter((host) => isUsed(host) && pathsAbove(host.id, files).length === 0).map(
    ({ id }) => id,
  );
}

/** The folders and files that the project's own manifest and marketplace name for their plugins. */
export function pluginPaths(files: Files): string[] {
  return offeredPlugins(files).flatMap((plugin) => [
    plugin.folder,
    ...LISTED_KINDS.flatMap((kind) => pathsIn(plugin, kind)),
  ]);
}

/** `../`, `../../` and so on, up to the repository's root. */
export function foldersAbove(files: Files): string[] {
  const found: string[] = [];
  for (let base = ''; found.length < MOST_FOLDERS_ABOVE; found.push((base += '../'))) {
    if (!files.exists(`${base}..`) || files.exists(`${base}.git`)) break;
  }
  return found;
}

function filesEndingIn(suffix: string, folder: string, files: Files): string[] {
  return filesUnder(folder, files, isVisible).filter((file) => file.endsWith(suffix));
}

/** The files of one kind in a folder that a host reads. */
function listedIn(folder: string, kind: ListedKind, facts: ListedFacts, files: Files): string[] {
  if (kind !== 'skill') return filesEndingIn(facts.suffix ?? '.md', folder, files);
  if (facts.depth) return filesEndingIn('/SKILL.md', folder, files);
  const skills = files.list(folder).map(({ name }) => `${folder}/${name}/SKILL.md`);
  return skills.filter((file) => files.exists(file));
}

/** The files that exist where a host looks. `locate` moves a path, or passes it over. */
export function pathsOf(
  host: Host,
  parts: readonly ('instructions' | ListedKind)[],
  files: Files,
  locate: (path: string) => string[],
): string[] {
  const found = parts.flatMap((part) => {
    if (part !== 'instructions') {
      const facts = host[part];
      const folders = foldersOf(facts, files).flatMap(locate);
      return folders.flatMap((folder) => (facts ? listedIn(folder, part, facts, files) : []));
    }
    const { names, files: paths, rules } = instructionsOf(host, files);
    return [
      ...[...names, ...paths].flatMap(locate).filter((file) => files.exists(file)),
      ...rules.flatMap(({ folder, suffix }) =>
        locate(folder).flatMap((at) => filesEndingIn(suffix, at, files)),
      ),
    ];
  });
  return [...new Set(found)];
}

/** What a host loads from the folders above the project, as `../` paths. */
export function pathsAbove(id: HostId, files: Files): string[] {
  const bases = foldersAbove(files);
  if (bases.length === 0) return [];
  const locate = (path: string): string[] =>
    isPersonal(path) ? [] : bases.map((base) => base + path);
  return pathsOf(HOSTS[id], HOSTS[id].readsAbove ?? [], files, locate);
}

/** Whether a host that is started in this folder finds anything there, or above it. */
export function hostsFindAnything(files: Files): boolean {
  return hostsPresent(files).length > 0 || ALL_HOSTS.some(({ id }) => pathsAbove(id, files)[0]);
}

/** The user's own files for one host. `memory` is the folder of their memory for this project. */
export function personalPaths(id: HostId, files: Files, memory?: string): string[] {
  const host = HOSTS[id];
  const atHome = (path: string): string[] => (isPersonal(path) ? [path] : []);
  const ofPlugins = enabledPlugins(host, files).flatMap((plugin) => [
    (plugin.manifest ?? plugin.declaration).file,
    ...[...LISTED_KINDS, 'context' as const].flatMap((part) => markdownIn(plugin, part, files)),
  ]);
  return [
    ...pathsOf(host, ['instructions', ...LISTED_KINDS], files, atHome),
    ...new Set(configsOf(host).filter((file) => isPersonal(file) && files.exists(file))),
    ...new Set(ofPlugins),
    ...(memory && host.memoryCap ? [`${memory}/MEMORY.md`] : []),
  ];
}

import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import { childOf, isWithin, nameOf, parentOf } from '../../base/paths';
import type { Host, ListedFacts, ListedFile, ListedKind, Plugin } from '../../hosts/host';
import { ALL_HOSTS, DEFAULT_HOST, HOSTS } from '../../hosts/hosts';
import { foldersOf, ownerOf, splitAt } from '../../hosts/locations';
import type { Split } from '../../hosts/locations';
import { pluginsAround, wayInto } from '../../hosts/plugins';
import type { Frontmatter } from './frontmatter';

/** What a file's path says about it. */
interface ListedPath extends Pick<ListedFile, 'pathName'> {
  kind: ListedKind;
  /** The host whose format it is written in. */
  dialect: Host;
  /** The folder that holds it: of the host that is asked, and of that or any other. */
  ownHome?: Split;
  home?: Split;
  /** The plugins that bring it, and those in whose folder it lies. */
  plugins: Plugin[];
  around: Plugin[];
  /** It lies in a plugin's usual folder, but the plugin names other paths. */
  replaced?: boolean;
}

/** A skill, command or agent, with the host that is asked about it. */
export interface Listed extends ListedPath, ListedFile {
  host: Host;
  body: string;
  frontmatter?: Frontmatter;
}

/** What may be listed outside the hosts' own folders: in a plugin or a library. */
const CANDIDATE = /(^|\/)(agents|commands|prompts)\/.*\.md$|\.agent\.md$/;
const AGENT_FILES = ALL_HOSTS.find(({ agent }) => agent?.ownSuffix === '.agent.md');

/** It lies directly in a host's folder of skills, where no host finds it. */
export function isFlatSkill(file: string): boolean {
  return /skills?\/[^/]+\.md$/.test(file) && anyHomeOf(file, 'skill')?.rest === nameOf(file);
}

function isSkillFile(file: string): boolean {
  if (isFlatSkill(file)) return true;
  return /(^|\/)SKILL\.md$/.test(file) || /(^|\/)skills\/[^/]+\/skill\.md$/i.test(file);
}

export function mayBeListed(file: string): boolean {
  if (isSkillFile(file) || CANDIDATE.test(file)) return true;
  if (!/\.(md|toml)$/.test(file)) return false;
  return Boolean(anyHomeOf(file, 'command') ?? anyHomeOf(file, 'agent'));
}

export function homeIn(
  file: string,
  kind: ListedKind,
  facts: ListedFacts | undefined,
  folders = facts?.folders,
): Split | undefined {
  if (kind !== 'skill' && !file.endsWith(facts?.suffix ?? '.md')) return undefined;
  return folders?.map((folder) => splitAt(file, folder)).find(Boolean);
}

function anyHomeOf(file: string, kind: ListedKind): Split | undefined {
  // Every host's own folder is a hidden one.
  if (!file.startsWith('.') && !file.includes('/.')) return undefined;
  return ALL_HOSTS.map((host) => homeIn(file, kind, host[kind])).find(Boolean);
}

const stemOf = (path: string): string => path.replace(/(\.agent|\.prompt)?\.(md|toml)$/i, '');

export function listedPathOf(file: string, host: Host, files: Files): ListedPath | undefined {
  const enclosing = pluginsAround(file, files);
  // The project's own hidden folders serve a plugin's authors, and are no part of it.
  const isAuthors = file.startsWith('.') && !isPersonal(file);
  const isSkill = isSkillFile(file);
  for (const kind of isSkill ? (['skill'] as const) : (['command', 'agent'] as const)) {
    const facts = host[kind];
    const ownHome = homeIn(file, kind, facts, foldersOf(facts, files));
    const home = ownHome ?? anyHomeOf(file, kind);
    const plugins = file.endsWith('.toml')
      ? []
      : enclosing.filter((one) => wayInto(one, kind, file) !== undefined);
    const usual = enclosing
      .filter(({ format, manifest, folder }) => format.listedName && (manifest || folder !== ''))
      .map(({ folder }) => childOf(folder, `${kind}s`))
      .find((folder) => !isSkill && isWithin(folder, file));
    const way =
      home?.rest ??
      (plugins[0] && wayInto(plugins[0], kind, file)) ??
      (usual && file.slice(usual.length + 1));
    if (!way && kind === 'command') continue;
    if (!way && kind === 'agent' && !/(^|\/)agents\/|\.agent\.md$/.test(file)) continue;

    const byName = isSkill ? host : file.endsWith('.agent.md') ? AGENT_FILES : undefined;
    const fallback = ownHome ? host : (plugins[0]?.host ?? HOSTS[DEFAULT_HOST]);
    const dialect = (home && ownerOf(home.folder)) ?? byName ?? fallback;
    const ownName =
      isSkill && !isFlatSkill(file) ? nameOf(parentOf(file)) || 'skill' : stemOf(nameOf(file));
    const pathName = way && kind === 'command' ? stemOf(way).replaceAll('/', ':') : ownName;
    const replaced = usual !== undefined && !home && plugins.length === 0;
    const around = isAuthors ? plugins : enclosing;
    return { kind, dialect, pathName, ownHome, home, plugins, around, replaced };
  }
  return undefined;
}

const PAGE_KEYS = ['title', 'layout', 'slug', 'permalink', 'sidebar_position', 'sidebar_label'];
const PAGE_FOLDER = /(^|\/)(docs?|website|content|pages)\//;

/** Tells an agent from a README or a docs page in a folder called `agents`. */
export function isAgent({ file, frontmatter, home, plugins, replaced }: Listed): boolean {
  const has = (key: string): boolean => frontmatter?.fields.has(key) ?? false;
  if (file.endsWith('.agent.md')) return frontmatter !== undefined || home !== undefined;
  if (home || plugins.length > 0 || replaced) return has('name') || has('description');
  if (!has('name') || !has('description')) return false;
  return has('tools') || has('model') || !(PAGE_KEYS.some(has) || PAGE_FOLDER.test(file));
}

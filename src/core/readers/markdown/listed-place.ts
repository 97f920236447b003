import { basename, dirname } from 'pathe';
import { HOST_IDS } from '../../base/entries';
import type { HostId, ListedEntry } from '../../base/entries';
import { HOSTS } from '../../hosts/hosts';
import { ownerOf, splitAt } from '../../hosts/locations';
import { pluginOf } from '../../hosts/plugins';
import type { Plugin } from '../../hosts/plugins';
import type { ReadContext } from '../reader';
import type { Frontmatter } from './frontmatter';

/** What a file's path says about it. */
export interface Place {
  kind: ListedEntry['kind'];
  dialect: HostId;
  /** Its name where the frontmatter gives none. */
  name: string;
  /** The host's folder that holds it, split around that folder. */
  home?: { base: string; rest: string };
  plugin?: Plugin;
  /** It lies where no host looks, so only its frontmatter can say that it is an agent. */
  loose?: boolean;
}

const FOLDERS = { skill: 'skills', command: 'commands', agent: 'agents' } as const;
const CANDIDATE = /(^|\/)(agents|commands|prompts)\/|\.agent\.md$/;

function isSkillFile(file: string): boolean {
  return /(^|\/)SKILL\.md$/.test(file) || /(^|\/)skills\/[^/]+\/skill\.md$/i.test(file);
}

export function mayBeListed(file: string): boolean {
  if (file.endsWith('.toml')) return homeOf(file, 'command', 'gemini') !== undefined;
  return isSkillFile(file) || (file.endsWith('.md') && CANDIDATE.test(file));
}

export function foldersFor(kind: Place['kind'], host: HostId): string[] {
  return HOSTS[host][FOLDERS[kind]].folders;
}

function homeOf(file: string, kind: Place['kind'], host: HostId): Place['home'] {
  if (kind === 'command' && !file.endsWith(HOSTS[host].commands.suffix)) return undefined;
  return foldersFor(kind, host)
    .map((folder) => splitAt(file, folder))
    .find(Boolean);
}

function anyHomeOf(file: string, kind: Place['kind']): Place['home'] {
  return HOST_IDS.map((host) => homeOf(file, kind, host)).find(Boolean);
}

export function placeOf(file: string, { files, host }: ReadContext): Place | undefined {
  const plugin = pluginOf(file, files);
  const inPlugin = (folder: string): string | undefined => {
    const prefix = plugin?.folder ? `${plugin.folder}/${folder}/` : `${folder}/`;
    return plugin && file.startsWith(prefix) ? file.slice(prefix.length) : undefined;
  };
  const placed = (kind: Place['kind'], name: string, dialect: HostId): Place => {
    const home = anyHomeOf(file, kind);
    return { kind, name, home, plugin, dialect: (home && ownerOf(file)) ?? dialect };
  };
  if (isSkillFile(file)) {
    return placed('skill', file.includes('/') ? basename(dirname(file)) : 'skill', host);
  }
  const stem = (path: string): string => path.replace(/(\.agent|\.prompt)?\.(md|toml)$/, '');
  const command = anyHomeOf(file, 'command')?.rest ?? inPlugin('commands');
  if (command) return placed('command', stem(command).replaceAll('/', ':'), 'claude-code');
  const isCopilots = file.endsWith('.agent.md');
  const agent = placed('agent', stem(basename(file)), isCopilots ? 'copilot' : 'claude-code');
  if (isCopilots || agent.home || inPlugin('agents')) return agent;
  return /(^|\/)agents\//.test(file) ? { ...agent, loose: true } : undefined;
}

const PAGE_KEYS = ['title', 'layout', 'slug', 'permalink', 'sidebar_position', 'sidebar_label'];
const PAGE_FOLDER = /(^|\/)(docs?|website|content|pages)\//;

/** Tells an agent from a README or a docs page in a folder called `agents`. */
export function isAgent(file: string, place: Place, frontmatter: Frontmatter | undefined): boolean {
  const has = (key: string): boolean => frontmatter?.fields.has(key) ?? false;
  if (!place.loose) {
    if (file.endsWith('.agent.md')) return frontmatter !== undefined || place.home !== undefined;
    return has('name') || has('description');
  }
  if (!has('name') || !has('description')) return false;
  return has('tools') || has('model') || !(PAGE_KEYS.some(has) || PAGE_FOLDER.test(file));
}

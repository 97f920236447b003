import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { UserError } from '../core/base/errors/user-error';
import { conflictAt } from '../core/config/conflict';
import { refuseInvalidConfig } from '../core/fixes/edit-config';
import type { HostId } from '../core/hosts/hosts';
import { hostsFindAnything } from '../core/hosts/locations';
import { resolveModel } from '../core/pricing/models';
import { folderSettings } from '../core/project/folder-settings';
import { Project } from '../core/project/project';
import { configNamesRule } from '../core/rules/config-names';
import { MCP_CONFIG_FILES, parseConfig } from '../core/hosts/mcp-config';
import { neighbour } from '../core/syntax/json-tree';
import { snapshotFileOf } from '../core/readers/servers/snapshot';
import { CacheFile } from '../node/cache-file';
import { DiskFiles, isInside, wayFrom } from '../node/disk-files';
import { ignoredFiles, trackedFiles } from '../node/git';
import { GitFiles } from '../node/git-files';
import { cacheFolderOf, homesOf } from '../node/homes';
import { personalOptions, packageOf, projectRootOf, repositoryOf } from '../node/locate-project';
import type { Terminal } from './terminal';

export interface OpenOptions {
  model?: string;
  /** Read the project as this host loads it, in place of the configured one. */
  host?: HostId;
  /** Read the user's own files too. */
  user?: boolean;
  /**
   * What the path stands for: the `project` around it (the default), only that `excerpt` of the
   * project, or the `root` of a project whether or not it is one yet.
   */
  as?: 'project' | 'excerpt' | 'root';
  /** A merge conflict in the config is let through, since a pin mends it. */
  toPin?: boolean;
  /** Read the settings and nothing else. */
  settingsOnly?: boolean;
  /** Read Git's index in place of the working tree. */
  staged?: boolean;
  /** Use the cache, for a project that is only looked at (`frozen`) or has changes tried on it. */
  cache?: 'frozen' | 'live';
}

export type DiskProject = Project & { onDisk: DiskFiles; staged?: GitFiles };

/**
 * Reads the project at a path, or with none the one that the user stands in. A bad config is a
 * UserError with its line and key.
 */
export async function openProject(
  given: string | undefined,
  terminal: Terminal,
  options: OpenOptions = {},
): Promise<DiskProject> {
  const path = given ?? '.';
  if (options.model !== undefined) resolveModel(options.model);
  // A scan ends too soon for inlining to pay: it costs V8's compiler threads a seventh of all CPU.
  setFlagsFromString('--no-turbo-inlining');
  const target = resolve(terminal.cwd, path);
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats) throw new UserError('pathMissing', path);
  if (!stats.isDirectory() && options.as !== 'excerpt') throw new UserError('notAFolder', path);

  const homes = homesOf(terminal.env);
  const folder = stats.isDirectory() ? target : dirname(target);
  const repository = repositoryOf(folder, homes.home);
  const aroundFile = isInside(terminal.cwd, folder) ? terminal.cwd : (repository ?? folder);
  const configured = options.as === 'root' ? folder : projectRootOf(folder, homes.home);
  const topOf = (start: string): string => {
    // Outside a repository, `dist` or `src` still needs the manifest above it.
    const around = repository ?? packageOf(start, homes.home);
    return around && isInside(around, start) ? around : start;
  };
  // What a host sends depends on where it starts, so such a folder is read from there.
  const isStart =
    options.as === 'excerpt' &&
    stats.isDirectory() &&
    configured !== undefined &&
    configured !== folder &&
    hostsFindAnything(new DiskFiles(folder, topOf(folder)));
  const outer = isStart && (await openProject(configured, terminal, { settingsOnly: true }));
  const settings = outer ? folderSettings(outer.settings, wayFrom(configured, folder)) : undefined;
  const root = isStart ? folder : (configured ?? (stats.isDirectory() ? folder : aroundFile));
  const top = topOf(root);

  const way = wayFrom(root, target);
  const onDisk = new DiskFiles(root, top, options.user ? homes : undefined);
  const excerpt =
    options.as !== 'excerpt'
      ? {}
      : stats.isDirectory()
        ? { within: way }
        : { only: [way, ...snapshotsFor(way, onDisk)] };
  const variant = { ...excerpt, user: options.user };
  const staged = options.staged ? await GitFiles.open(onDisk) : undefined;
  const project = new Project({
    disk: staged ?? onDisk,
    settings,
    home: new DiskFiles(root, top, homes),
    readAsset: terminal.readAsset,
    cache:
      options.cache &&
      new CacheFile(cacheFolderOf(terminal.env), onDisk, terminal.readAsset, variant),
    isFrozen: options.cache === 'frozen',
    trackedByGit: () => trackedFiles(root),
    ignoredByGit: (files) => ignoredFiles(root, files),
    above: wayFrom(top, root),
    personal: options.user ? personalOptions(repository ? top : root, root) : undefined,
    ...(options.settingsOnly ? { only: [] } : excerpt),
  });
  project.preview({ model: options.model, host: options.host });
  await project.settled();
  if (options.toPin && conflictAt(project.settings.configSource?.text ?? '') >= 0)
    return Object.assign(project, { onDisk });
  refuseInvalidConfig([
    ...project.settings.problems,
    ...(project.isExcerpt || settings ? [] : configNamesRule(project)),
  ]);
  if (given === undefined && !project.settings.configSource && onDisk.root !== onDisk.top) {
    terminal.warn(
      'No footprint.json is here or above, so this folder is taken as the project. ' +
        `For the whole repository, run this in ${onDisk.top}.`,
    );
  }
  return Object.assign(project, { onDisk, staged });
}

/** What an MCP config costs lies in its servers' snapshots. */
function snapshotsFor(file: string, files: DiskFiles): string[] {
  const source = MCP_CONFIG_FILES.includes(file) && neighbour(files, file);
  if (!source) return [];
  const { servers } = parseConfig(source, files);
  return servers
    .map((server) => snapshotFileOf(server, files))
    .filter((path) => files.exists(path));
}

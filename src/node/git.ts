import { execFile, spawnSync } from 'node:child_process';
import type { CommonOptions, SpawnSyncReturns } from 'node:child_process';
import { basename, dirname, resolve } from 'node:path';
import { messageOf, UserError } from '../core/base/errors/user-error';
import { LIMITS } from '../core/base/limits';
import { groupBy } from '../core/base/maps';
import { isInside, realPathOf, wayFrom } from './disk-files';
import { repositoryOf } from './locate-project';

type Options = CommonOptions & { maxBuffer: number };
type Result = SpawnSyncReturns<Buffer>;

/** Keeps a partial clone offline, and Git's messages in English. */
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', LC_ALL: 'C' };
/** Git sets these for a hook. They hold for its repository, and not for a submodule. */
const OF_THE_HOOK = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** These keep Git from running a repository's own programs. */
const argumentsIn = (top: string): string[] => ['-c', 'core.fsmonitor=false', '-C', top];

function optionsIn(top: string, variables: NodeJS.ProcessEnv = OFFLINE): Options {
  // A hook starts in its repository's top folder.
  const isHooksOwn = isInside(top, realPathOf(process.cwd()));
  const env = { ...process.env, ...variables, ...(!isHooksOwn && OF_THE_HOOK) };
  // Windows looks for a program in the working folder first.
  return { env, cwd: dirname(process.execPath), windowsHide: true, maxBuffer: Infinity };
}

function spawnGit(top: string, args: string[], input = '', options = optionsIn(top)): Result {
  return spawnSync('git', [...argumentsIn(top), ...args], { ...options, input });
}

function causeOf({ status, stderr, error }: Result): string {
  return status === null ? messageOf(error) : String(stderr).trim().replace(/\n.*/s, '');
}

/** What a command prints. Exit code 1 is Git's way to say that it found nothing. */
export function git(top: string, args: string[], input?: string): string {
  const result = spawnGit(top, args, input);
  if (result.status === 0 || result.status === 1) return String(result.stdout).trimEnd();
  throw new UserError('gitUnreadable', causeOf(result));
}

/** For what takes long in a large repository, since the language server has to answer meanwhile. */
export function gitAsync(top: string, args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile('git', [...argumentsIn(top), ...args], optionsIn(top), (error, out, err) => {
      if (!error) resolve(out.trimEnd());
      else reject(new UserError('gitUnreadable', err.split('\n')[0] || messageOf(error)));
    });
  });
}

/** For the Action alone, whose job it is to fetch the base. */
export function gitOnline(top: string, args: string[], variables: NodeJS.ProcessEnv): void {
  const options = optionsIn(top, { ...variables, GIT_TERMINAL_PROMPT: '0' });
  const result = spawnGit(top, args, '', options);
  if (result.status !== 0) throw new UserError('baseNotFetched', causeOf(result));
}

export function isShallow(top: string): boolean {
  return git(top, ['rev-parse', '--is-shallow-repository']) === 'true';
}

/** The last commit that the checkout shares with `ref`. A merge under way counts as made. */
export function mergeBase(top: string, ref: string): string {
  const commit = commitOf(top, ref);
  const tips = ['HEAD', 'MERGE_HEAD'].flatMap((name) => commitOf(top, name) ?? []);
  const base = commit && tips.length > 0 && git(top, ['merge-base', commit, ...tips]);
  if (base) return base;
  if (isShallow(top)) throw new UserError('cloneShallow', ref);
  throw new UserError(commit ? 'refUnrelated' : 'refUnknown', ref);
}

/** What the next commit is judged against: in a merge, what is merged in. The first has the empty tree. */
export function baseOfCommit(top: string): string {
  const last = commitOf(top, 'MERGE_HEAD') ?? commitOf(top, 'HEAD');
  return last ?? git(top, ['hash-object', '-t', 'tree', '--stdin']);
}

export function commitOf(top: string, ref: string): string | undefined {
  // A ref that Git can't even parse, such as a missing upstream, is unknown too.
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  const { status, stdout } = spawnGit(top, args);
  return status === 0 ? String(stdout).trim() : undefined;
}

/** By id, or nothing where Git lacks any. One that is past the limit on size is undefined. */
export function readBlobs(top: string, ids: string[]): Map<string, Buffer | undefined> | undefined {
  const listed = spawnGit(top, ['cat-file', '--batch-check=%(objectsize)'], ids.join('\n'));
  const sizes = String(listed.stdout).trim().split('\n').map(Number);
  if (listed.status !== 0 || sizes.some(Number.isNaN)) return undefined;
  const small = ids.filter((_, at) => (sizes[at] ?? 0) <= LIMITS.fileBytes);
  // With an empty format, a line end stands before and after each.
  const result = spawnGit(top, ['cat-file', '--batch='], small.join('\n'));
  if (result.status !== 0) return undefined;
  let end = -1;
  return new Map(
    ids.map((id, at) => {
      const size = sizes[at] ?? 0;
      if (size > LIMITS.fileBytes) return [id, undefined];
      end += size + 2;
      return [id, result.stdout.subarray(end - size, end)];
    }),
  );
}

/** A file's text in the last commit. Undefined where there is no Git, or no such file in it. */
export function committedText(path: string): Promise<string | undefined> {
  const args = ['cat-file', 'blob', `HEAD:./${basename(path)}`];
  return gitAsync(dirname(path), args).catch(() => undefined);
}

/**
 * Those of the files that Git ignores, by any of its ignore files. They need not exist, and links
 * are followed. A tracked file is never ignored, and neither is one outside a repository.
 */
export function ignoredFiles(root: string, files: string[]): Set<string> {
  const pathOf = (file: string): string => realPathOf(resolve(root, file));
  const repositories = groupBy(files, (file) => repositoryOf(dirname(pathOf(file)), ''));
  const ignored = [...repositories].flatMap(([top, inside]) => {
    if (top === undefined) return [];
    // The leading dot keeps a name such as ":x" from being read as a pattern.
    const names = inside.map((file) => `./${wayFrom(top, pathOf(file))}`);
    const found = checkIgnore(top, names);
    return inside.filter((_, at) => found.has(names[at] ?? ''));
  });
  return new Set(ignored);
}

/** The files below a folder that Git has, in submodules too. None outside a repository. */
export function trackedFiles(root: string): Set<string> {
  const { stdout } = spawnGit(root, ['ls-files', '-z', '--recurse-submodules']);
  return new Set(String(stdout ?? '').match(/[^\0]+/g));
}

function checkIgnore(top: string, names: string[]): Set<string> {
  const result = spawnGit(top, ['check-ignore', '-z', '--stdin'], names.join('\0'));
  // 1 means that none is ignored.
  if (result.status === 0 || result.status === 1) return new Set(String(result.stdout).split('\0'));
  if (causeOf(result).includes('not a git repository')) return new Set();
  throw new UserError('gitFailed', causeOf(result));
}

export interface FolderEntry {
  name: string;
  /** What it is, after following a link. */
  type: 'file' | 'folder';
  link: boolean;
}

/**
 * The core's only way to the disk. Paths use slashes and are relative to the project; '' is the
 * project itself. They may climb with `../` as far as the workspace folder. Personal files start
 * with `~/`, where `~/.claude` and `~/.codex` stand for those hosts' folders wherever they are.
 */
export interface Files {
  /** Undefined where there is no such file. Throws a UserError where it can't be read. */
  read(path: string): string | undefined;
  /** Sorted by name, and empty where there is no such folder. */
  list(folder: string): FolderEntry[];
  exists(path: string): boolean;
  /** The path with links resolved: equal for two ways to one file. */
  realPath(path: string): string;
}

/** Stands for the folder of the VS Code profile in use, wherever that is. */
export const EDITOR_PROFILE = '~/VS Code profile';

export function isPersonal(path: string): boolean {
  return path.startsWith('~/');
}

/** The same files, where one that can't be read is reported and then passed over. */
export function skippingFailures(
  files: Files,
  report: (path: string, error: unknown) => void = () => undefined,
): Files {
  const attempt = <Result>(path: string, use: () => Result): Result | undefined => {
    try {
      return use();
    } catch (error) {
      report(path, error);
      return undefined;
    }
  };
  return {
    read: (path) => attempt(path, () => files.read(path)),
    list: (folder) => attempt(folder, () => files.list(folder)) ?? [],
    exists: (path) => files.exists(path),
    realPath: (path) => files.realPath(path),
  };
}

/** Reads a file that ships with the product, such as `grammars/tree-sitter-python.wasm`. */
export type ReadAsset = (name: string) => Uint8Array;

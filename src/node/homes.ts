import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

export interface Homes {
  home: string;
  claude: string;
  codex: string;
  /** VS Code's `User` folder. */
  editor: string;
  /** The `.code-workspace` file that the editor has open, which has a profile of its own. */
  workspaceFile?: string;
}

export function homesOf(env: NodeJS.ProcessEnv): Homes {
  const home = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
  const byPlatform: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(home, 'Library', 'Application Support'),
    win32: env.APPDATA || join(home, 'AppData', 'Roaming'),
  };
  const settings = byPlatform[process.platform] ?? (env.XDG_CONFIG_HOME || join(home, '.config'));
  return {
    home,
    claude: env.CLAUDE_CONFIG_DIR || join(home, '.claude'),
    codex: env.CODEX_HOME || join(home, '.codex'),
    editor: env.FOOTPRINT_VSCODE_USER || join(settings, 'Code', 'User'),
    workspaceFile: env.FOOTPRINT_VSCODE_WORKSPACE,
  };
}

/** Where readings are kept between runs, in the platform's own cache folder. */
export function cacheFolderOf(env: NodeJS.ProcessEnv): string {
  const { home } = homesOf(env);
  const byPlatform: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(home, 'Library', 'Caches'),
    win32: env.LOCALAPPDATA || join(home, 'AppData', 'Local'),
  };
  const { XDG_CACHE_HOME: chosen = '' } = env;
  const caches = isAbsolute(chosen)
    ? chosen
    : (byPlatform[process.platform] ?? join(home, '.cache'));
  return join(caches, 'footprint-lens', 'readings');
}

/** The name of a project's folder under Claude Code's `projects`. */
export function claudeProjectName(root: string): string {
  return root.replace(/[^a-zA-Z0-9]/g, '-');
}

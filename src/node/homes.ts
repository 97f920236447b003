import { homedir } from 'node:os';
import { join } from 'node:path';

export interface Homes {
  home: string;
  claude: string;
  codex: string;
}

export function homesOf(env: NodeJS.ProcessEnv): Homes {
  const home = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
  return {
    home,
    claude: env.CLAUDE_CONFIG_DIR || join(home, '.claude'),
    codex: env.CODEX_HOME || join(home, '.codex'),
  };
}

/** The name of a project's folder under Claude Code's `projects`. */
export function claudeProjectName(root: string): string {
  return root.replace(/[^a-zA-Z0-9]/g, '-');
}

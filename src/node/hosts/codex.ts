import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { lowerBound } from '../../core/base/entries';
import { listOf, recordOf, stringOf } from '../../core/base/text/values';
import { MADE_UP_KEY } from '../stand-in/server';
import { PROMPT, refuseSettings, SERVER_WAIT_MS, settingsAt } from './launcher';
import type { Launcher } from './launcher';

const STATE = `auth.json .credentials.json sessions archived_sessions history.jsonl log tmp .tmp
  shell_snapshots worktrees packages sqlite`;
/** These would lead a request or a file away from the stand-in and the copy. */
const DROPPED = ['model_providers', 'forced_login_method', 'sqlite_home', 'log_dir', 'notify'];

export const codex: Launcher = {
  command: 'codex',
  hookOutput: (_, { input }) =>
    listOf(input)
      .filter((item) => JSON.stringify(item).includes('"hooks.additional_context"'))
      .flatMap((item) => listOf(recordOf(item).content))
      .flatMap((part) => stringOf(recordOf(part).text) ?? []),
  prepare(turn) {
    const { homes, scratch, url, folders, model } = turn;
    const path = join(homes.codex, 'config.toml');
    const inFolders = folders.map((folder) => join(folder, '.codex', 'config.toml'));
    const ofProject = inFolders.filter((one) => one !== path);
    const managed = ['/etc/codex', homes.codex].map((at) => join(at, 'managed_config.toml'));
    refuseSettings(turn, managed, /model_provider|openai_base_url/);
    refuseSettings(turn, ofProject, /\bprofiles\b(?=[^]*model_provider)/);

    const folder = scratch.copy(homes.codex, '.codex', STATE);
    const { value: own = {}, problem } = settingsAt(path) ?? {};
    const kept = Object.entries(own).filter(([key]) => !DROPPED.includes(key));
    const projects = recordOf(own.projects);
    const isDecided = folders.some((one) => one in projects);
    const trust = folders.map((one) => [one, { trust_level: 'trusted' }]);
    const config = {
      ...Object.fromEntries(kept),
      mcp_optional_startup_grace_ms: SERVER_WAIT_MS,
      projects: isDecided ? projects : Object.fromEntries(trust),
    };
    // Codex itself says what is wrong with a broken file. It trusts a hook by its file's path.
    if (!problem) {
      const quoted = (at: string): string => `[hooks.state.${JSON.stringify(at).slice(0, -1)}`;
      const text = stringify(config).split(quoted(homes.codex)).join(quoted(folder));
      scratch.write('.codex/config.toml', text);
    }
    // OpenAI's own provider gets tools that the others don't.
    const provider = (own.model_provider ?? 'openai') === 'openai' ? 'openai' : 'footprint';
    const overrides = [
      `model_provider="${provider}"`,
      `openai_base_url="${url}/v1"`,
      `model_providers.footprint={name="footprint",base_url="${url}/v1"}`,
    ];
    const isSignedIn = settingsAt(join(homes.codex, 'auth.json'))?.value.tokens;
    return {
      args: [
        ...['exec', '--ephemeral', '--skip-git-repo-check'],
        ...overrides.flatMap((one) => ['--config', one]),
        ...(model ? ['--model', model] : []),
        PROMPT,
      ],
      env: {
        CODEX_HOME: folder,
        CODEX_SQLITE_HOME: undefined,
        CODEX_API_KEY: MADE_UP_KEY,
        OPENAI_BASE_URL: `${url}/v1`,
      },
      gaps: isSignedIn ? [lowerBound('the apps that come with a ChatGPT sign-in')] : [],
    };
  },
};

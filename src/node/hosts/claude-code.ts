import { spawnSync } from 'node:child_process';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { recordOf } from '../../core/base/text/values';
import { isOtherApi } from '../../core/hosts/definitions/claude-code/settings';
import { noProxy } from '../stand-in/run';
import { MADE_UP_KEY } from '../stand-in/server';
import { PROMPT, refuseSettings, SERVER_WAIT_MS, settingsAt, systemFolder } from './launcher';
import type { Launcher, Turn } from './launcher';
import { entriesOf } from '../scratch';

const STATE = `.credentials.json projects sessions session-env history.jsonl file-history todos tasks
  teams plans debug telemetry backups shell-snapshots paste-cache image-cache downloads local ide`;

/** Each sends requests by a way that takes no notice of the base URL. */
const OTHER_PROVIDER =
  /CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY|ANTHROPIC_[A-Z_]+)|ANTHROPIC_UNIX_SOCKET/;
const ROUTING = new RegExp(`${OTHER_PROVIDER.source}|ANTHROPIC_BASE_URL|policyHelper`);

export const claudeCode: Launcher = {
  command: 'claude',
  prepare(turn) {
    const { homes, scratch, url, model } = turn;
    refuseManagedRouting(turn);
    const stateFolder = turn.env.CLAUDE_CONFIG_DIR ? homes.claude : homes.home;
    const state = settingsAt(join(stateFolder, '.claude.json'));
    const own = variablesOf(turn, recordOf(state?.value.env));
    const provider = Object.keys(own).find(
      (name) => OTHER_PROVIDER.test(name) && !/^(|0|false|no|off)$/i.test(String(own[name])),
    );
    if (provider) turn.refuse(provider);

    const folder = scratch.copy(homes.claude, '.claude', STATE);
    scratch.copyMemories(join(homes.claude, 'projects'), '.claude/projects');
    if (state) scratch.write('.claude/.claude.json', state.source.text);
    const hasOwnUrl = isOtherApi(String(own.ANTHROPIC_BASE_URL ?? ''));
    // A key would hide the connectors of a user who is signed in.
    const isSignedIn = state?.value.oauthAccount && !own.ANTHROPIC_API_KEY;
    const env = {
      ANTHROPIC_BASE_URL: url,
      ...(!isSignedIn && { ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_AUTH_TOKEN: '' }),
      // Any other base URL turns tool search off, unless the user has chosen.
      ...(!own.ENABLE_TOOL_SEARCH && !hasOwnUrl && { ENABLE_TOOL_SEARCH: 'true' }),
      MCP_CONNECTION_NONBLOCKING: '0',
      MCP_CONNECT_TIMEOUT_MS: String(SERVER_WAIT_MS),
      DISABLE_AUTOUPDATER: '1',
      // Or a server that is slow to start would be missing from the first request.
      CLAUDE_CODE_MCP_STARTUP_WAIT_MS: String(SERVER_WAIT_MS),
    };
    // The settings' variables win over the environment's, and these settings over the user's.
    const settings = JSON.stringify({ env: { ...env, ...noProxy(own) } });
    return {
      args: [
        ...['-p', PROMPT, '--no-session-persistence'],
        ...['--settings', scratch.write('settings.json', settings)],
        ...(model ? ['--model', model] : []),
      ],
      env: {
        ...env,
        CLAUDE_CONFIG_DIR: folder,
        // The sign-in stays where it is: renewing a copy of it would sign the user out.
        CLAUDE_SECURESTORAGE_CONFIG_DIR:
          turn.env.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? turn.env.CLAUDE_CONFIG_DIR ?? '',
        CLAUDECODE: undefined,
      },
    };
  },
};

/** The environment as Claude Code has it once its settings are applied. */
function variablesOf({ env, homes, folders }: Turn, ofState: object): Record<string, unknown> {
  const layers = ['settings.json', 'settings.local.json'].flatMap((name) =>
    folders.toReversed().map((folder) => join(folder, '.claude', name)),
  );
  const set = [join(homes.claude, 'settings.json'), ...layers].map((path) =>
    recordOf(settingsAt(path)?.value.env),
  );
  return Object.assign({}, env, ofState, ...set);
}

function refuseManagedRouting(turn: Turn): void {
  const folder = systemFolder('claude-code', 'ClaudeCode', 'C:\\Program Files\\ClaudeCode');
  const parts = join(folder, 'managed-settings.d');
  const profiles = process.platform === 'darwin' ? ['', userInfo().username] : [];
  const files = [
    join(folder, 'managed-settings.json'),
    ...entriesOf(parts).map(({ name }) => join(parts, name)),
    ...profiles.map((user) =>
      join('/Library/Managed Preferences', user, 'com.anthropic.claudecode.plist'),
    ),
    join(turn.homes.claude, 'remote-settings.json'),
  ];
  refuseSettings(turn, files, ROUTING);
  for (const hive of process.platform === 'win32' ? ['HKLM', 'HKCU'] : []) {
    const key = `${hive}\\SOFTWARE\\Policies\\ClaudeCode`;
    const { stdout } = spawnSync('reg', ['query', key], { encoding: 'utf8', windowsHide: true });
    const [name] = ROUTING.exec(stdout ?? '') ?? [];
    if (name) turn.refuse(`${name} in ${key}`);
  }
}

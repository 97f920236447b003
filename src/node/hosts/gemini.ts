import { join } from 'node:path';
import { recordOf } from '../../core/base/text/values';
import { isInside } from '../disk-files';
import { MADE_UP_KEY } from '../stand-in/server';
import { PROMPT, refuseSettings, settingsAt, systemFolder } from './launcher';
import type { Launcher } from './launcher';

const STATE = `oauth_creds.json gemini-credentials.json mcp-oauth-tokens.json google_accounts.json
  tmp history antigravity antigravity-browser-profile`;

export const gemini: Launcher = {
  command: 'gemini',
  prepare(turn) {
    const { env, scratch, url, folders, model } = turn;
    const home = env.GEMINI_CLI_HOME || turn.homes.home;
    const own = join(home, '.gemini');
    const system = systemFolder('gemini-cli', 'GeminiCli', 'C:\\ProgramData\\gemini-cli');
    const aboveOwn = [
      env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(system, 'settings.json'),
      ...(folders[0] === home ? [] : [join(folders[0], '.gemini', 'settings.json')]),
    ];
    // Only a key's requests follow the base URL.
    refuseSettings(turn, aboveOwn, /(selected|enforced)(Auth)?Type"\s*:\s*"(?!gemini-api-key")/);

    scratch.copy(own, '.gemini', STATE);
    scratch.copy(join(home, '.agents'), '.agents');
    scratch.copyMemories(join(own, 'tmp'), '.gemini/tmp');
    const settings = settingsAt(join(own, 'settings.json'))?.value ?? {};
    const auth = { selectedType: 'gemini-api-key' };
    const security = { ...recordOf(settings.security), auth, disableYoloMode: false };
    const text = JSON.stringify({ ...settings, selectedAuthType: undefined, security });
    scratch.write('.gemini/settings.json', text);
    const trust = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(own, 'trustedFolders.json');
    const isDistrusted = Object.entries(settingsAt(trust)?.value ?? {}).some(
      ([folder, level]) => level === 'DO_NOT_TRUST' && isInside(folder, folders[0]),
    );
    return {
      // With nobody to ask, it would leave out each tool that needs a permission.
      args: ['--yolo', '-p', PROMPT, ...(model ? ['-m', model] : [])],
      env: {
        GEMINI_CLI_HOME: scratch.root,
        GEMINI_API_KEY: MADE_UP_KEY,
        GOOGLE_GEMINI_BASE_URL: url,
        GOOGLE_GENAI_USE_VERTEXAI: 'false',
        GOOGLE_GENAI_USE_GCA: 'false',
        // A container has a loopback of its own.
        GEMINI_SANDBOX: 'false',
        ...(!isDistrusted && { GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
      },
    };
  },
};

import { join } from 'node:path';
import { lowerBound } from '../../core/base/entries';
import { stringOf } from '../../core/base/text/values';
import { DEFAULT_MODEL } from '../../core/pricing/models';
import { MADE_UP_KEY } from '../stand-in/server';
import { PROMPT, settingsAt } from './launcher';
import type { Launcher } from './launcher';

const STATE = `session-state history-session-state command-history-state.json logs pkg ide
  mcp-oauth-config providers.json`;

export const copilotCli: Launcher = {
  command: 'copilot',
  // Start hooks come before the user's words, which open with the time.
  hookOutput({ messages }) {
    const typed = messages.findIndex((text) => text.startsWith('<current_datetime>'));
    return messages.slice(0, Math.max(0, typed));
  },
  prepare({ env, homes, scratch, url, model: asked }) {
    const own = env.COPILOT_HOME || join(homes.home, '.copilot');
    const [settings, config] = ['settings.json', 'config.json'].map(
      (name) => settingsAt(join(own, name))?.value,
    );
    const chosen = asked ?? stringOf(env.COPILOT_MODEL || (settings?.model ?? config?.model));
    const model = chosen && chosen !== 'auto' ? chosen : DEFAULT_MODEL;
    const ofProvider = Object.keys(env).filter((name) => name.startsWith('COPILOT_PROVIDER'));
    const isSignedIn = config?.lastLoggedInUser ?? config?.last_logged_in_user;
    const skillFolders = [env.COPILOT_SKILLS_DIRS, join(homes.home, '.agents', 'skills')];
    return {
      args: ['-p', PROMPT, '--allow-all-tools'],
      env: {
        ...Object.fromEntries(ofProvider.map((name) => [name, undefined])),
        COPILOT_HOME: scratch.copy(own, '.copilot', STATE),
        // With a COPILOT_HOME, it passes over these skills.
        ...(!env.COPILOT_HOME && { COPILOT_SKILLS_DIRS: skillFolders.filter(Boolean).join(',') }),
        // Offline, it can't reach GitHub's models, or send the session there.
        COPILOT_OFFLINE: 'true',
        COPILOT_PROVIDER_TYPE: /claude/.test(model) ? 'anthropic' : 'openai',
        COPILOT_PROVIDER_WIRE_API: /^gpt-[5-9]/.test(model) ? 'responses' : undefined,
        COPILOT_PROVIDER_BASE_URL: url,
        COPILOT_PROVIDER_API_KEY: MADE_UP_KEY,
        COPILOT_MODEL: model,
        // This trusts the folder for one run.
        COPILOT_ALLOW_ALL: 'true',
      },
      gaps: isSignedIn
        ? [lowerBound("GitHub's own server and web tools, which need a sign-in")]
        : [],
    };
  },
};

import { join } from 'node:path';
import { parseJson, recordOf, stringOf, valueAt } from '../../core/base/text/values';
import { DEFAULT_MODEL } from '../../core/pricing/models';
import { MADE_UP_KEY } from '../stand-in/server';
import { PROMPT, settingsAt } from './launcher';
import type { Launcher } from './launcher';

const NAME = 'opencode';
const PROVIDER = 'footprint';

const configsIn = (folder: string): string[] =>
  ['opencode.jsonc', 'opencode.json'].map((name) => join(folder, name));

export const opencode: Launcher = {
  command: NAME,
  prepare({ env, homes: { home }, scratch, url, folders, model: asked }) {
    const configs = env.XDG_CONFIG_HOME || join(home, '.config');
    const data = env.XDG_DATA_HOME || join(home, '.local', 'share');
    const state = env.XDG_STATE_HOME || join(home, '.local', 'state');
    const notCopied = [
      ...folders.flatMap((folder) => [join(folder, '.opencode'), folder]).flatMap(configsIn),
      ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
    ];
    // It writes its schema's address into each config that has none.
    for (const path of notCopied) scratch.undoAddition(path, /\n {2}"\$schema": "[^"]*",/);
    scratch.copy(join(configs, NAME), `config/${NAME}`);

    const inline = recordOf(parseJson(env.OPENCODE_CONFIG_CONTENT ?? ''));
    const stored = [...notCopied, ...configsIn(join(configs, NAME))].map(settingsAt);
    const recent = valueAt(settingsAt(join(state, NAME, 'model.json'))?.value, 'recent', 0);
    const [named] = [inline, ...stored.map((one) => one?.value)].flatMap(
      (config) => stringOf(config?.model)?.replace(/^[^/]*\//, '') ?? [],
    );
    const model = asked ?? named ?? stringOf(valueAt(recent, 'modelID')) ?? DEFAULT_MODEL;
    // It picks its prompt and tools by the model's name, so one provider can stand for all.
    const sdk = /claude/.test(model) ? 'anthropic' : /gpt/.test(model) ? 'openai' : undefined;
    const provider = {
      npm: `@ai-sdk/${sdk ?? 'openai-compatible'}`,
      options: { baseURL: `${url}/v1`, apiKey: MADE_UP_KEY },
      models: { [model]: {} },
    };
    const only = { provider: { [PROVIDER]: provider }, enabled_providers: [PROVIDER] };
    const quiet = { share: 'disabled', snapshot: false, autoupdate: false };
    return {
      // Given a title, it doesn't ask a model for one.
      args: ['run', '--title', PROMPT, '-m', `${PROVIDER}/${model}`, PROMPT],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...inline, ...only, ...quiet }),
        OPENCODE_DB: ':memory:',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        XDG_CONFIG_HOME: scratch.linkAllBut(configs, 'config', NAME),
        XDG_DATA_HOME: scratch.linkAllBut(data, 'data', NAME),
        XDG_STATE_HOME: scratch.linkAllBut(state, 'state', NAME),
      },
    };
  },
};

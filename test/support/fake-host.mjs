// Plays a coding agent under any of five names: it finds its API and its own folder the way that
// one does, keeps a session there, and sends one turn.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;
const [command, ...args] = process.argv.slice(2);
const after = (flag) => args[args.indexOf(flag) + 1];
const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
const json = (path) => JSON.parse(read(path) ?? '{}');

const HOSTS = {
  claude() {
    const folder = env.CLAUDE_CONFIG_DIR;
    const layers = [join(folder, 'settings.json'), '.claude/settings.json', after('--settings')];
    Object.assign(env, ...layers.map((path) => json(path).env));
    return [env.ANTHROPIC_BASE_URL, folder];
  },
  codex: () => [/openai_base_url="(.*?)\/v1"/.exec(args.join(' '))[1], env.CODEX_HOME],
  gemini() {
    const folder = join(env.GEMINI_CLI_HOME, '.gemini');
    const { selectedType } = json(join(folder, 'settings.json')).security.auth;
    return [selectedType === 'gemini-api-key' && env.GOOGLE_GEMINI_BASE_URL, folder];
  },
  opencode() {
    const config = read('opencode.json');
    const withSchema = '{\n  "$schema": "https://opencode.ai/config.json",';
    if (config) writeFileSync('opencode.json', config.replace('{', withSchema));
    const { options } = JSON.parse(env.OPENCODE_CONFIG_CONTENT).provider[after('-m').split('/')[0]];
    return [options.baseURL.replace(/\/v1$/, ''), join(env.XDG_DATA_HOME, 'opencode')];
  },
  copilot: () => [env.COPILOT_PROVIDER_BASE_URL, env.COPILOT_HOME],
};

const [url, folder] = HOSTS[command]();
mkdirSync(join(folder, 'sessions'), { recursive: true });
writeFileSync(join(folder, 'sessions', 'one.jsonl'), 'hi');
appendFileSync(join(folder, 'settings.json'), '\n');
if (env.FAKE_HOST === 'fails') process.exit(console.error('No such model.') ?? 1);
if (env.FAKE_HOST === 'writes') {
  for (;;) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'state.json'), 'a key');
  }
}
if (env.FAKE_HOST === 'hangs') await new Promise((resolve) => setTimeout(resolve, 100_000));

const tool = (name, words) => ({
  name,
  description: 'word '.repeat(words),
  input_schema: { type: 'object', properties: {} },
});
const searches = env.ENABLE_TOOL_SEARCH === 'true';
const ofServers = ['mcp__notes__find', 'mcp__claude_ai_Mail__send'];
const files = [join(folder, 'CLAUDE.md'), 'CLAUDE.md', '/etc/policy.md'];
const contents = files.map((file) => [file, file.includes('policy') ? 'Be kind.' : read(file)]);
const notices = [
  'SessionStart:startup hook success: The branch is private-branch.\n\nTwo tickets are open.',
  searches && `The following deferred tools are available:\n${ofServers.join('\n')}`,
  `The following skills are available:\n\n- bundled: ${'word '.repeat(50)}\n- pdf: Reads PDF files.`,
];
const reminder = contents.flatMap(([file, text]) =>
  text ? `Contents of ${file}:\n\n${text}` : [],
);
const send = (body) =>
  fetch(`${url}/v1/messages`, {
    method: 'POST',
    headers: { 'x-api-key': env.ANTHROPIC_API_KEY ?? '' },
    body: JSON.stringify({ model: env.FAKE_MODEL ?? 'claude-sonnet-5', max_tokens: 9, ...body }),
  });

await send({ system: 'Write a title.', messages: [{ role: 'user', content: 'hi' }] });
if (env.FAKE_HOST === 'quits') process.exit(0);
if (env.FAKE_BODY) {
  await fetch(`${url}/v1/${env.FAKE_PATH}`, { method: 'POST', body: env.FAKE_BODY });
  process.exit(0);
}
await send({
  system: ['word '.repeat(1000), ...notices.filter(Boolean)].join('\n\n'),
  tools: [
    tool('Bash', 400),
    tool('Read', 200),
    ...(searches ? [] : ofServers).map((name) => tool(name, 900)),
  ],
  messages: [
    { role: 'user', content: `<system-reminder>\n${reminder.join('\n\n')}\n</system-reminder>` },
  ],
});

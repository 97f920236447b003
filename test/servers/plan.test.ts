import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { typedWords } from '../../src/node/capture/plan';
import { inputsOf } from '../../src/node/capture/variables';
import { tempFolder } from '../support/folder';
import { planIn, projectWith, serversIn } from './capturing';

test("Claude Code's variables are expanded", async () => {
  const args = ['${DIR}', '${LEVEL:-low}', '${MY_TOKEN}', '$PLAIN', 8080];
  const root = projectWith({ command: 'run', args, env: { PORT: 1 } });
  const plan = await planIn(root, { DIR: 'a b', MY_TOKEN: 'hunter2' });
  expect(plan.launch.args).toEqual(['a b', 'low', 'hunter2', '$PLAIN', '8080']);
  expect(plan.launch.env).toEqual({ PORT: '1' });
});

test("VS Code's inputs, folders and envFile are filled in", async () => {
  const args = ['${input:pin}', '${input:zone}', '${env:A}', '${workspaceFolderBasename}'];
  const root = tempFolder({
    '.env': '\ufeffFROM_FILE="x y"\r\nBOTH=file\r\n',
    '.vscode/mcp.json': {
      inputs: [
        { id: 'pin', password: true, description: 'Your PIN' },
        { id: 'zone', default: 'eu' },
      ],
      servers: {
        docs: {
          command: 'run',
          args,
          cwd: 'sub',
          envFile: '${workspaceFolder}/.env',
          env: { BOTH: 'entry' },
        },
      },
    },
  });
  expect(inputsOf(serversIn(root).named('docs')[0])).toEqual([
    { id: 'pin', password: true, description: 'Your PIN' },
    { id: 'zone', password: false, default: 'eu' },
  ]);
  await expect(planIn(root, { A: 'a' })).rejects.toThrow('--input pin=VALUE');
  const plan = await planIn(root, { A: 'a' }, new Map([['pin', '4711']]));
  expect(plan.launch.args).toEqual(['4711', 'eu', 'a', basename(root)]);
  expect(plan.launch).toMatchObject({
    cwd: join(root, 'sub'),
    env: { FROM_FILE: 'x y', BOTH: 'entry' },
  });
});

test('Gemini CLI expands bare variables, and passes on no other credential', async () => {
  const docs = { command: 'run', env: { KEY: '$ONE_KEY' } };
  const root = tempFolder({ '.gemini/settings.json': { mcpServers: { docs } } });
  const { launch } = await planIn(root, { ONE_KEY: 'one', PATH: '/bin' });
  expect([launch.env, launch.inherited]).toEqual([{ KEY: 'one' }, { PATH: '/bin' }]);
});

test('Codex takes headers from the environment', async () => {
  const lines = [
    '[mcp_servers.docs]',
    'url = "http://127.0.0.1/mcp"',
    'bearer_token_env_var = "T"',
    'http_headers = { A = "${a}" }',
    'env_http_headers = { B = "B", C = "UNSET" }',
  ];
  const root = tempFolder({ '.codex/config.toml': lines.join('\n') });
  const { launch } = await planIn(root, { T: 't', B: 'b' });
  expect(launch.headers).toEqual({ A: '${a}', B: 'b', Authorization: 'Bearer t' });
});

test.each([
  [{ command: '${command:pick}' }, 'only the coding agent that starts it knows'],
  [{ command: 'x', args: 'a b' }, 'is not a list'],
  [{ url: 'localhost:80' }, 'not an HTTP one'],
  [{}, 'no "command" or "url"'],
  [undefined, 'No MCP config here has a server named docs'],
])('the entry %j is refused', async (entry, message) => {
  await expect(planIn(projectWith(entry))).rejects.toThrow(message);
});

test('nothing is planned from a half-typed config', async () => {
  const root = tempFolder({ '.mcp.json': '{"mcpServers": {\n"docs": {"command": "x", "args": [' });
  await expect(planIn(root)).rejects.toThrow('.mcp.json:2: This is not valid JSON');
});

test('a server that its host has switched off is captured only by name', async () => {
  const toml = '[mcp_servers.on]\ncommand = "x"\n[mcp_servers.off]\nenabled = false';
  const root = projectWith({ command: 'x' }, { '.codex/config.toml': toml });
  const servers = serversIn(root).enabled();
  expect(servers.map(({ name }) => name)).toEqual(['docs', 'on']);
});

test('an unset variable stays as written for Claude Code, and is an error elsewhere', async () => {
  const docs = { command: 'run', args: ['${UNSET}', '${constructor}'] };
  const { launch, unset } = await planIn(projectWith(docs));
  expect([launch.args, unset]).toEqual([docs.args, ['UNSET', 'constructor']]);
  const root = tempFolder({ '.cursor/mcp.json': { mcpServers: { docs } } });
  await expect(planIn(root)).rejects.toThrow('needs the environment variable UNSET');
});

test("the editor's ELECTRON_RUN_AS_NODE does not reach a server", async () => {
  const env = { ELECTRON_RUN_AS_NODE: '1', PATH: '/bin' };
  const { launch } = await planIn(projectWith({ command: 'x' }), env);
  expect(Object.keys(launch.inherited)).toEqual(['PATH', 'CLAUDE_PROJECT_DIR']);
});

test('a typed line is split as a shell would, and refused where it needs one', () => {
  expect(typedWords('C:\\bin\\x.exe "a;b" c\\ d \'\'')).toEqual([
    'C:\\bin\\x.exe',
    'a;b',
    'c d',
    '',
  ]);
  expect(() => typedWords('make && ./server')).toThrow('No shell runs this command');
});

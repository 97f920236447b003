import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  displayWords,
  fingerprintOf,
  isFresh,
  targetOf,
} from '../../src/core/readers/servers/target';
import { redactionOf } from '../../src/node/capture/redaction';
import { captureIn, fake, projectWith, snapshotIn } from './capturing';

const json = JSON.stringify;
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Two marked halves, so that a leak of either shows, around the characters that cut a pattern. */
const secrets = fc
  .array(fc.constantFrom(...'#$;&|<>()"\'\\` /?:@%={}[],é'), { maxLength: 4 })
  .map((signs) => `Zq${signs.join('')}Xw`.padEnd(8, 'Xw'));

const inUrl = (secret) => `postgres://me:${encodeURIComponent(secret)}@db/app`;

/** Each way to give a server a credential. */
const ENTRIES = [
  (secret) => ({ args: ['--password', secret] }),
  (secret) => ({ args: [`--api-key=${secret}`] }),
  (secret) => ({ args: ['run', '-e', `REGION=${secret}`] }),
  (secret) => ({ args: ['--header', `Authorization: Bearer ${secret}`] }),
  (secret) => ({ args: ['--config', json({ db: { apiKey: secret } })] }),
  (secret) => ({ args: [`--config=${json([{ auth: { user: secret } }])}`] }),
  (secret) => ({ args: [json({ args: ['--token', secret] })] }),
  (secret) => ({ args: [json({ headers: json({ Authorization: `Bearer ${secret}` }) })] }),
  (secret) => ({ args: [json({ url: inUrl(secret) })] }),
  (secret) => ({ args: [inUrl(secret)] }),
  (secret) => ({ args: [`--db=${inUrl(secret)}`] }),
  (secret) => ({ args: [`http://127.0.0.1/mcp?set=all&token=${encodeURIComponent(secret)}`] }),
  (secret) => ({ args: ['-c', `TOKEN=${quoted(secret)} run`] }),
  (secret) => ({ args: ['-c', `run --config ${quoted(json({ secret }))}`] }),
  (secret) => ({ env: { DATABASE_URL: inUrl(secret) } }),
  (secret) => ({ env: { HEADERS: json({ Authorization: `Bearer ${secret}` }) } }),
  (secret) => ({ env: { CREDENTIALS: json({ private_key: secret }) } }),
  (secret) => ({ inherited: { DATABASE_URL: inUrl(secret) } }),
];

test('no credential is shown, hashed, or kept where a server repeats it', () => {
  fc.assert(
    fc.property(secrets, fc.constantFrom(...ENTRIES), (secret, entryWith) => {
      const launchWith = (value) => ({
        ...{ type: 'stdio', command: 'x', args: [], env: {}, inherited: {} },
        ...entryWith(value),
      });
      const launch = launchWith(secret);
      expect(targetOf(launch)).not.toMatch(/Zq|Xw/);
      const echoes = [secret, json(secret), encodeURIComponent(secret), ...launch.args];
      const said = [...echoes, ...Object.values(launch.env)].join(' ; ');
      expect(redactionOf(launch).secrets(said)).not.toMatch(/Zq|Xw/);
      expect(fingerprintOf(launch)).toBe(fingerprintOf(launchWith(`${secret}-rotated`)));
    }),
    { seed: 14, numRuns: 1500 },
  );
});

test.each([
  [['db', 'postgres://me:a#b/c?d@db/app'], 'db postgres://me:***@db/app'],
  [['get', 'http://127.0.0.1:80/@scope/x'], 'get http://127.0.0.1:80/@scope/x'],
  [['db', 'Server=db;Pwd=a#b;Port=1'], 'db Server=db;Pwd=***;Port=1'],
  [['x', '--config={"apiKey":"a","port":1}'], 'x "--config={\\"apiKey\\":\\"***\\",\\"port\\":1}"'],
  [['sh', '-c', 'TOKEN=a; get x | sh'], 'sh -c "TOKEN=***; get x | sh"'],
  [['sh', '-c', 'run --key "$(get x)"'], 'sh -c "run --key \\"$(get x)\\""'],
  [['ssh', 'box', 'TOKEN=a; get x'], 'ssh box "TOKEN=***; get x"'],
  [['cmd', '/c', 'run', '--key=a&get'], 'cmd /c run --key=***&get'],
  [['node', '-e', 'a=start(1)'], 'node -e a=start(1)'],
])('%j shows all that would run', (words, shown) => {
  expect(displayWords(words)).toBe(shown);
});

test.each(['['.repeat(50_000), '{"a":'.repeat(20_000), 'a='.repeat(50_000), '"'.repeat(50_001)])(
  'a huge argument is masked without running out of stack (%#)',
  (word) => {
    expect(displayWords(['x', word, '--token=abc'])).toMatch(/^x .* --token=\*\*\*$/);
  },
);

test.each([
  [['--port', '80'], 'd3c44e1c'],
  [['--token', 'abc'], '00e24df2'],
  [['{"apiKey":"abc"}'], 'ee3c39f4'],
  [['--password=ab#cd'], '293d9bdf'],
  [['-c', 'KEY=a$b run'], '3750c2c4'],
  [['-e', 'a=start(1)'], '4d65b4f5'],
  [['--passphrase', 'abc'], '3e7aaab7'],
])('the fingerprint that version 0.1 stored for %j still matches', (args, hash) => {
  expect(isFresh(hash, { command: 'x', args })).toBe(true);
  expect(isFresh(hash, { command: 'y', args })).toBe(false);
});

test('a snapshot holds nothing of a credential in JSON or after a #', async () => {
  const root = projectWith(fake('echo', '{"apiKey":"first-one"}', '--password=ab#second-one'));
  await captureIn(root);
  expect(snapshotIn(root).tools[0].description.trim()).toBe('{"apiKey":"***"} --password=***');
});

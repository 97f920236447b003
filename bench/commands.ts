import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ratio } from './figures';
import type { Figure, Options, Row } from './figures';
import { CLI, copyOf, ENV, toolList, workspaceOf } from './inputs';
import { cpuOf, generated } from './large';

const SERVER = fileURLToPath(new URL('list-server.mjs', import.meta.url));
const MANY_TOOLS = 3000;
const TURNS = 20;
const CHANGED_FILES = 100;

/** Each command once, against a first report of the same folder. `prepare` gives its arguments. */
function againstReport(
  { large }: Options,
  commands: Record<string, (root: string) => string[]>,
): Figure[] {
  return (large.length > 0 ? large : [undefined]).flatMap((folder) => {
    const root = folder ? copyOf(folder) : generated();
    const name = folder ? basename(folder) : 'generated code';
    const report = cpuOf(CLI, root, ['report']).ms;
    return Object.entries(commands).map(([what, prepare]) => {
      const { ms } = cpuOf(CLI, root, prepare(root));
      return ratio(`CPU for ${what} in ${name}, to a first report`, ms, report);
    });
  });
}

function fileWith(text: string): string {
  return join(workspaceOf({ 'given.json': text }), 'given.json');
}

export const plan: Row = async (options) => againstReport(options, { '`plan`': () => ['plan'] });

/** The turns of an agent with these tools, whose prompt is the project's README if it has one. */
function requestsOf(root: string, list: string): string {
  const listed = JSON.parse(list) as { tools: Record<string, unknown>[] };
  const tools = listed.tools.map(({ name, description, inputSchema }) => {
    return { name, description, input_schema: inputSchema };
  });
  appendFileSync(join(root, 'README.md'), '\nAnswer the question with the tools that you have.\n');
  const system = readFileSync(join(root, 'README.md'), 'utf8');
  const turns = Array.from({ length: TURNS }, (_, turn) => {
    const messages = [{ role: 'user', content: `Question ${turn}` }];
    return { model: 'claude-sonnet-4-6', max_tokens: 100, system, tools, messages };
  });
  return JSON.stringify(turns);
}

export const capture: Row = async (options) =>
  againstReport(options, {
    [`\`capture --agent --from\` of ${TURNS} turns`]: (root) => {
      return ['capture', '--agent', 'bench', '--from', fileWith(requestsOf(root, options.tools))];
    },
    [`\`capture\` of ${MANY_TOOLS} tools`]: (root) => {
      rmSync(join(root, '.footprint/agents'), { recursive: true });
      return ['capture', 'bench', '--', process.execPath, SERVER, fileWith(toolList(MANY_TOOLS))];
    },
  });

export const base: Row = async (options) =>
  againstReport(options, {
    [`\`check --base\` with up to ${CHANGED_FILES} changed files`]: (root) => {
      const git = (...args: string[]): string =>
        execFileSync('git', args, { cwd: root, env: ENV, encoding: 'utf8', maxBuffer: 2 ** 30 });
      git('init', '--quiet');
      git('add', '--all');
      git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '-qm', 'Base');
      const files = git('ls-files', '-z', '*.ts', '*.py', '*.md').split('\0').slice(0, -1);
      const step = Math.ceil(files.length / CHANGED_FILES);
      for (const file of files.filter((_, at) => at % step === 0))
        appendFileSync(join(root, file), '\n');
      return ['check', '--base', 'HEAD'];
    },
  });

import { relative, resolve } from 'node:path';
import { normalize } from 'pathe';
import { UserError } from '../core/base/errors/user-error';
import { parentOf } from '../core/base/paths';
import { Source } from '../core/base/text/source';
import { parseJson, recordOf } from '../core/base/text/values';
import { startHooksOf } from '../core/fixes/record/record-hooks';
import { splitRequest } from '../core/languages/data/request';
import type { SentRequest } from '../core/languages/data/request';
import { agentNameOf, agentsFile } from '../core/languages/measured/sent/reader';
import { parseJsonTree } from '../core/syntax/json-tree';
import { captureHooks, describeHooks, titleOfHook } from '../node/agents/hooks';
import { RUNS_FOR_REAL } from '../node/agents/run-agent';
import { captureAgent, describeAgents, saveAgents } from '../node/agents/save';
import { openProject } from './open-project';
import type { DiskProject } from './open-project';
import { fileArgument } from './options';
import type { Terminal } from './terminal';

/** Strings are matched too, so that nothing is found inside one. */
const STRING_COMMENT_OR_COMMA = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\/[/*]|,(?=\s*[\]}])/g;

/** `capture --agent`. */
export async function measureAgent(
  name: string,
  { words = [], from, timeoutMs }: { words?: string[]; from?: string[]; timeoutMs: number },
  terminal: Terminal,
): Promise<void> {
  if (from ? words.length > 0 : words.length === 0) throw new UserError('agentUsage');
  if (agentNameOf(agentsFile(name)) !== name) throw new UserError('agentNameInvalid');
  const { cwd, env } = terminal;
  const { root } = (await openProject('.', terminal, { settingsOnly: true })).onDisk;
  let opened: Promise<DiskProject> | undefined;
  const open = (): Promise<DiskProject> => (opened ??= openProject('.', terminal));
  if (from) {
    const requests = from.flatMap((file) => requestsIn(file, fileArgument(cwd, file)));
    const given = from.map((file) => normalize(relative(root, resolve(cwd, file))));
    await saveAgents(await open(), { name, root }, requests, (file) => given.includes(file));
  } else {
    terminal.warn(`Measuring ${name}. ${RUNS_FOR_REAL}`);
    const run = { name, words, cwd, root, env, timeoutMs };
    for (const warning of await captureAgent(run, open)) terminal.warn(warning);
  }
  const project = await open();
  project.diskChanged([parentOf(agentsFile(name))]);
  await project.settled();
  for (const line of describeAgents(project, name)) terminal.print(line);
}

/** A body, a list of them, or one a line. A log or a batch may keep each under `body`. */
function requestsIn(file: string, text: string): SentRequest[] {
  const values = [parseJson(text) ?? text.trim().split('\n').map(parseJson)].flat();
  const fault = values.some((value) => value === undefined) && faultIn(file, text);
  if (fault) throw new UserError('requestNotJson', file, fault);
  const split = (value: unknown): SentRequest | undefined => {
    const { request, body } = recordOf(value);
    const inner = typeof body === 'string' ? parseJson(body) : (body ?? request);
    return splitRequest(value) ?? (inner ? split(inner) : undefined);
  };
  try {
    const requests = values.map(split);
    if (requests.length > 0 && requests.every((one) => one !== undefined)) return requests;
  } catch {
    // It is nested past the limit, as no request is.
  }
  throw new UserError('requestUnknown', file);
}

/** What keeps a text that looks like JSON from being JSON, or JSON with one value a line. */
function faultIn(file: string, text: string): string | undefined {
  const source = new Source(file, text);
  const lineAt = (offset: number): string => `line ${source.positionAt(offset).line + 1}`;
  if (!/^\s*([[{]|\/[/*])/.test(text)) return undefined;
  const tokens = [...text.matchAll(STRING_COMMENT_OR_COMMA)];
  const comment = tokens.find(([token]) => token.startsWith('/'));
  if (comment) return `${lineAt(comment.index)} has a comment. Remove the comments`;
  const comma = tokens.find(([token]) => token === ',');
  if (comma) return `${lineAt(comma.index)} has a trailing comma. Remove it`;
  const lines = text.split('\n');
  const line =
    parseJson(lines[0] ?? '') === undefined
      ? parseJsonTree(source).problem?.range.start.line
      : lines.findIndex((one) => parseJson(one) === undefined);
  return line === undefined ? undefined : `line ${line + 1} has a syntax error. Fix it`;
}

/** `capture --hooks`. */
export async function measureHooks(timeoutMs: number, terminal: Terminal): Promise<void> {
  const before = await openProject('.', terminal);
  const hooks = startHooksOf(before);
  if (hooks.length === 0) throw new UserError('hooksNone');
  for (const hook of hooks) terminal.warn(`Running the ${titleOfHook(hook)}, for real`);
  await captureHooks(before, hooks, { root: before.onDisk.root, env: terminal.env, timeoutMs });
  const project = await openProject('.', terminal);
  for (const line of describeHooks(project, hooks)) terminal.print(line);
}

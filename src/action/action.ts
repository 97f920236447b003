import { resolve } from 'node:path';
import { getBooleanInput, getInput, setFailed, summary } from '@actions/core';
import { hasNews } from '../cli/formats/changes';
import { checkGithub } from '../cli/formats/github';
import { checkMarkdown } from '../cli/formats/markdown';
import { inRepository } from '../cli/formats/outcome';
import { judge } from '../cli/judge';
import { growthArgument } from '../cli/options';
import { terminalOf } from '../cli/terminal';
import { messageOf } from '../core/base/errors/user-error';
import { keepComment } from './comment';
import { fetchBase } from './fetch-base';

async function run(): Promise<void> {
  const terminal = terminalOf(process, new URL('.', import.meta.url));
  const [token, growth] = [getInput('token'), getInput('max-growth')];
  const folder = resolve(process.env.GITHUB_WORKSPACE ?? '.', getInput('directory'));
  const maxGrowth = growth ? growthArgument(growth) : undefined;
  const base = fetchBase(folder, getInput('base'), token);
  const outcome = await judge(folder, { base, maxGrowth, recursive: true }, terminal);
  // The annotations give the cause, so the failure needs no message of its own.
  process.exitCode = outcome.refused ? 1 : 0;
  terminal.print(checkGithub(outcome));
  const text = checkMarkdown(outcome);
  await summary.addRaw(text, true).write();
  if (token && (!getInput('comment') || getBooleanInput('comment')))
    await keepComment(token, inRepository(outcome.project, ''), text, hasNews(outcome));
}

await run().catch((error: unknown) => setFailed(messageOf(error)));

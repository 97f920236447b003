import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { UserError } from '../../core/base/errors/user-error';
import { isPinned } from '../../core/config/config';
import { checklist } from '../../core/fixes/ladder/checklist';
import type { Question } from '../../core/fixes/ladder/checklist';
import { priceDraft, readDraft } from '../../core/fixes/ladder/draft';
import { skillFromTool } from '../../core/fixes/ladder/scaffold';
import type { Outcome } from '../../core/fixes/ladder/scaffold';
import { serverToSkill } from '../../core/fixes/ladder/server-to-skill';
import { isTool } from '../../core/ledger/item';
import type { Project } from '../../core/project/project';
import { itemNamed } from '../../core/project/queries';
import { plainLine } from '../../core/base/text/escape';
import { TITLES } from '../../core/base/titles';
import { formatted } from '../../node/formatters/formatted';
import { applyFix } from '../../node/writer/apply-fix';
import { openProject } from '../open-project';
import type { DiskProject } from '../open-project';
import { fileArgument } from '../options';
import { table } from '../table';
import type { Terminal } from '../terminal';

const MOST_OPTIONS = 12;
const NO_ANSWER = 'No answer was given. Pass the answers as arguments.';

interface Options {
  draft?: string;
  toSkill?: string;
}

export function register(command: Command, terminal: Terminal): void {
  command
    .description('choose how to add a capability: a few questions find the way that sends least')
    .argument('[answer...]', 'answers in order; the rest are read from standard input')
    .option(
      '--draft <file>',
      'skip the questions: count a draft tool, and check it against the budget',
    )
    .option(
      '--to-skill <name>',
      'skip the questions: put a configured server behind a skill, or scaffold one from a tool',
    )
    .action(async (answers: string[], options: Options) => {
      const project = await openProject(undefined, terminal);
      const outcome =
        (await shortcut(project, options, terminal)) ??
        (await interview(project, answers, terminal));
      const { message, changes = [], created } = outcome;
      const title = created ? `Create ${created}` : TITLES.defer;
      applyFix(project.onDisk, await formatted({ title, changes }, project.onDisk), terminal.env);
      terminal.print(plainLine(message));
    });
}

async function shortcut(
  project: DiskProject,
  { draft, toSkill }: Options,
  { cwd }: Terminal,
): Promise<Outcome | undefined> {
  if (draft !== undefined) {
    const file = project.onDisk.relative(resolve(cwd, draft));
    const tool = await readDraft(project, file, fileArgument(cwd, draft));
    return { message: await priceDraft(project, tool) };
  }
  if (toSkill === undefined) return undefined;
  const found = project.ledger.find(toSkill);
  // A server's tool may have its server's name, and only the project's own tools come before it.
  const isOwnTool = found.some((item) => isTool(item) && !item.entry.external);
  const server = isOwnTool ? undefined : found.find(({ entry }) => entry.kind === 'server');
  if (server) {
    const { title, changes, created, warning } = await serverToSkill(project, server.entry.name);
    const pin = isPinned(project.config) ? ' Then run "footprint pin" to set the budget.' : '';
    const message = `${title}. ${warning} The skill is in ${dirname(created)}, and ${changes.at(-1)?.file} switches the server off.${pin}`;
    return { changes, created, message };
  }
  const tool = itemNamed(project, toSkill, isTool);
  if (!isTool(tool))
    throw new UserError('cannotEdit', tool.id, 'it is not a tool. Name a tool or a server.');
  return skillFromTool(project, tool);
}

async function interview(project: Project, given: string[], terminal: Terminal): Promise<Outcome> {
  const input = createInterface({ input: terminal.stdin });
  const lines = input[Symbol.asyncIterator]();
  const questions = checklist(project);
  try {
    let step = await questions.next();
    while (!step.done) {
      const { title, problem } = step.value;
      // Only a person at a terminal can put a wrong answer right.
      if (problem && !terminal.stdin.isTTY) throw new UserError('answerRefused', title, problem);
      terminal.print(problem ?? questionText(step.value));
      const answer = given.shift() ?? ((await lines.next()).value as string | undefined);
      if (answer === undefined) throw new UserError('answerRefused', title, NO_ANSWER);
      step = await questions.next(answer);
    }
    return step.value;
  } finally {
    input.close();
  }
}

function questionText({ title, options }: Question): string {
  if (!options) return `${title}:`;
  const rows = options.map(({ value, label, description }) => [value, description ?? label]);
  return [title, ...table(rows.slice(0, MOST_OPTIONS), 'll')].join('\n');
}

import { messageOf, UserError } from '../../base/errors/user-error';
import { deferFix } from '../defer';
import { heaviestFirst } from '../../ledger/ledger';
import { RUNGS } from '../../ledger/rungs';
import type { Rung } from '../../ledger/rungs';
import { canDefer } from '../../ledger/savings';
import type { ProjectView } from '../../project/view';
import { itemNamed } from '../../project/queries';
import { itemFigure } from '../../ledger/figures';
import { priceDraft, readDraft } from './draft';
import { scaffoldSkill, skillFileOf, skillNameOf } from './scaffold';
import type { Outcome } from './scaffold';

export interface Question {
  title: string;
  /** Without them, the answer is typed. */
  options?: { label: string; description?: string; value: string }[];
  placeHolder?: string;
  /** Why the last answer was refused. */
  problem?: string;
}

type Asking<Result> = AsyncGenerator<Question, Result, string>;

/** Asks until `accept` takes the answer. */
async function* ask<Result>(
  question: Question,
  accept: (answer: string) => Result | Promise<Result>,
): Asking<Result> {
  for (let problem: string | undefined; ;) {
    const answer = yield { ...question, problem };
    try {
      return await accept(answer.trim());
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problem = messageOf(error);
    }
  }
}

function choose(title: string, choices: Record<string, string>): Asking<string> {
  const values = Object.keys(choices);
  const options = values.map((value) => ({
    value,
    label: value.replace(/^./, (first) => first.toUpperCase()),
    description: choices[value],
  }));
  return ask({ title, options }, (answer) => {
    const value = answer && values.find((candidate) => candidate.startsWith(answer.toLowerCase()));
    if (!value) throw new UserError('answerUnknown', values);
    return value;
  });
}

const named = (rung: Rung): string => `Best fit: ${RUNGS[rung]}.`;

async function* suits(rung: Rung, title: string): Asking<boolean> {
  return (yield* choose(title, { yes: named(rung), no: 'Ask the next question.' })) === 'yes';
}

/** Each rung ends in advice, or in an action. */
const ENDINGS = {
  1: 'Make that edit. Nothing new is sent on every turn.',
  2: newSkill,
  3: deferOne,
  4: 'Put it in a folder with .claude-plugin/plugin.json. Its skills and agents are not sent until it is enabled.',
  5: 'Add the server to your MCP config, then measure it with "footprint capture". It then counts in the floor of your coding agent.',
  6: priceOne,
};

/** Asks how to add a capability, and stops at the first rung that works. */
export async function* checklist(project: ProjectView): Asking<Outcome> {
  const rung = yield* whichRung();
  const ending = ENDINGS[rung];
  const outcome = typeof ending === 'string' ? { message: ending } : yield* ending(project);
  return { ...outcome, message: `${named(rung)} ${outcome.message}` };
}

async function* whichRung(): Asking<Rung> {
  if (yield* suits(1, 'Could a tool, command or skill that you already have do it, with an edit?'))
    return 1;
  if (yield* suits(2, 'Is it a workflow that the agent can run when it needs to?')) return 2;
  if (yield* suits(3, 'Must it be a tool that the model picks, but only now and then?')) return 3;
  const scopes = { plugin: named(4), server: named(5), no: 'Ask the next question.' };
  const scope = yield* choose('Is it optional, for some installs only?', scopes);
  if (scope !== 'no') return scope === 'plugin' ? 4 : 5;
  return (yield* suits(6, 'Does it have to be sent on every turn?')) ? 6 : 3;
}

async function* priceOne(project: ProjectView): Asking<Outcome> {
  const title = 'The draft tool, as JSON or the path of a file';
  const placeHolder = '{"name": "…", "description": "…", "input_schema": {…}}';
  const tools = yield* ask({ title, placeHolder }, (one) => readDraft(project, one));
  return { message: await priceDraft(project, tools) };
}

async function* newSkill(project: ProjectView): Asking<Outcome> {
  const question = { title: "The skill's name", placeHolder: 'export-report' };
  const name = yield* ask(question, (answer) => {
    const slug = skillNameOf(answer);
    if (!slug) throw new UserError('answerEmpty', 'a name of letters a to z, digits and hyphens');
    const file = skillFileOf(slug, project.config.host);
    if (project.files.exists(file)) throw new UserError('fileExists', file);
    return slug;
  });
  const about = {
    title: 'What it does and when to use it, in a sentence',
    placeHolder: 'This is sent on every turn',
  };
  return yield* ask(about, (description) => {
    if (description === '') throw new UserError('answerEmpty', 'a description');
    const body = '## Steps\n\nReplace this line with the command to run.';
    return scaffoldSkill(project, name, description, body);
  });
}

async function* deferOne(project: ProjectView): Asking<Outcome> {
  const later = { message: 'Write the tool, then run "footprint defer NAME".' };
  const tools = heaviestFirst(project.ledger.items().filter(canDefer));
  if (tools.length === 0) return later;
  const options = [
    { label: 'It is not written yet', value: 'none' },
    ...tools.map((tool) => ({
      label: tool.entry.name,
      description: `${itemFigure(tool)} tokens`,
      value: tool.id,
    })),
  ];
  return yield* ask({ title: 'Which tool should be deferred?', options }, async (answer) => {
    if (answer === 'none') return later;
    const tool = itemNamed(project, answer, canDefer);
    const { title, changes } = await deferFix(project, [tool], `Deferred ${tool.entry.name}`);
    return { message: `${title}.`, changes };
  });
}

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

export type Question =
  | {
      type: 'pick';
      title: string;
      options: { label: string; detail?: string; value: string }[];
      problem?: string;
    }
  | { type: 'input'; title: string; placeholder: string; problem?: string };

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
    detail: choices[value],
  }));
  return ask({ type: 'pick', title, options }, (answer) => {
    const value = answer && values.find((candidate) => candidate.startsWith(answer.toLowerCase()));
    if (!value) throw new UserError('answerUnknown', values);
    return value;
  });
}

const named = (rung: Rung): string => `Rung ${rung}: ${RUNGS[rung]}.`;

async function* suits(rung: Rung, title: string): Asking<boolean> {
  return (yield* choose(title, { yes: named(rung), no: 'Ask the next question.' })) === 'yes';
}

/** "Which rung?": stops at the first rung that works, and ends in its action. */
export async function* checklist(project: ProjectView): Asking<Outcome> {
  const on = (rung: Rung, outcome: Outcome): Outcome => ({
    ...outcome,
    message: `${named(rung)} ${outcome.message}`,
  });
  if (yield* suits(1, 'Can a tool, command or skill that you have do it, with an edit?')) {
    return on(1, { message: 'Make that edit. Nothing new is sent on every turn.' });
  }
  if (yield* suits(2, 'Is it a workflow that the agent can run when it needs to?')) {
    return on(2, yield* newSkill(project));
  }
  if (yield* suits(3, 'Must it be a tool that the model picks, but only now and then?')) {
    return on(3, yield* deferOne(project));
  }
  const scope = yield* choose('Is it optional, for some installs only?', {
    plugin: named(4),
    server: named(5),
    no: 'Ask the next question.',
  });
  if (scope === 'plugin') {
    return on(4, {
      message:
        'Put it in a folder with .claude-plugin/plugin.json. Its skills and agents stay off the floor until it is enabled.',
    });
  }
  if (scope === 'server') {
    return on(5, {
      message:
        'Add the server to your MCP config, then measure it with "footprint capture". It then counts in its host\'s floor.',
    });
  }
  if (!(yield* suits(6, 'Does it have to be sent on every call?')))
    return on(3, yield* deferOne(project));
  const draft = {
    type: 'input',
    title: 'The draft tool, as JSON or the path of a file',
    placeholder: '{"name": "…", "description": "…", "input_schema": {…}}',
  } as const;
  return on(6, {
    message: await priceDraft(project, yield* ask(draft, (answer) => readDraft(project, answer))),
  });
}

async function* newSkill(project: ProjectView): Asking<Outcome> {
  const name = yield* ask(
    { type: 'input', title: "The skill's name", placeholder: 'export-report' },
    (answer) => {
      const slug = skillNameOf(answer);
      if (slug === '')
        throw new UserError('answerEmpty', 'a name of letters a to z, digits and hyphens');
      const file = skillFileOf(slug, project.config.host);
      if (project.files.exists(file)) throw new UserError('fileExists', file);
      return slug;
    },
  );
  const about = {
    type: 'input',
    title: 'What it does and when to use it, in a sentence',
    placeholder: 'This is sent on every turn',
  } as const;
  return yield* ask(about, (description) => {
    if (description === '') throw new UserError('answerEmpty', 'a description');
    return scaffoldSkill(
      project,
      name,
      description,
      '## Steps\n\nReplace this line with the command to run.',
    );
  });
}

async function* deferOne(project: ProjectView): Asking<Outcome> {
  const later = {
    message: 'Write the tool, then use "Defer this tool" on it, or "footprint defer NAME".',
  };
  const tools = heaviestFirst(project.ledger.items().filter(canDefer));
  if (tools.length === 0) return later;
  const options = [
    { label: 'It is not written yet', value: 'none' },
    ...tools.map((tool) => ({
      label: tool.entry.name,
      detail: `${itemFigure(tool)} tokens`,
      value: tool.id,
    })),
  ];
  return yield* ask(
    { type: 'pick', title: 'Which tool should be deferred?', options },
    async (answer) => {
      if (answer === 'none') return later;
      const tool = itemNamed(project, answer, canDefer);
      const { title, changes } = await deferFix(project, [tool], `Deferred ${tool.entry.name}`);
      return { message: `${title}.`, changes };
    },
  );
}

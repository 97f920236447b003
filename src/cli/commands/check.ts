import { resolve } from 'node:path';
import { Option } from 'commander';
import type { Command } from 'commander';
import { UserError } from '../../core/base/errors/user-error';
import type { Judged } from '../../core/rules/gate/since-base';
import { reportOf } from '../../core/views/report';
import { readBaseline } from '../formats/baseline';
import type { Baseline } from '../formats/baseline';
import { checkGithub } from '../formats/github';
import { checkMarkdown } from '../formats/markdown';
import type { Outcome } from '../formats/outcome';
import { checkSarif } from '../formats/sarif';
import { checkText } from '../formats/text';
import { judge } from '../judge';
import type { CheckOptions } from '../judge';
import { growthArgument, jsonOption, modelOption } from '../options';
import type { Terminal } from '../terminal';

const FORMATS = {
  text: checkText,
  github: checkGithub,
  sarif: checkSarif,
  markdown: checkMarkdown,
};

interface Options extends CheckOptions {
  json?: boolean;
  format: keyof typeof FORMATS | 'json';
  baseline?: Baseline;
}

export function register(command: Command, terminal: Terminal): void {
  command
    .description(
      'fail when a floor is off its budget or has grown on this branch, or on any other error',
    )
    .argument('[dir]', 'a folder of the project', '.')
    .option(
      '--base <ref>',
      'compare with the commit where this branch left <ref>; needs no budgets',
    )
    .option(
      '--max-growth <amount>',
      'with --base: the growth to allow, such as 100 or 5%',
      growthArgument,
    )
    .option('--staged', 'check what is staged, by default against the last commit')
    .addOption(modelOption())
    .addOption(jsonOption())
    .addOption(
      new Option('--format <name>', 'how to print the result')
        .choices([...Object.keys(FORMATS), 'json'])
        .default('text')
        .conflicts('json'),
    )
    .addOption(
      new Option('--baseline <file>', 'with --format markdown: compare with this lock')
        .argParser((file) => readBaseline(resolve(terminal.cwd, file)))
        .conflicts(['base', 'staged']),
    )
    .option('--recursive', 'check the projects nested in it too, with one verdict')
    .action((dir: string, options: Options) => check(dir, options, terminal));
}

async function check(dir: string, options: Options, terminal: Terminal): Promise<void> {
  const { baseline } = options;
  const format = options.json ? 'json' : options.format;
  if (baseline && format !== 'markdown')
    throw new UserError('optionNeeds', '--baseline', '--format markdown');
  const outcome = await judge(dir, options, terminal);
  if (outcome.projects && baseline) throw new UserError('baselineOfOne');
  const nested = outcome.project.nestedProjects;
  terminal.exitCode = outcome.refused ? 1 : 0;
  if (format === 'json') return terminal.printJson(await checkJson(outcome));
  if (!outcome.projects && nested.length > 0) {
    terminal[format === 'text' ? 'print' : 'warn'](
      `Not checked, as each has its own footprint.json: ${nested.join(', ')}. Add --recursive to check them too.`,
    );
  }
  terminal.print(FORMATS[format](outcome, baseline));
}

async function checkJson(outcome: Outcome): Promise<object> {
  const { project, diagnostics, refused, projects, base, commit } = outcome;
  const report = {
    ...(await reportOf(project, diagnostics)),
    ...(base && { passed: !refused, base: { commit, surfaces: base.comparisons.map(changeJson) } }),
  };
  if (!projects) return report;
  const reports = projects.map(async (one) => ({
    folder: one.folder,
    passed: !one.refused,
    ...(await checkJson({ ...one, commit })),
  }));
  return { ...report, passed: !refused, projects: await Promise.all(reports) };
}

function changeJson(judged: Judged): object {
  const { id, was, before, surface, growth, unread, limit, isOver, items } = judged;
  return {
    ...{ id, was, before: before?.tokens ?? null, after: surface?.tokens ?? null, growth },
    ...{ unreadGrowth: unread, limit: limit ?? null, overLimit: isOver },
    items: items.map((item) => ({
      ...item,
      before: item.before?.tokens ?? null,
      after: item.after?.tokens ?? null,
    })),
  };
}

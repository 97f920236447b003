import { resolve } from 'node:path';
import { Option } from 'commander';
import type { Command } from 'commander';
import { isPinned } from '../../core/config/config';
import { UserError } from '../../core/base/errors/user-error';
import { reportOf } from '../../core/views/report';
import { readBaseline } from '../formats/baseline';
import type { Baseline } from '../formats/baseline';
import { checkGithub } from '../formats/github';
import { checkMarkdown } from '../formats/markdown';
import { outcomeOf } from '../formats/outcome';
import type { Outcome } from '../formats/outcome';
import { together } from '../formats/projects';
import { checkSarif } from '../formats/sarif';
import { checkText } from '../formats/text';
import { openProject } from '../open-project';
import { jsonOption, modelOption } from '../options';
import { projectsBelow } from '../projects-below';
import type { Terminal } from '../terminal';

const FORMATS = {
  text: checkText,
  github: checkGithub,
  sarif: checkSarif,
  markdown: checkMarkdown,
};

interface Options {
  model?: string;
  json?: boolean;
  format: keyof typeof FORMATS | 'json';
  baseline?: Baseline;
  recursive?: boolean;
}

export function register(command: Command, terminal: Terminal): void {
  command
    .description('refuse a surface that has left its budget, and any error')
    .argument('[dir]', 'a folder of the project', '.')
    .addOption(modelOption())
    .addOption(jsonOption())
    .addOption(
      new Option('--format <name>', 'how to print the result')
        .choices([...Object.keys(FORMATS), 'json'])
        .default('text')
        .conflicts('json'),
    )
    .option(
      '--baseline <file>',
      "with --format markdown: compare with this lock, such as the base branch's",
      (file) => readBaseline(resolve(terminal.cwd, file)),
    )
    .option('--recursive', 'check the projects nested in it too, with one verdict')
    .action((dir: string, options: Options) => check(dir, options, terminal));
}

async function check(dir: string, options: Options, terminal: Terminal): Promise<void> {
  const { baseline, model } = options;
  const format = options.json ? 'json' : options.format;
  if (baseline && format !== 'markdown')
    throw new UserError('optionNeeds', '--baseline', '--format markdown');
  const top = await openProject(dir, terminal);
  const nested = top.nestedProjects;
  const isRecursive = options.recursive && nested.length > 0;
  if (isRecursive && baseline) throw new UserError('baselineOfOne');
  if (!isRecursive && !isPinned(top.config)) throw new UserError('notPinned', nested);
  const projects = isRecursive ? await projectsBelow(top, terminal) : undefined;
  for (const { config } of projects?.map(({ project }) => project) ?? [top])
    if (model !== undefined && model !== config.model)
      throw new UserError('modelNotPinned', model, config.model);

  for (const project of projects?.map((one) => one.project) ?? [top])
    if (project.settings.lock?.watched?.size) await project.watch();
  const outcome = projects ? together(top, projects) : outcomeOf(top);
  terminal.exitCode = outcome.refused ? 1 : 0;
  if (format === 'json') return terminal.printJson(await checkJson(outcome));
  if (!isRecursive && nested.length > 0) {
    terminal[format === 'text' ? 'print' : 'warn'](
      `Not checked, as each has its own footprint.json: ${nested.join(', ')}. Add --recursive to check them too.`,
    );
  }
  terminal.print(FORMATS[format](outcome, baseline));
}

async function checkJson({ project, diagnostics, refused, projects }: Outcome): Promise<object> {
  const report = await reportOf(project, diagnostics);
  if (!projects) return report;
  const reports = projects.map(async (one) => ({
    folder: one.folder,
    passed: !one.refused,
    ...(await checkJson(one)),
  }));
  return { ...report, passed: !refused, projects: await Promise.all(reports) };
}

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
import { checkSarif } from '../formats/sarif';
import { checkText } from '../formats/text';
import { openProject } from '../open-project';
import { jsonOption, modelOption } from '../options';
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
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command('check')
    .description('refuse a floor that has left its budget, and any error')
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
    .action(async (dir: string, { model, json, format, baseline }: Options) => {
      if (baseline && format !== 'markdown')
        throw new UserError('optionNeeds', '--baseline', '--format markdown');
      const project = await openProject(dir, terminal);
      const { config } = project;
      if (!isPinned(config)) throw new UserError('notPinned', project.nestedProjects);
      if (model !== undefined && model !== config.model) {
        throw new UserError('modelNotPinned', model, config.model);
      }
      const outcome = outcomeOf(project);
      terminal.exitCode = outcome.refused ? 1 : 0;
      if (json || format === 'json')
        terminal.printJson(await reportOf(project, outcome.diagnostics));
      else terminal.print(FORMATS[format](outcome, baseline));
    });
}

import { Option } from 'commander';
import type { Command } from 'commander';
import { UserError } from '../../core/base/errors/user-error';
import { diagnose } from '../../core/rules/diagnose';
import { reportOf } from '../../core/views/report';
import { linkTarget, pageFile, writePage } from '../formats/html';
import { openProject, warnOfSubfolder } from '../open-project';
import { countFor, jsonOption, modelOption } from '../options';
import { diagnosticRows, reportText } from '../report-text';
import type { Terminal } from '../terminal';

interface Options {
  top: number;
  model?: string;
  json?: boolean;
  user?: boolean;
  html?: string | true;
  links?: string;
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command('report')
    .description('show the floor and its items, heaviest first')
    .argument('[path]', 'a folder or a file (default: the project around the current folder)')
    .option(
      '--top <n>',
      'list only the heaviest n items; totals still cover all',
      countFor('--top'),
      0,
    )
    .option('--user', 'add your own instructions, skills and memory, as a group apart')
    .addOption(modelOption())
    .addOption(jsonOption())
    .addOption(
      new Option('--html [file]', 'write the report as one page (default: to standard output)')
        .argParser(pageFile)
        .conflicts(['json', 'top']),
    )
    .option(
      '--links <to>',
      "with --html: link to an editor, such as vscode, or to the URL of the repository's files",
      linkTarget,
    )
    .action(async (path: string | undefined, options: Options) => {
      const { top, model, json, user, html, links } = options;
      if (links && !html) throw new UserError('optionNeeds', '--links', '--html');
      const as = path === undefined ? 'project' : 'excerpt';
      const project = await openProject(path ?? '.', terminal, { model, user, as });
      if (path === undefined) warnOfSubfolder(project, terminal);
      if (html)
        return writePage(project, terminal, { file: html === true ? undefined : html, links });
      const diagnostics = diagnose(project);
      const report = await reportOf(project, diagnostics, user);
      if (json)
        return terminal.printJson({ ...report, items: report.items.slice(0, top || undefined) });
      const problems = diagnosticRows(diagnostics);
      terminal.print(
        [reportText(report, top), ...(problems.length > 0 ? ['', ...problems] : [])].join('\n'),
      );
    });
}

import { Option } from 'commander';
import type { Command } from 'commander';
import { HOST_IDS } from '../../core/hosts/hosts';
import { UserError } from '../../core/base/errors/user-error';
import { CONFIG_FILE } from '../../core/config/config';
import { diagnose } from '../../core/rules/diagnose';
import { reportOf } from '../../core/views/report';
import { leadingSurface, surfaceNamed } from '../../core/views/surfaces/choose';
import { linkTarget, pageFile, writePage } from '../formats/html';
import { openProject } from '../open-project';
import type { DiskProject, OpenOptions } from '../open-project';
import { countFor, jsonOption, modelOption } from '../options';
import { diagnosticRows, firstDiagnosticRows } from '../report/budget-text';
import { reportText } from '../report/report-text';
import { joinBlocks } from '../table';
import type { Terminal } from '../terminal';

interface Options extends Pick<OpenOptions, 'host' | 'model' | 'user'> {
  top?: number;
  surface?: string;
  json?: boolean;
  html?: string | true;
  links?: string;
}

export function register(command: Command, terminal: Terminal): void {
  command
    .description('show what each server, agent, plugin and coding agent sends on every turn')
    .argument('[path]', 'a folder or a file (default: the project around the current folder)')
    .option('--surface <id>', 'list all of one floor, such as server:git')
    .addOption(
      new Option('--host <id>', 'show the project as this coding agent loads it').choices(HOST_IDS),
    )
    .option(
      '--top <n>',
      'list the n largest items, or all with 0; floors always count all',
      countFor('--top'),
    )
    .option(
      '--user',
      'add your own instructions, skills, servers and plugins, apart from the floor',
    )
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
      const { host, model, user, html, links } = options;
      if (links && !html) throw new UserError('optionNeeds', '--links', '--html');
      const as = path === undefined ? 'project' : 'excerpt';
      // The page holds a plan, which tries changes.
      const cache = html ? 'live' : 'frozen';
      const project = await openProject(path, terminal, { model, host, user, as, cache });
      await show(project, options, terminal);
      project.saveCache();
    });
}

async function show(project: DiskProject, options: Options, terminal: Terminal): Promise<void> {
  const { top, surface, host, json, user, html, links } = options;
  const only = surface === undefined ? undefined : surfaceNamed(project, surface);
  const ofHost = project.shown.surfaces.all().find((one) => host && one.host === host);
  const first = only ?? ofHost ?? leadingSurface(project);
  if (html) {
    const file = html === true ? undefined : html;
    return writePage(project, terminal, { file, links, first: first?.id });
  }
  const diagnostics = diagnose(project);
  if (json) {
    const report = await reportOf(project, diagnostics, { withUser: user, only });
    return terminal.printJson({ ...report, items: report.items.slice(0, top || undefined) });
  }
  const files = new Set([CONFIG_FILE, ...(only?.rows.map(({ item }) => item.entry.file) ?? [])]);
  const concerning = diagnostics.filter(({ file }) => !only || files.has(file));
  const problems = top === 0 || only ? diagnosticRows(concerning) : firstDiagnosticRows(concerning);
  const text = await reportText(project, { top, only, first });
  terminal.print(joinBlocks([[text], problems]));
}

import type { Command } from 'commander';
import { pinApart } from '../../core/fixes/pin';
import { whole } from '../../core/base/text/format';
import { writeChanges } from '../../node/apply-changes';
import { openProject, warnOfSubfolder } from '../open-project';
import { modelOption } from '../options';
import { table } from '../table';
import type { Terminal } from '../terminal';

export function register(program: Command, terminal: Terminal): void {
  program
    .command('pin')
    .description('write the measured budgets to footprint.json, and the baseline to footprint.lock')
    .argument(
      '[dir]',
      'the folder to make a project of (default: the project around the current folder)',
    )
    .addOption(modelOption())
    .action(async (dir: string | undefined, { model }: { model?: string }) => {
      const project = await openProject(dir ?? '.', terminal, {
        model,
        as: dir ? 'root' : 'project',
      });
      if (dir === undefined) warnOfSubfolder(project, terminal);
      const around = await openProject(dir ?? '.', terminal, { settingsOnly: true });
      const { budgets, changes } = await pinApart(project, around.config);
      const written = writeChanges(project.onDisk.root, changes);
      const rows = budgets.map(([name, tokens]) => {
        const before = project.config.budgets[name] ?? tokens;
        return [name, whole(tokens), before === tokens ? '' : `was ${whole(before)}`];
      });
      const next = written.length > 0 ? `Commit ${written.join(' and ')}.` : 'Nothing changed.';
      const { id, note } = project.shown.model;
      terminal.print(
        [`Pinned in ${id}`, ...table(rows, 'lrl'), ...(note ? [note] : []), next].join('\n'),
      );
    });
}

import type { Command } from 'commander';
import { isPinned } from '../../core/config/config';
import { UserError } from '../../core/errors/user-error';
import { gatesOf } from '../../core/ledger/ratchet';
import { diagnose } from '../../core/rules/diagnose';
import { plural } from '../../core/text/format';
import { reportOf } from '../../core/views/report';
import { openProject } from '../open-project';
import { jsonOption, modelOption } from '../options';
import { diagnosticRows, gateRows } from '../report-text';
import type { Terminal } from '../terminal';

interface Options {
  model?: string;
  json?: boolean;
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command('check')
    .description('refuse a floor that has left its budget, and any error')
    .argument('[dir]', 'a folder of the project', '.')
    .addOption(modelOption())
    .addOption(jsonOption())
    .action(async (dir: string, { model, json }: Options) => {
      const project = await openProject(dir, terminal);
      const { config, ledger } = project;
      if (!isPinned(config)) throw new UserError('notPinned', project.nestedProjects);
      if (model !== undefined && model !== config.model) {
        throw new UserError('modelNotPinned', model, config.model);
      }
      const diagnostics = diagnose(project);
      const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
      const refused = errors > 0 || ledger.tally.count === 0;
      terminal.exitCode = refused ? 1 : 0;
      if (json) return terminal.printJson(await reportOf(project, diagnostics));

      const verdict = !refused
        ? 'Passed.'
        : `Refused: ${errors > 0 ? plural(errors, 'error') : 'no items'}.`;
      const gates = gateRows(gatesOf(ledger.tally, config), config.model);
      terminal.print([...diagnosticRows(diagnostics), ...gates, verdict].join('\n'));
    });
}

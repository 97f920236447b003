import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../core/base/errors/user-error';
import { loadPricer } from '../../core/pricing/load-pricer';
import { withLf } from '../../core/base/text/source';
import { figure } from '../../core/ledger/figures';
import { DiskFiles } from '../../node/disk-files';
import { openProject } from '../open-project';
import { jsonOption, modelOption } from '../options';
import { table } from '../table';
import type { Terminal } from '../terminal';

export function register(program: Command, terminal: Terminal): void {
  program
    .command('count')
    .description('count whole files as plain text')
    .argument('<file...>')
    .addOption(modelOption())
    .addOption(jsonOption())
    .action(async (names: string[], options: { model?: string; json?: boolean }) => {
      const model =
        options.model ?? (await openProject('.', terminal, { settingsOnly: true })).config.model;
      const pricer = await loadPricer(model);
      const files = names.map((file) => {
        const path = resolve(terminal.cwd, file);
        const text = new DiskFiles(dirname(path)).read(path);
        if (text === undefined) throw new UserError('fileMissing', file);
        if (text.includes('\0')) throw new UserError('fileNotText', file);
        const { tokens, approximate } = pricer.text(withLf(text));
        return { file, tokens, approximate };
      });
      if (pricer.model.note) terminal.warn(pricer.model.note);
      if (options.json) return terminal.printJson({ model, files });
      const rows = files.map(({ file, tokens, approximate }) => [
        figure(tokens, approximate),
        file,
      ]);
      terminal.print(table(rows, 'rl').join('\n'));
    });
}

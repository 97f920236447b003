import type { Command } from 'commander';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { UserError } from '../../core/errors/user-error';
import { canBeManual, coldTools, deferFix, loadFix } from '../../core/fixes/defer';
import { isTool } from '../../core/ledger/item';
import type { Item } from '../../core/ledger/item';
import type { Project } from '../../core/project/project';
import { itemNamed } from '../../core/project/queries';
import { applyEdits } from '../../core/text/edits';
import type { FileChange } from '../../core/text/edits';
import { plainLine } from '../../core/text/escape';
import { floorFigure } from '../../core/views/figures';
import { writeChanges } from '../../node/apply-changes';
import { openProject } from '../open-project';
import type { Terminal } from '../terminal';

interface Options {
  dryRun?: boolean;
  undo?: boolean;
  cold?: boolean;
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command('defer')
    .description('defer tools, or make skills manual-only')
    .argument('[name...]', 'an id (file#name), or a bare name where it is unique')
    .option('--cold', 'take every cold tool')
    .option('--undo', 'load the tools always again')
    .option('--dry-run', 'show the edit, and write nothing')
    .action(async (names: string[], { dryRun, undo, cold }: Options, command: Command) => {
      if (names.length === 0 && !cold) command.error('error: name a tool, or use --cold');
      const project = await openProject('.', terminal);
      const fits = (item: Item): boolean => isTool(item) || canBeManual(item);
      const named = names.map((name) => itemNamed(project, name, fits));
      const items = [...new Set([...named, ...(cold ? coldTools(project) : [])])];
      const wanted = items.filter(
        ({ load }) => (load === 'always') !== Boolean(undo) || load === 'optional',
      );
      for (const { id, load } of items.filter((item) => !wanted.includes(item))) {
        terminal.print(plainLine(`${id} is ${load === 'always' ? 'resident' : load} already.`));
      }
      if (items.length === 0) throw new UserError('noColdTools');
      if (wanted.length === 0) return;

      const list = wanted.map(({ entry }) => entry.name).join(', ');
      const fix = undo
        ? await loadFix(project, wanted, `Load ${list} always`)
        : await deferFix(project, wanted, `Defer ${list}`);
      terminal.print(plainLine(fix.title));
      if (dryRun) return terminal.print(`${diffOf(project, fix.changes)}Nothing was written.`);

      const before = floorFigure(project.ledger.tally);
      const written = writeChanges(project.onDisk.root, fix.changes);
      project.diskChanged(written);
      await project.settled();
      terminal.print(
        `Changed ${written.join(', ')}. Floor: ${before} → ${floorFigure(project.ledger.tally)}.`,
      );
    });
}

function diffOf(project: Project, changes: FileChange[]): string {
  const patches = changes.map(({ file, edits }) => {
    const { text } = project.source(file);
    const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
    return createTwoFilesPatch(
      file,
      file,
      text,
      applyEdits(text, edits),
      undefined,
      undefined,
      options,
    );
  });
  return patches.join('').replaceAll('\t', '  ');
}

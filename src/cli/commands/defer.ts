import type { Command } from 'commander';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { isListed } from '../../core/base/entries';
import { UserError } from '../../core/base/errors/user-error';
import { canBeManual, coldTools, deferFix, loadFix, nothingCold } from '../../core/fixes/defer';
import { serverSwitchFixes } from '../../core/fixes/server-switches';
import { HOSTS } from '../../core/hosts/hosts';
import { isTool } from '../../core/ledger/item';
import type { Item } from '../../core/ledger/item';
import type { Project } from '../../core/project/project';
import { itemNamed } from '../../core/project/queries';
import type { Fix } from '../../core/base/problem';
import { applyEdits } from '../../core/base/text/edits';
import type { FileChange } from '../../core/base/text/edits';
import { plainLine } from '../../core/base/text/escape';
import { floorFigure } from '../../core/ledger/figures';
import { writeChanges } from '../../node/apply-changes';
import { openProject, warnOfSubfolder } from '../open-project';
import type { Terminal } from '../terminal';

interface Options {
  dryRun?: boolean;
  undo?: boolean;
  cold?: boolean;
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command('defer')
    .description('defer tools or a configured server, or make skills manual-only')
    .argument('[name...]', 'an id (file#name), or a bare name where it is unique')
    .option('--cold', 'take every cold tool')
    .option('--undo', 'load the tools always again')
    .option('--dry-run', 'show the edit, and write nothing')
    .action(async (names: string[], { dryRun, undo, cold }: Options) => {
      if (names.length === 0 && !cold) throw new UserError('nothingToDefer');
      const project = await openProject('.', terminal);
      warnOfSubfolder(project, terminal);
      const fits = (item: Item): boolean => isTool(item) || canBeManual(item);
      const named = names.map((name) => itemNamed(project, name, fits));
      const items = [...new Set([...named, ...(cold ? coldTools(project) : [])])];
      const wanted = items.filter(
        ({ load, entry }) =>
          (load === 'always') !== Boolean(undo) || load === 'optional' || entry.kind === 'server',
      );
      for (const { id, load } of items.filter((item) => !wanted.includes(item))) {
        terminal.print(plainLine(`${id} is ${load === 'always' ? 'resident' : load} already.`));
      }
      if (items.length === 0) throw nothingCold(project);
      if (wanted.length === 0) return;

      const fix = await fixFor(project, wanted, undo);
      const title = plainLine(fix.title);
      if (dryRun)
        return terminal.print(
          `${title}\n${diffOf(project, fix.changes, wanted.some(isServed) ? 0 : 2)}Nothing was written.`,
        );

      const before = floorFigure(project.ledger.tally);
      const written = writeChanges(project.onDisk.root, fix.changes);
      project.diskChanged(written);
      await project.settled();
      const after = floorFigure(project.ledger.tally);
      const move = wanted.some(isServed) ? '' : ` Floor: ${before} → ${after}.`;
      terminal.print(`${title}\nChanged ${written.join(', ')}.${move}`);
    });
}

const isServed = ({ account }: Item): boolean => account === 'servers';

const namesOf = (items: Item[]): string => items.map(({ entry }) => entry.name).join(', ');

function titleOf(items: Item[]): string {
  const [tools, skills] = [items.filter(isTool), items.filter((item) => !isTool(item))];
  const manual = `${namesOf(skills)} manual-only`;
  if (tools.length === 0) return `Make ${manual}`;
  return `Defer ${namesOf(tools)}${skills.length > 0 ? `, and make ${manual}` : ''}`;
}

async function fixFor(project: Project, items: Item[], undo = false): Promise<Fix> {
  const served = items.find(isServed);
  if (undo) {
    const other = served ?? items.find(({ entry }) => isListed(entry));
    if (other) throw new UserError('undoByHand', other.id, other === served);
    return loadFix(project, items, `Load ${namesOf(items)} always`);
  }
  if (!served) return deferFix(project, items, titleOf(items));
  if (isTool(served)) throw new UserError('toolOfServer', served.id, served.entry.server ?? '');
  if (items.length > 1) throw new UserError('serverNotAlone', served.entry.name);
  const [fix] = await serverSwitchFixes(served, project);
  if (!fix)
    throw new UserError('serverNotDeferrable', served.entry.name, HOSTS[project.config.host].title);
  return fix;
}

/** `context` is in lines. An MCP config gets none, since they may hold a secret. */
function diffOf(project: Project, changes: FileChange[], context: number): string {
  const patches = changes.map(({ file, edits }) => {
    const { text } = project.source(file);
    const options = { context, headerOptions: FILE_HEADERS_ONLY };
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

import type { Command } from 'commander';
import { isListed } from '../../core/base/entries';
import { UserError } from '../../core/base/errors/user-error';
import { catalogFix, fitsCatalog, forBulkMove, isInCatalog } from '../../core/fixes/catalog';
import { isCold } from '../../core/ledger/savings';
import { canBeManual, coldTools, deferFix, loadFix, nothingCold } from '../../core/fixes/defer';
import { serverSwitchFixes } from '../../core/fixes/server-switches';
import { HOSTS } from '../../core/hosts/hosts';
import { isTool } from '../../core/ledger/item';
import type { Item } from '../../core/ledger/item';
import type { Project } from '../../core/project/project';
import { itemNamed } from '../../core/project/queries';
import type { Fix } from '../../core/base/problem';
import { plainLine } from '../../core/base/text/escape';
import { surfaceFigure } from '../../core/ledger/figures';
import { formatted } from '../../node/formatters/formatted';
import { applyFix } from '../../node/writer/apply-fix';
import { diffOf } from '../diff';
import { openProject } from '../open-project';
import type { Terminal } from '../terminal';

interface Options {
  dryRun?: boolean;
  undo?: boolean;
  cold?: boolean;
  catalog?: boolean;
}

export function register(command: Command, terminal: Terminal): void {
  command
    .description('load tools or a configured server only on demand, or make skills manual-only')
    .argument('[name...]', 'an id (file#name), or a bare name where it is unique')
    .option('--cold', 'take every large tool that is rarely used')
    .option('--catalog', "put an MCP server's tools behind a search tool that loads them on demand")
    .option('--undo', 'send the tools on every turn again')
    .option('--dry-run', 'show the edit, and write nothing')
    .action(async (names: string[], options: Options) => {
      const { dryRun, undo, cold, catalog } = options;
      if (names.length === 0 && !cold) throw new UserError('nothingToDefer');
      const project = await openProject(undefined, terminal);
      const fits = (item: Item): boolean => isTool(item) || canBeManual(item);
      const named = names.map((name) => itemNamed(project, name, fits));
      const items = [...new Set([...named, ...(cold ? coldOnes(project, options, terminal) : [])])];
      const isDone = (item: Item): boolean => {
        const moved = isInCatalog(item, project.ledger);
        if (item.load === 'optional' || item.entry.kind === 'server') return false;
        return undo ? item.load === 'always' && !moved : catalog ? moved : item.load !== 'always';
      };
      for (const { id, load } of items.filter(isDone)) {
        const state = undo ? 'sent on every turn' : catalog ? 'behind the search tool' : load;
        terminal.print(plainLine(`${id} is ${state} already.`));
      }
      if (items.length === 0) throw nothingCold(project);
      const wanted = items.filter((item) => !isDone(item));
      if (wanted.length === 0) return;

      const fix = await formatted(await fixFor(project, wanted, options), project.onDisk);
      const { title, warning, notes = [], deletes = [] } = fix;
      const deleting = deletes.map((file) => `Nothing imports ${file} any more, so it goes.`);
      const text = [title, warning ?? [], notes, deleting].flat().map(plainLine).join('\n');
      if (dryRun) return terminal.print(`${text}\n${diffOf(project, fix)}Nothing was written.`);

      const before = project.ledger.surfaces.all();
      const written = applyFix(project.onDisk, fix, terminal.env);
      project.diskChanged(written);
      await project.settled();
      const moves = before.flatMap((was) => {
        const is = project.ledger.surfaces.withId(was.id);
        if (!is || is.tokens === was.tokens) return [];
        return plainLine(`Floor of ${is.title}: ${surfaceFigure(was)} → ${surfaceFigure(is)}.`);
      });
      const floors = moves.length > 0 ? moves : ['No floor changes.'];
      terminal.print([text, ...floors, `Changed ${written.join(', ')}.`].join('\n'));
    });
}

const isServed = ({ account }: Item): boolean => account === 'servers';

const namesOf = (items: Item[]): string => items.map(({ entry }) => entry.name).join(', ');

function coldOnes(project: Project, { catalog }: Options, terminal: Terminal): Item[] {
  if (!catalog) return coldTools(project);
  const cold = project.ledger.items().filter((item) => isCold(item, project));
  const movable = forBulkMove(cold, project);
  const left = cold.filter((tool) => fitsCatalog(tool, project.ledger) && !movable.includes(tool));
  const why = `Not marked as read-only, or named by a rule, hook or tool list, so left listed: ${namesOf(left)}.`;
  if (left.length > 0 && movable.length === 0)
    throw new UserError('cannotEdit', 'The server', `${why} Name a tool to move it.`);
  if (left.length > 0) terminal.print(plainLine(why));
  return movable;
}

function titleOf(items: Item[]): string {
  const [tools, skills] = [items.filter(isTool), items.filter((item) => !isTool(item))];
  const manual = `${namesOf(skills)} manual-only`;
  if (tools.length === 0) return `Make ${manual}`;
  return `Defer ${namesOf(tools)}${skills.length > 0 ? `, and make ${manual}` : ''}`;
}

async function fixFor(project: Project, items: Item[], { undo, catalog }: Options): Promise<Fix> {
  const served = items.find(isServed);
  if (undo) {
    const other = served ?? items.find(({ entry }) => isListed(entry));
    if (other) throw new UserError('undoByHand', other.id, other === served);
    return loadFix(project, items, { title: `Load ${namesOf(items)} always`, canDelete: true });
  }
  if (catalog) return catalogFix(project, items, `Defer ${namesOf(items)} behind a search tool`);
  if (!served)
    return withCatalogHint(await deferFix(project, items, titleOf(items)), items, project);
  if (isTool(served)) throw new UserError('toolOfServer', served.id, served.entry.server ?? '');
  if (items.length > 1) throw new UserError('serverNotAlone', served.entry.name);
  const [fix] = await serverSwitchFixes(served, project);
  if (!fix)
    throw new UserError('serverNotDeferrable', served.entry.name, HOSTS[project.config.host].title);
  return fix;
}

function withCatalogHint(fix: Fix, items: Item[], { ledger }: Project): Fix {
  const hint =
    'The server lists the same tools as before. --catalog shortens its list for every client.';
  const isOfUse = items.some((item) => fitsCatalog(item, ledger));
  return isOfUse ? { ...fix, notes: [...(fix.notes ?? []), hint] } : fix;
}

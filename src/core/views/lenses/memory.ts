import type { MemoryEntry } from '../../base/entries';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { plural, whole } from '../../base/text/format';
import { costFigure, figure, itemFigure } from '../../ledger/figures';
import { isMemory, STATUS_TEXT, storeOf } from '../memory';
import { lensAtTop, shareOf } from './lens';
import type { Lens, LensProvider } from './lens';

const STAND_INS = { fact: 'Index line', runbook: 'Listed', artifact: 'Summary' };

export const memoryLenses: LensProvider = (file, items, project) =>
  items.filter(isMemory).flatMap((item) => {
    const { kind, summary, status } = item.entry;
    if (kind === 'memory-index') return index(file, item, project);
    const listed = summary !== undefined && (status === undefined || status === 'indexed');
    return lensAtTop(
      listed && `${STAND_INS[kind]}: ${costFigure(project.shown.pricer.text(summary))} tokens`,
      `In full: ${itemFigure(item)} tokens`,
      status && STATUS_TEXT[status],
    );
  });

function index(file: string, item: Item<MemoryEntry>, project: ProjectView): Lens[] {
  const { shown, readings } = project;
  const reading = readings.files.get(item.placed.owner);
  const members = (reading?.placed ?? []).map(
    (placed) => shown.standingFor(placed) ?? shown.price(placed),
  );
  const { account, indexInFoundryTokens } = storeOf(item.entry.store, members.filter(isMemory));
  const lenses = [
    lensAtTop(
      `Index: ${itemFigure(item)} tokens ${item.load === 'always' ? 'every turn' : 'on demand'}`,
      account.budget > 0 &&
        `${whole(indexInFoundryTokens)} of ${whole(account.budget)} in characters ÷ 4`,
      item.load === 'always' && shareOf(item, project),
    ),
  ];
  if (account.eager > 0) {
    const eager = `${plural(account.factCount, 'fact')}; all loaded: ${figure(account.eager, item.body.approximate)} tokens`;
    lenses.push(lensAtTop(eager, `saves ${whole(account.saving)} (${account.savingPercent}%)`));
  }
  const stale = reading?.problems.some(
    (problem) => problem.file === file && /^INDEX_(STALE|BUDGET)/.test(problem.code),
  );
  return stale ? [...lenses, { ...lensAtTop('Rebuild index'), command: 'rebuildIndex' }] : lenses;
}

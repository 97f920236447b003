import type { MemoryEntry } from '../../base/entries';
import { FILE_START } from '../../base/text/source';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { costFigure, figure, itemFigure, percent } from '../../ledger/figures';
import { isMemory, STATUS_TEXT, storeOf } from '../memory';
import { commandLens, counting, lensAtTop, shareOf } from './lens';
import type { Lens, LensProvider } from './lens';
import { present } from '../lists';

const STAND_INS = {
  fact: 'its line in the index',
  runbook: 'its line in the list of runbooks',
  artifact: 'its summary',
};

export const memoryLenses: LensProvider = (file, items, project) =>
  items.filter(isMemory).flatMap((item) => {
    const { kind, summary, status } = item.entry;
    if (kind === 'memory-index') return index(file, item, project);
    const listed = summary !== undefined && (status === undefined || status === 'indexed');
    return lensAtTop(
      `${itemFigure(item)} tokens, read on demand`,
      listed && `${STAND_INS[kind]} takes ${costFigure(project.shown.pricer.text(summary))}`,
      status && STATUS_TEXT[status],
    );
  });

function index(file: string, item: Item<MemoryEntry>, project: ProjectView): Lens[] {
  const { shown, readings } = project;
  const reading = readings.files.get(item.placed.owner);
  const members = (reading?.placed ?? [])
    .map((placed) => shown.standingFor(placed) ?? shown.price(placed))
    .filter(isMemory);
  const { account, indexInFoundryTokens: size } = storeOf(item.entry.store, members);
  const isSent = item.load === 'always';
  const saving = figure(account.saving, item.body.approximate);
  const stale = reading?.problems.some(
    (problem) => problem.file === file && /^INDEX_(STALE|BUDGET)/.test(problem.code),
  );
  const total = lensAtTop(
    `${itemFigure(item)} tokens${isSent ? ' on every turn' : ', read on demand'}`,
    account.budget > 0 && `${percent(size, account.budget)} of its size limit`,
    isSent && shareOf(item, project),
  );
  return present<Lens>(
    counting(item, undefined, total),
    account.saving > 0 && lensAtTop(`Saves ${saving} tokens: the rest is read on demand`),
    stale && commandLens(FILE_START, 'rebuildIndex'),
  );
}

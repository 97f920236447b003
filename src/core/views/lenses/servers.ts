import { isKind } from '../../ledger/item';
import { serverSummary } from '../servers';
import { commandLens, lensAt } from './lens';
import type { Lens, LensProvider } from './lens';

export const serverLenses: LensProvider = (_file, items, project) =>
  items.filter(isKind('server')).flatMap((server): Lens[] => {
    const { range } = server.entry;
    return [
      lensAt(range, ...serverSummary(server, project)),
      { ...commandLens(range, 'measureServer'), ids: [server.id] },
    ];
  });

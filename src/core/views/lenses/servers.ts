import { isKind } from '../../ledger/item';
import { serverSummary } from '../servers';
import { lensAt } from './lens';
import type { Lens, LensProvider } from './lens';

export const serverLenses: LensProvider = (_file, items, project) =>
  items.filter(isKind('server')).flatMap((server): Lens[] => {
    const { range, state } = server.entry;
    const measure = lensAt(range, state === 'unmeasured' ? 'Measure' : 'Measure again');
    return [
      lensAt(range, ...serverSummary(server, project)),
      { ...measure, command: 'measureServer', ids: [server.id] },
    ];
  });

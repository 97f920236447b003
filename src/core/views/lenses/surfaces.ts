import { itemFigure, rowsFigure, surfaceFigure } from '../../ledger/figures';
import { isKind } from '../../ledger/item';
import { standingOf, standingsOf } from '../surfaces/budgets';
import { placementOf } from '../surfaces/choose';
import { isEmbedded, nounOf } from '../surfaces/contents';
import { WAITING_BRIEFLY } from '../wording';
import { commandLens, counting, lensAt, shareOf } from './lens';
import type { Lens, LensProvider } from './lens';

/** The floor of each server, agent, plugin and declared surface, where it is created. */
export const surfaceLenses: LensProvider = (file, _items, project) => {
  const created = project.shown.surfaces.createdIn(file);
  const standings = created.length > 0 ? standingsOf(project) : [];
  return created.flatMap((surface): Lens[] => {
    if (!surface.site) return [];
    const standing = standingOf(surface, standings);
    const lens = lensAt(
      surface.site.range,
      `Floor ${surfaceFigure(surface)} tokens on every turn${surface.kind === 'plugin' ? ', once enabled' : ''}`,
      project.backlog !== undefined && 'still counting…',
      surface.waiting ? WAITING_BRIEFLY : standing?.text,
      surface.title,
    );
    const own: Lens = { ...lens, command: 'showReport', surface: surface.id };
    if (surface.kind !== 'agent' || (surface.gaps.length === 0 && !surface.captured)) return [own];
    return [own, { ...own, ...commandLens(own.range, 'measureAgent') }];
  });
};

/** An agent's system prompt, handoffs and output schema, and a server's instructions. */
export const promptLenses: LensProvider = (_file, items, project, surface) =>
  items
    .filter((item) => isKind('prompt')(item) || isEmbedded(item))
    .flatMap((item): Lens[] => {
      const placement = placementOf(item, project, surface);
      const size = placement ? rowsFigure([placement.row]) : itemFigure(item);
      const { entry, account } = item;
      const isHook = entry.kind === 'instructions' && entry.startHook;
      const noun =
        entry.kind === 'prompt' ? nounOf({ item }) : isHook ? 'hook output' : 'instructions';
      const parts = [`${size} tokens of ${noun}`, shareOf(item, project, surface)];
      const lens = counting(item, placement?.pricer, lensAt(entry.range, ...parts));
      const canMeasure = isHook && account !== 'personal';
      return canMeasure ? [lens, commandLens(entry.range, 'measureHooks')] : [lens];
    });

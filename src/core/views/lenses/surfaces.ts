import { itemFigure, rowsFigure, surfaceFigure } from '../../ledger/figures';
import { isKind } from '../../ledger/item';
import { standingOf, standingsOf } from '../surfaces/budgets';
import { placementOf } from '../surfaces/choose';
import { holdingsText, isEmbedded, nounOf } from '../surfaces/contents';
import { counting, lensAt, shareOf, titleOf } from './lens';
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
      `${titleOf(surface)}: floor ${surfaceFigure(surface)} tokens${surface.kind === 'plugin' ? ' once enabled' : ''}`,
      surface.waiting && 'waiting',
      standing?.text,
      project.backlog === undefined ? holdingsText(surface.rows) : 'counting…',
    );
    const own: Lens = { ...lens, command: 'showReport', surface: surface.id };
    if (surface.kind !== 'agent' || (surface.gaps.length === 0 && !surface.captured)) return [own];
    const title = surface.captured ? 'Measure again' : 'Measure';
    return [own, { ...own, title, command: 'measureAgent' }];
  });
};

/** An agent's system prompt, handoffs and output schema, and a server's instructions. */
export const promptLenses: LensProvider = (_file, items, project, surface) =>
  items
    .filter((item) => isKind('prompt')(item) || isEmbedded(item))
    .flatMap((item): Lens[] => {
      const placement = placementOf(item, project, surface);
      const size = placement ? rowsFigure([placement.row]) : itemFigure(item);
      const noun = item.entry.kind === 'prompt' ? nounOf({ item }) : 'instructions';
      const { entry, account } = item;
      const parts = [`${size} tokens of ${noun}`, shareOf(item, project, surface)];
      const lens = counting(item, placement?.pricer, lensAt(entry.range, ...parts));
      if (entry.kind !== 'instructions' || !entry.startHook || account === 'personal')
        return [lens];
      const measure = lensAt(entry.range, entry.captured ? 'Measure again' : 'Measure');
      return [lens, { ...measure, command: 'measureHooks' }];
    });

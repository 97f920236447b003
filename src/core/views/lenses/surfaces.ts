import { groupBy } from '../../base/maps';
import { plural } from '../../base/text/format';
import { itemFigure, rowsFigure, surfaceFigure } from '../../ledger/figures';
import { isKind } from '../../ledger/item';
import { tokensOf } from '../../ledger/parts';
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
export const promptLenses: LensProvider = (_file, items, project, surface) => {
  const prompts = items.filter((item) => isKind('prompt')(item) || isEmbedded(item));
  // An agent's handoffs are written in one list, and get one lens.
  const alike = groupBy(prompts, (item) =>
    nounOf({ item }) === 'handoff' ? item.entry.range.start.line : item,
  );
  return [...alike.values()].flatMap((group): Lens[] => {
    const [item] = group;
    const placements = group.flatMap((one) => placementOf(one, project, surface) ?? []);
    const rows = placements.map(({ row }) => row);
    const { entry, account } = item;
    const isHook = entry.kind === 'instructions' && entry.startHook;
    const noun =
      entry.kind === 'prompt' ? nounOf({ item }) : isHook ? 'hook output' : 'instructions';
    const size = rows.length > 0 ? rowsFigure(rows) : itemFigure(item);
    const lens = lensAt(
      entry.range,
      `${size} tokens ${rows.length > 1 ? `in ${plural(rows.length, noun)}` : `of ${noun}`}`,
      shareOf(item, project, surface, tokensOf(rows)),
    );
    if (group.length === 1) counting(item, placements[0]?.pricer, lens);
    return isHook && account !== 'personal'
      ? [lens, commandLens(entry.range, 'measureHooks')]
      : [lens];
  });
};

import type { ToolEntry } from '../../base/entries';
import { canLoad, savingOf } from '../../fixes/defer';
import { billOf, frequencyOf } from '../../ledger/frequency';
import { isTool } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import { canDefer, isCold } from '../../ledger/savings';
import type { ProjectView } from '../../project/view';
import { plural, whole } from '../../base/text/format';
import { frequencyText, itemFigure, sumFigure } from '../../ledger/figures';
import { lensAt, lensAtTop, shareOf } from './lens';
import type { Lens, LensProvider } from './lens';

export const toolLenses: LensProvider = (_file, items, project) => {
  const tools = items.filter(isTool);
  if (tools.length === 0) return [];
  return [
    ...totals(tools, project),
    ...tools.flatMap((tool) => [cost(tool, project), ...action(tool, project)]),
  ];
};

function totals(tools: Item<ToolEntry>[], project: ProjectView): Lens[] {
  const counted = tools.filter((tool) => project.shown.counts(tool));
  const [first] = [...counted, ...tools];
  const sent = counted.reduce((sum, tool) => sum + tool.floorTokens, 0);
  const deferred = tools.filter(({ load }) => load === 'deferred').length;
  const total = lensAtTop(
    plural(tools.length, 'tool'),
    `${sumFigure(tools, (tool) => tool.tokens)} tokens`,
    deferred > 0 &&
      `${whole(deferred)} deferred, ${sumFigure(tools, (tool) => tool.resident.tokens)} sent every turn`,
    first && shareOf(first, project, sent),
  );
  const anyCold = counted.some((tool) => canDefer(tool) && isCold(tool, project));
  return anyCold
    ? [total, { ...lensAtTop('Defer all cold tools'), command: 'deferCold' }]
    : [total];
}

function cost(tool: Item<ToolEntry>, project: ProjectView): Lens {
  const frequency = frequencyOf(tool, project);
  return lensAt(
    tool.entry.range,
    `${itemFigure(tool)} tokens`,
    `bill ${whole(billOf(tool, frequency))} (${frequencyText(frequency)})`,
    tool.load === 'always'
      ? shareOf(tool, project)
      : `${tool.load === 'deferred' ? 'deferred' : 'not loaded'}, ${whole(tool.resident.tokens)} sent every turn`,
  );
}

function action(tool: Item<ToolEntry>, project: ProjectView): Lens[] {
  const [{ range }, ids] = [tool.entry, [tool.id]];
  if (canDefer(tool)) {
    const { net } = savingOf([tool], project, project.shown);
    const effect = net < 0 ? `costs ${whole(-net)} more` : `saves ${whole(net)}`;
    const stands =
      project.shown.counts(tool) || !project.readings.files.get(tool.placed.owner)?.counted;
    return stands ? [{ ...lensAt(range, `Defer (${effect})`), command: 'defer', ids }] : [];
  }
  return canLoad(tool) ? [{ ...lensAt(range, 'Load always'), command: 'load', ids }] : [];
}

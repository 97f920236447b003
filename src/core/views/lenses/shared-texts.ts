import { plural, whole } from '../../base/text/format';
import { figure, surfaceFigure } from '../../ledger/figures';
import { isTool } from '../../ledger/item';
import { costOfRepeats, repeatedTexts, spellingsOf } from '../../ledger/repeated-texts';
import type { RepeatedText } from '../../ledger/repeated-texts';
import { pricerOf } from '../surfaces/choose';
import { textsIn, tokensOf } from '../written-texts';
import { lensAt } from './lens';
import type { LensProvider } from './lens';

/** In characters. A shorter text gets no lens for being repeated. */
const LONG_TEXT = 160;

/** Text that is written once and sent with several tools, so that one cut saves it many times. */
export const sharedTextLenses: LensProvider = (file, items, project, surface) => {
  // A list spells every tool out, so there is nothing to look for in one.
  const inSource = items.filter(isTool).filter(({ entry }) => entry.origin === 'source');
  const shared = textsIn(project, file, inSource).filter(({ uses }) => uses.length > 1);
  const lenses = shared.flatMap(({ range, uses }) => {
    const tools = new Set(uses.map(({ tool }) => tool));
    if (tools.size < 2) return [];
    const pricer = pricerOf(surface, project);
    const total = uses.reduce((sum, use) => sum + tokensOf(use, pricer), 0);
    const gaps = [...tools].flatMap(({ entry }) => entry.gaps ?? []);
    if (total === 0) return [];
    return lensAt(
      range,
      `Shared by ${plural(tools.size, 'tool')}: ${figure(total, pricer.model.estimated, gaps)} tokens in all`,
      `about ${whole(total / tools.size)} each`,
    );
  });
  const isList = items.length > 0 && inSource.length === 0;
  if (!surface || isList) return lenses;
  // A constant that each tool passes to a parameter of its own has no site that they share.
  const hasLens = ({ tool, paths }: RepeatedText['uses'][number]): boolean =>
    shared.some(({ uses }) =>
      uses.some((use) => use.tool.entry === tool && use.path[2] === paths[0]?.[2]),
    );
  const others = repeatedTexts(surface, LONG_TEXT).flatMap((repeat) => {
    if (repeat.uses.some(hasLens)) return [];
    const [range, another] = spellingsOf(repeat.text, project.source(file));
    if (!range || another) return [];
    const total = surfaceFigure(surface, costOfRepeats(repeat, pricerOf(surface, project)));
    return lensAt(
      range,
      `Repeated in ${plural(repeat.uses.length, 'tool')}: ${total} tokens in all`,
    );
  });
  return [...lenses, ...others];
};

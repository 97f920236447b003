import { canBeManual, caveatsOf, savingOf } from '../../fixes/defer';
import { deferralGain } from '../../ledger/deferral';
import type { Gain } from '../../ledger/deferral';
import { frequencyOf } from '../../ledger/frequency';
import { isKind } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import { isCold } from '../../ledger/savings';
import { sectionsOf } from '../../readers/markdown/sections';
import { plainLine } from '../../base/text/escape';
import { whole } from '../../base/text/format';
import { figure, percent } from '../../ledger/figures';
import { isEmbedded } from '../surfaces/contents';
import { linkTo } from './rows';
import type { Page } from './rows';
import type { Saving } from './types';

const MOST = { savings: 8, files: 3, sectionsOfFile: 2, names: 3 };
/** Calls per turn from which an item would be loaded in most conversations anyway. */
const IN_REGULAR_USE = 0.1;

type Change = Omit<Saving, 'figure' | 'share'>;

/** The changes that lower the floor most, each priced as if it were the only one. */
export function savingsOf(page: Page): Saving[] {
  const { model, tokens } = page.surface;
  return largest([...coldTogether(page), ...singles(page), ...sections(page)]).map((change) => ({
    ...change,
    figure: figure(change.net, model.estimated),
    share: percent(change.net, tokens),
  }));
}

function gainOn({ project, surface }: Page, item: Item): Gain | undefined {
  const gain = deferralGain(item, project.shown);
  return gain?.surface === surface ? gain : undefined;
}

function largest(changes: Change[]): Change[] {
  return changes
    .filter(({ net }) => net > 0)
    .sort((a, b) => b.net - a.net)
    .slice(0, MOST.savings);
}

function deferral(
  items: Item[],
  { project }: Page,
  ...notes: string[]
): Pick<Change, 'net' | 'note'> {
  const { net, search } = savingOf(items, project, project.shown);
  const afterSearch = search > 0 ? [`after the search tool's ${whole(search)}`] : [];
  return { net, note: [...notes, ...afterSearch, ...caveatsOf(items)].join(' · ') };
}

function coldTogether(page: Page): Change[] {
  const cold = [...page.rows].filter(
    ([item]) => gainOn(page, item)?.catalog === false && isCold(item, page.project),
  );
  if (cold.length < 2) return [];
  const names = cold.slice(0, MOST.names).map(([, { name }]) => name);
  const listed = names.join(', ') + (cold.length > names.length ? ', …' : '');
  const items = cold.map(([item]) => item);
  const title = `Defer all cold tools: ${whole(cold.length)}`;
  return [{ id: 'cold', title, link: cold[0]?.[1].link, ...deferral(items, page, listed) }];
}

function singles(page: Page): Change[] {
  let best: Change[] = [];
  for (const [item, { id, name, link, tokens, frequency = '' }] of page.rows) {
    // Rows come heaviest first, and none saves more than it sends.
    if (tokens <= (best[MOST.savings - 1]?.net ?? 0)) break;
    const [manual, gain] = [canBeManual(item), gainOn(page, item)];
    const { value, source } = frequencyOf(item, page.project);
    const isKnown = source !== 'assumed';
    if ((isKnown && value >= IN_REGULAR_USE) || !(manual || gain)) continue;
    const notes = [
      isKnown ? frequency : 'use unknown',
      ...(manual ? ['the model no longer picks it by itself'] : []),
    ];
    const title = manual ? `Make ${name} manual-only` : `Defer ${name}`;
    const search = gain?.search ? [`after ${whole(gain.search)} for searching`] : [];
    const net = gain?.tokens ?? tokens;
    best = largest([...best, { id, title, link, net, note: [...notes, ...search].join(' · ') }]);
  }
  return best;
}

function sections({ project, rows, hrefOf }: Page): Change[] {
  const files = [...rows.keys()]
    .filter(isKind('instructions'))
    .filter((item) => !isEmbedded(item))
    .slice(0, MOST.files);
  return files.flatMap(({ id, entry: { file, text }, floorTokens }) =>
    sectionsOf(project.source(file), project.config.host)
      // A section past the host's cap is not sent, so it has nothing to save.
      .filter((section) => text.includes(section.text.trimEnd()))
      .sort((a, b) => b.text.length - a.text.length)
      .slice(0, MOST.sectionsOfFile)
      .map((section) => {
        const sent = text.includes(section.text) ? section.text : section.text.trimEnd();
        const { line } = section.range.start;
        return {
          id: `${id}:${line}`,
          title: plainLine(`Move “${section.title}” out of ${file}`),
          net: floorTokens - project.shown.pricer.text(text.replace(sent, '')).tokens,
          note: 'to a file read on demand · not counting a line that points there',
          link: linkTo(hrefOf, file, line),
        };
      }),
  );
}

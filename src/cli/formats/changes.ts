import { groupBy } from '../../core/base/maps';
import { nameOf } from '../../core/base/paths';
import { firstFew, signed, whole } from '../../core/base/text/format';
import { stringsOf } from '../../core/base/text/values';
import { CONFIG_FILE } from '../../core/config/config';
import { settingIn } from '../../core/hosts/settings';
import { surfaceFigure } from '../../core/ledger/figures';
import { needsBudget } from '../../core/ledger/ratchet';
import type { Comparison } from '../../core/project/changes/comparison';
import type { ProjectView } from '../../core/project/view';
import { ownRefusals } from '../../core/rules/gate/since-base';
import type { Judged } from '../../core/rules/gate/since-base';
import { standingsOf } from '../../core/views/surfaces/budgets';
import { sentences } from '../../core/views/wording';
import type { Outcome } from './outcome';

// The rows of the two tables that say what changed, for each format to draw.

export interface SurfaceChange {
  /** Several where they send the same, and changed alike. */
  titles: string[];
  figure: string;
  change: string;
  limit: string;
  isRefused: boolean;
  isChanged: boolean;
}

/** Refusals first, then what changed most. Without comparisons, nothing is known of any change. */
export function surfaceChanges(
  { project, base }: Outcome,
  compared: Partial<Judged>[],
): SurfaceChange[] {
  const standings = standingsOf(project);
  const known = new Set(compared.map(({ id }) => id));
  const sending = project.ledger.surfaces.all().filter(needsBudget);
  const all = [...sending.map((surface) => ({ id: surface.id, surface })), ...standings];
  const others = all.filter(({ id }) => !known.has(id) && known.add(id));
  const rows = [...compared, ...others].map((one: Partial<Judged>): SurfaceChange => {
    const { id = '', surface, earlier, limit, isOver } = one;
    const own = standings.filter((gate) => gate.id === id && !(base && gate.budget === undefined));
    const refusals = own.filter(({ tone }) => tone);
    const [refusal] = base ? ownRefusals(refusals, base) : refusals;
    const [standing] = own;
    const budget =
      refusal?.text ?? (standing?.tone ? `${standing.text}, as on the base` : standing?.text);
    const growthLimit =
      limit !== undefined && `${isOver ? 'over' : 'within'} its limit of +${whole(limit)}`;
    const change = changeText(one);
    return {
      titles: [(surface ?? earlier)?.title ?? id],
      figure: surface ? surfaceFigure(surface) : '0',
      change,
      limit: sentences(budget, growthLimit).join('; '),
      isRefused: Boolean(refusal || isOver),
      isChanged: change !== '' || Boolean(one.items?.length),
    };
  });
  const alike = groupBy(rows, (row) => (row.isChanged ? row.figure + row.change + row.limit : row));
  return [...alike.values()]
    .map((group) => ({ ...group[0], titles: group.flatMap(({ titles }) => titles) }))
    .sort((a, b) => Number(b.isRefused) - Number(a.isRefused));
}

function changeText(compared: Partial<Judged>): string {
  const { surface, earlier, before, was, items, growth, unread = 0 } = compared;
  const hasNewGap = surface && earlier && surface.gaps.length > earlier.gaps.length;
  return sentences(
    Boolean(growth) && signed(growth ?? 0),
    unread > 0
      ? `about ${signed(unread)} in text that can't be read`
      : hasNewGap && "a new part that can't be read",
    items && (!before ? 'new' : !surface ? 'gone' : was && 'renamed'),
  ).join(', ');
}

export interface ItemRow {
  id: string;
  was?: string;
  tokens: string;
  change: string;
}

/** One row for an item, however many surfaces send it, and by whichever link. Largest change first. */
export function itemChanges(compared: Comparison[], { files }: ProjectView): ItemRow[] {
  // What a new or a lost surface sends is told by its own row, unless it is sent nowhere else.
  const isWhole = ({ surface, before }: Comparison): boolean => !surface || !before;
  const sentAllAlong = new Set(
    compared
      .filter((one) => !isWhole(one))
      .flatMap(({ surface }) => surface?.rows.map(({ item }) => item.id)),
  );
  const items = compared.flatMap((one) =>
    one.items.filter(({ id }) => !isWhole(one) || !sentAllAlong.has(id)),
  );
  items.sort((a, b) => Math.abs(b.growth) - Math.abs(a.growth));
  return [...groupBy(items, ({ id }) => labelOf(id, (file) => files.realPath(file)))].map(
    ([id, [first, ...others]]) => {
      const { was, before, after, growth } = first;
      const least = others.at(-1)?.growth ?? growth;
      const change = sentences(
        (growth !== 0 || least !== 0) &&
          (least === growth ? signed(growth) : `${signed(least)} to ${signed(growth)}`),
        !before ? 'new' : !after && 'gone',
        after && after.load !== before?.load && `${before ? 'now ' : ''}${after.load ?? 'always'}`,
      );
      return {
        id,
        was: was && labelOf(was),
        tokens: whole(after?.tokens ?? 0),
        change: change.join(', '),
      };
    },
  );
}

/** An item that is a whole file goes by its path. */
function labelOf(id: string, pathOf = (file: string): string => file): string {
  const [file, name] = [id.slice(0, id.indexOf('#')), id.slice(id.indexOf('#') + 1)];
  return nameOf(file) === name || file === name ? pathOf(file) : id;
}

/** Both sides are counted by the branch's settings, so a reviewer is told what those newly hide. */
export function excludedNote(
  { project, base }: Outcome,
  quoted: (glob: string) => string,
): string | undefined {
  const before = base && stringsOf(settingIn(base.project.files, CONFIG_FILE, 'exclude'));
  const added = before ? project.config.exclude.filter((glob) => !before.includes(glob)) : [];
  if (added.length === 0) return undefined;
  return `This branch excludes ${firstFew(added.map(quoted), 5)}, so no change there is counted.`;
}

/** Whether there is anything to tell a pull request. */
export function hasNews(outcome: Outcome): boolean {
  const { projects, base, refused } = outcome;
  if (projects) return projects.some(hasNews);
  if (refused || excludedNote(outcome, String)) return true;
  return surfaceChanges(outcome, base?.comparisons ?? []).some((row) => row.isChanged);
}

import { oncePer } from '../../../base/cache';
import { lowerBound } from '../../../base/entries';
import type { TextSite, ToolEntry } from '../../../base/entries';
import { plural } from '../../../base/text/format';
import type { FileRange } from '../../../base/text/source';
import type { Located } from '../source/scope';
import { follow } from './follow';
import type { Followed, Following } from './follow';
import type { Origin } from './locate';
import type { Tie } from './match';
import type { Pair } from './pairs';

export function siteOf({ part, scope }: Located): FileRange {
  const { source } = scope.outline;
  return { file: source.file, range: source.range(part.start, part.end) };
}

type TiedTool = Followed & { entry: ToolEntry };

const lastOf = oncePer<Origin, { inputs?: unknown[]; tool?: TiedTool }>(() => ({}));

/** The same objects while nothing has changed, so that a keystroke prices only what it touched. */
export function tiedTool(pair: Pair, following: Following): TiedTool {
  const { measured, read } = pair;
  const { origin, recorded, isFresh } = following;
  const [last, inputs] = [lastOf(origin), [measured, read, recorded, isFresh]];
  // Without a record, what an edited text sends also depends on the other tools.
  const standsAlone = recorded !== undefined || origin.ties.every(({ unchanged }) => unchanged);
  if (last.tool && standsAlone && inputs.every((one, at) => one === last.inputs?.[at]))
    return last.tool;
  const followed = follow(pair, following);
  const tool = { entry: tiedEntry(pair, origin, followed), ...followed };
  Object.assign(last, { inputs, tool });
  return tool;
}

/** The one entry for a tied tool. It lies in the source, and stands in for the measured one. */
function tiedEntry({ measured, read }: Pair, origin: Origin, followed: Followed): ToolEntry {
  const { definition, ties, added, record } = followed;
  // A capture shows what is sent, so what it lacked then is switched off. A list may be incomplete.
  const missing = measured.origin === 'list' ? (record.unmeasured ?? []) : [...added.keys()];
  const gaps = [
    ...followed.gaps,
    ...missing.map((name) => lowerBound(`the parameter ${name}, which was not measured`)),
  ];
  const untied = origin.sought.targets.filter(({ text }) => text !== '').length - ties.length;
  const notes = [
    ...(read?.notes ?? []),
    `Measured in ${measured.file}. Its descriptions are counted as they are written here.`,
  ];
  const untraced = `${plural(untied, 'description')} could not be traced to the source`;
  if (untied > 0)
    notes.push(`${untraced}, and ${untied === 1 ? 'is' : 'are'} counted as measured.`);
  const blocked = "its definition is in code that we don't edit.";
  const own = read ?? {
    ...measured,
    ...siteOf(origin.root),
    nameRange: siteOf({ ...origin.root, part: origin.at }).range,
    deferSwitch: measured.deferSwitch && { ...measured.deferSwitch, blocked },
  };
  const known = read?.texts ?? [];
  const paths = new Set(known.map(({ path }) => path.join('/')));
  return {
    ...own,
    origin: 'source',
    definition,
    gaps: gaps.length > 0 ? gaps : undefined,
    notes,
    tags: [...new Set([...(read?.tags ?? []), ...(measured.tags ?? [])])],
    texts: [...known, ...ties.flatMap(textSiteOf).filter(({ path }) => !paths.has(path.join('/')))],
    measuredIn: [measured.file],
  };
}

/** The description, and each parameter at its description. */
function textSiteOf({ target: { path }, slot }: Tie): TextSite[] {
  if (path.length === 1) return [{ path, ...siteOf(slot) }];
  const isParameter = path.length === 4 && path[1] === 'properties';
  return isParameter ? [{ path: path.slice(0, 3), ...siteOf(slot) }] : [];
}

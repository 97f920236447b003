import type { TextSite, ToolEntry } from '../../../../base/entries';
import { plural } from '../../../../base/text/format';
import type { Range } from '../../../../base/text/source';
import type { Located } from '../source/scope';
import type { Followed } from './follow';
import type { Origin } from './locate';
import type { Tie } from './match';
import type { Pair } from './pairs';
import { soughtIn } from './targets';

export function siteOf({ part, scope }: Located): { file: string; range: Range } {
  const { source } = scope.outline;
  return { file: source.file, range: source.range(part.start, part.end) };
}

/** The one entry for a tied tool. It lies in the source, and stands in for the measured one. */
export function tiedEntry({ measured, read }: Pair, origin: Origin, followed: Followed): ToolEntry {
  const { definition, ties, gaps } = followed;
  const { file, range } = siteOf(origin.root);
  const untied =
    soughtIn(measured.definition).targets.filter(({ text }) => text !== '').length - ties.length;
  const notes = [
    ...(read?.notes ?? []),
    `Measured in ${measured.file}. Its descriptions are counted as they are written here.`,
    ...(untied > 0
      ? [
          `${plural(untied, 'description')} could not be traced to the source, and ${untied === 1 ? 'is' : 'are'} counted as measured.`,
        ]
      : []),
  ];
  const blocked = "its definition is in code that we don't edit.";
  const own = read ?? {
    ...measured,
    file,
    range,
    nameRange: siteOf({ ...origin.root, part: origin.at }).range,
    deferSwitch: measured.deferSwitch && { ...measured.deferSwitch, blocked },
  };
  return {
    ...own,
    origin: 'source',
    definition,
    gaps: gaps.length > 0 ? gaps : undefined,
    notes,
    tags: [...new Set([...(read?.tags ?? []), ...(measured.tags ?? [])])],
    texts: () => {
      const known = read?.texts?.() ?? [];
      const paths = new Set(known.map(({ path }) => path.join('/')));
      return [
        ...known,
        ...ties.flatMap(textSiteOf).filter(({ path }) => !paths.has(path.join('/'))),
      ];
    },
    measuredIn: [measured.file],
  };
}

/** The description, and each parameter at its description. */
function textSiteOf({ target: { path }, slot }: Tie): TextSite[] {
  if (path.length === 1) return [{ path, ...siteOf(slot) }];
  return path.length === 4 && path[1] === 'properties'
    ? [{ path: path.slice(0, 3), ...siteOf(slot) }]
    : [];
}

import { frequencyOf } from '../../ledger/frequency';
import { isCold } from '../../ledger/savings';
import { plural, whole } from '../../base/text/format';
import { unknownUseText } from '../../ledger/use-text';
import type { Page } from './rows';
import type { Point, Scatter } from './types';

const MOST_POINTS = { known: 400, unknown: 120 };

/** Undefined where nothing on the floor can be called. */
export function scatterOf({ project, rows }: Page): Scatter | undefined {
  const all = [...rows]
    .filter(([, row]) => row.frequency !== undefined)
    .map(([item, row]): Point => {
      const { value, source } = frequencyOf(item, project);
      const frequency = source === 'assumed' ? undefined : value;
      return { row, frequency, cold: isCold(item, project) };
    });
  if (all.length === 0) return undefined;

  const unknown = all.filter(({ frequency }) => frequency === undefined);
  const known = all.filter(({ frequency }) => frequency !== undefined);
  const points = [...known.slice(0, MOST_POINTS.known), ...unknown.slice(0, MOST_POINTS.unknown)];
  const sentences = [
    known.length > 0 &&
      `Large and rarely called: ${plural(all.filter(({ cold }) => cold).length, 'tool')}.`,
    unknown.length > 0 &&
      `Use is not known for ${plural(unknown.length, 'item')}. ${unknownUseText([...rows.keys()], project)}`,
    points.length < all.length &&
      `The heaviest ${whole(points.length)} of ${whole(all.length)} are drawn.`,
  ];
  return { points, cold: project.config.cold, note: sentences.filter(Boolean).join(' ') };
}

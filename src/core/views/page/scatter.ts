import { frequencyOf, subjectOf } from '../../ledger/frequency';
import { isCold } from '../../ledger/savings';
import { plural, whole } from '../../base/text/format';
import { unknownUseText } from '../../ledger/use-text';
import { sentences } from '../wording';
import { rowOf } from './rows';
import type { Page } from './rows';
import type { Scatter } from './types';

const MOST_POINTS = { known: 400, unknown: 120 };

/** Undefined where nothing on the floor can be called. */
export function scatterOf(page: Page): Scatter | undefined {
  const { project, sent, reword } = page;
  const all = sent
    .filter(({ item }) => subjectOf(item))
    .map((row) => {
      const { value, source } = frequencyOf(row.item, project);
      const frequency = source === 'assumed' ? undefined : value;
      return { row: rowOf(row, page), frequency, cold: isCold(row.item, project) };
    });
  if (all.length === 0) return undefined;

  const unknown = all.filter(({ frequency }) => frequency === undefined);
  const known = all.filter(({ frequency }) => frequency !== undefined);
  const points = [...known.slice(0, MOST_POINTS.known), ...unknown.slice(0, MOST_POINTS.unknown)];
  const items = sent.map(({ item }) => item);
  const notes = sentences(
    known.length > 0 &&
      `Large and rarely used: ${plural(all.filter(({ cold }) => cold).length, 'tool')}.`,
    unknown.length > 0 &&
      `No usage data for ${plural(unknown.length, 'item')}. ${unknownUseText(items, project)}`,
    points.length < all.length &&
      `The largest ${whole(points.length)} of ${whole(all.length)} are drawn.`,
  );
  return { points, cold: project.config.cold, note: reword(notes.join(' ')) };
}

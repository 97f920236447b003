import type { BuiltIn } from '../../hosts/built-in';
import { tokensOf } from '../parts';
import type { SurfaceRow } from '../surface';

/** A host's own part by the user's measurement, less what the files have taken over since. */
export function besideRows(builtIn: BuiltIn, rows: SurfaceRow[]): BuiltIn {
  const { capture } = builtIn;
  if (!capture) return builtIn;
  const open = new Set(rows.flatMap(({ gaps }) => gaps.map(({ cause }) => cause)));
  const parts = capture.parts.filter(({ fills }) => fills === undefined || open.has(fills));
  const ids = new Set(capture.unsent);
  const sent = tokensOf(rows.filter(({ item }) => !ids.has(item.id)));
  return {
    ...builtIn,
    tokens: tokensOf(parts),
    capture: { ...capture, parts },
    corrections: { unsent: sent - tokensOf(rows), model: Math.round(sent * capture.scale) - sent },
  };
}

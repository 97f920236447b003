import type { BuiltIn } from '../../hosts/built-in';
import { tokensOf } from '../parts';
import type { SurfaceRow } from '../surface';

/** A host's own part by the user's measurement, less what the files have taken over since. */
export function besideRows(builtIn: BuiltIn, rows: SurfaceRow[]): BuiltIn {
  const { capture } = builtIn;
  if (!capture) return builtIn;
  const open = new Set(rows.flatMap(({ gaps }) => gaps.map(({ cause }) => cause)));
  const parts = capture.parts.filter(({ fills }) => fills === undefined || open.has(fills));
  const unsent = new Set(capture.unsent);
  return {
    ...builtIn,
    tokens: tokensOf(parts),
    capture: { ...capture, parts },
    unsentTokens: tokensOf(rows.filter(({ item }) => unsent.has(item.id))),
  };
}

import { whole } from '../base/text/format';
import { overlaps } from '../base/text/source';
import type { Position, Range } from '../base/text/source';
import { figure } from '../ledger/figures';
import { itemsIn } from '../project/queries';
import type { ProjectView } from '../project/view';
import { pricerOf, surfaceOfFile } from './surfaces/choose';
import { textsIn, tokensOf } from './written-texts';

export interface InlayHint {
  position: Position;
  label: string;
}

/** The tokens of each description and parameter. A hint goes first, as a long text ends off screen. */
export function inlayHintsIn(project: ProjectView, file: string, visible: Range): InlayHint[] {
  const items = itemsIn(project, file);
  const texts = textsIn(project, file, items).filter(({ range }) => overlaps(range, visible));
  if (texts.length === 0) return [];
  const pricer = pricerOf(surfaceOfFile(project, file, items), project);
  return texts.flatMap(({ range, uses }) => {
    const each = uses.reduce((sum, use) => sum + tokensOf(use, pricer), 0) / uses.length;
    if (each === 0) return [];
    // A gap does not say which part it lies in, so it marks every part of its tool.
    const gaps = uses.flatMap(({ tool }) => tool.entry.gaps ?? []);
    const times = uses.length > 1 ? ` × ${whole(uses.length)}` : '';
    return {
      position: range.start,
      label: `${figure(each, pricer.model.estimated, gaps)} tokens${times}`,
    };
  });
}

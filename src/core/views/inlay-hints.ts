import { whole } from '../base/text/format';
import { overlaps } from '../base/text/source';
import type { Position, Range, Source } from '../base/text/source';
import { figure } from '../ledger/figures';
import { itemsIn } from '../project/queries';
import type { ProjectView } from '../project/view';
import { pricerOf, surfaceOfFile } from './surfaces/choose';
import { markMeaning, sentences } from './wording';
import { textsIn, tokensOf } from './written-texts';

export interface InlayHint {
  position: Position;
  label: string;
  tooltip: string;
  /** It stands before its text, not after. */
  leads: boolean;
}

/** A hint further right than this would be off the screen. */
const LAST_COLUMN = 88;

/** The tokens of each description and parameter. */
export function inlayHintsIn(project: ProjectView, file: string, visible: Range): InlayHint[] {
  const items = itemsIn(project, file);
  const texts = textsIn(project, file, items).filter(({ range }) => overlaps(range, visible));
  if (texts.length === 0) return [];
  const pricer = pricerOf(surfaceOfFile(project, file, items), project);
  const source = project.source(file);
  return texts.flatMap(({ range, uses }) => {
    const each = uses.reduce((sum, use) => sum + tokensOf(use, pricer), 0) / uses.length;
    if (each === 0) return [];
    // A gap does not say which part it lies in, so it marks every part of its tool.
    const gaps = uses.flatMap(({ tool }) => tool.entry.gaps ?? []);
    const size = `${figure(each, pricer.model.estimated, gaps)} tokens`;
    const isShared = uses.length > 1;
    const meaning = `What this text adds to ${isShared ? 'a tool, each time that it is used' : 'its tool'}.`;
    return {
      ...placeOf(range, source),
      label: isShared ? `${size} × ${whole(uses.length)} uses` : size,
      tooltip: sentences(meaning, markMeaning(size)).join(' '),
    };
  });
}

/** After the text or its first line, where that is in view. */
function placeOf({ start, end }: Range, source: Source): Pick<InlayHint, 'position' | 'leads'> {
  const after = start.line === end.line ? end : source.lineRange(start.line).end;
  return after.character > LAST_COLUMN
    ? { position: start, leads: true }
    : { position: after, leads: false };
}

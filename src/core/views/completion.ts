import { isListed } from '../base/entries';
import type { ProjectView } from '../project/view';
import { itemsIn } from '../project/queries';
import { mannerOf } from '../rules/routing';
import { MODEL_ALIASES, ROUTES } from '../rules/routing-table';
import type { Position, Range } from '../base/text/source';

export interface Completion {
  value: string;
  detail?: string;
  /** The value as typed so far. */
  range: Range;
  text: string;
}

/** Values for `model` and `effort` in frontmatter, with the work that each suits. */
export function completionsAt(
  project: ProjectView,
  file: string,
  position: Position,
): Completion[] {
  const entry = itemsIn(project, file)
    .map((item) => item.entry)
    .find(isListed);
  const manner = entry && mannerOf(entry);
  if (!manner || position.line >= entry.bodyRange.start.line) return [];

  const source = project.source(file);
  const { start, end } = source.lineRange(position.line);
  const line = source.text.slice(source.offsetAt(start), source.offsetAt(end));
  const [, key = '', lead = '', typed = ''] =
    /^([\w-]+):([ \t]*["']?)([\w.[\]-]*)/.exec(line) ?? [];
  const from = key.length + 1 + lead.length;
  if (position.character < from || position.character > from + typed.length) return [];

  const range = {
    start: { ...start, character: from },
    end: { ...start, character: from + typed.length },
  };
  const isModel = key === 'model' && manner.checksModel;
  const values = isModel ? MODEL_ALIASES : key === manner.effortKey ? manner.efforts : [];
  return values.map((value) => {
    const suited = ROUTES.filter((route) => route[isModel ? 'model' : 'effort'] === value);
    const detail = suited.map(({ work }) => work).join('; ') || undefined;
    return { value, detail, range, text: lead === '' ? ` ${value}` : value };
  });
}

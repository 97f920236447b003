import { FileCache } from '../base/cache';
import { skippingFailures } from '../base/files';
import { withLf } from '../base/text/source';
import type { Item } from '../ledger/item';
import type { Cost } from '../pricing/pricer';
import type { ProjectView } from '../project/view';
import { referencesOf } from '../readers/markdown/skill-files';

export interface Reference {
  file: string;
  cost: Cost;
}

// Each keystroke in a skill asks again.
const costs = new FileCache<Cost>();

/** A skill's third tier: files that load only when the skill asks for them. */
export function referencesFor(
  { entry }: Item,
  { files, shown: { pricer } }: ProjectView,
): Reference[] {
  if (entry.kind !== 'skill') return [];
  const readable = skippingFailures(files);
  return referencesOf(entry.file, readable).map((file) => {
    const text = readable.read(file) ?? '';
    return {
      file,
      cost: costs.get(`${pricer.model.id} ${file}`, text, () => pricer.text(withLf(text))),
    };
  });
}

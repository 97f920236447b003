import { FileCache } from '../base/cache';
import { skippingFailures } from '../base/files';
import { withLf } from '../base/text/source';
import type { Item } from '../ledger/item';
import type { Cost } from '../pricing/pricer';
import type { ProjectView } from '../project/view';
import { referencesOf } from '../readers/markdown/skill-files';

// Each keystroke in a skill asks again.
const costs = new FileCache<Cost>();

/** A skill's third tier: files that load only when the skill asks for them. */
export function referencesFor(
  { entry, pricer }: Item,
  project: ProjectView,
): (Cost & { file: string })[] {
  if (entry.kind !== 'skill') return [];
  const files = skippingFailures(project.files);
  return referencesOf(entry.file, files).map((file) => {
    const text = files.read(file) ?? '';
    const cost = costs.get(`${pricer.model.id} ${file}`, text, () => pricer.text(withLf(text)));
    return { ...cost, file };
  });
}

import { skippingFailures } from '../base/files';
import type { Item } from '../ledger/item';
import type { Cost } from '../pricing/pricer';
import type { ProjectView } from '../project/view';
import { referencesOf } from '../readers/markdown/references';
import { withLf } from '../base/text/source';

export interface Reference {
  file: string;
  cost: Cost;
}

/** The last skill's, since each keystroke in it asks again. */
let known = new Map<string, Reference & { text: string; pricer: unknown }>();

/** A skill's third tier: files that load only when the skill asks for them. */
export function referencesFor(
  { entry }: Item,
  { files, shown: { pricer } }: ProjectView,
): Reference[] {
  if (entry.kind !== 'skill') return [];
  const readable = skippingFailures(files);
  const references = referencesOf(entry.file, readable).map((file) => {
    const text = readable.read(file) ?? '';
    const last = known.get(file);
    return last?.text === text && last.pricer === pricer
      ? last
      : { file, text, pricer, cost: pricer.text(withLf(text)) };
  });
  known = new Map(references.map((reference) => [reference.file, reference]));
  return references;
}

import { oncePer } from '../../base/cache';
import type { Item } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import type { MeasuredFix } from './plan';

interface Kept {
  fixes: MeasuredFix[];
  /** The texts that their edits fit. */
  texts: [file: string, text: string][];
}

const keptOn = oncePer<Surface, Map<string, Kept>>(() => new Map());

/** An editor asks for fixes whenever the cursor moves, so they are kept until the surface changes. */
export async function keptFixes(
  question: string,
  item: Item,
  surface: Surface,
  project: ProjectView,
  workOut: () => Promise<MeasuredFix[]>,
): Promise<MeasuredFix[]> {
  const key = `${question} ${item.id}`;
  const kept = keptOn(surface).get(key);
  if (kept?.texts.every(([file, text]) => project.source(file).text === text)) return kept.fixes;
  const fixes = await workOut();
  const files = new Set(fixes.flatMap(({ changes }) => changes.map(({ file }) => file)));
  const texts = [...files].map((file): Kept['texts'][0] => [file, project.source(file).text]);
  keptOn(surface).set(key, { fixes, texts });
  return fixes;
}

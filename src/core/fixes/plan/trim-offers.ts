import type { ToolEntry } from '../../base/entries';
import { unlessRefused } from '../../base/errors/user-error';
import { plural } from '../../base/text/format';
import { originalOf, roundingChange } from '../../ledger/deferral';
import type { Item } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { withCuts } from '../../tools/trims/trim';
import type { Trim } from '../../tools/trims/trim';
import { keptFixes } from './kept-fixes';
import { fixesOf } from './plan';
import type { MeasuredFix } from './plan';
import { isOwnTool, trimFile, trimProposal, TRIMS } from './trim-steps';

/** A tool's rewrites that change nothing for the model, and those that drop some words. */
export async function trimFixes(tool: Item, project: ProjectView): Promise<MeasuredFix[]> {
  const [surface] = project.ledger.surfaces.of(tool);
  if (!surface || !isOwnTool(tool)) return [];
  return keptFixes(tool.id, surface, project, async () => {
    const fixes: MeasuredFix[] = [];
    for (const trim of TRIMS) {
      const proposal = trimProposal(trim, [tool]);
      if (proposal.subjects.length === 0) continue;
      const whole = await unlessRefused(() => madeInFull(trim, tool, surface, project));
      fixes.push(...(whole.length > 0 ? whole : await fixesOf([proposal], surface, project)));
    }
    return fixes.filter(({ saves }) => saves > 0);
  });
}

/**
 * A reader checks that its edit changes just what was asked in its file. So where all of a trim can
 * be made there, pricing the one tool gives the saving, and the project need not be read again.
 */
async function madeInFull(
  trim: Trim,
  item: Item<ToolEntry>,
  surface: Surface,
  project: ProjectView,
): Promise<MeasuredFix[]> {
  const tool = originalOf(item, project.ledger);
  const row = surface.rowOf(item.id);
  const isShared = project.readings.dependents.get(tool.file).size > 1;
  if (!row?.definition || row.load !== 'always' || tool.origin === 'snapshot' || isShared)
    return [];
  const cuts = trim.cutsOf(tool.definition, tool).flat();
  const rewrites = cuts.map((cut) => ({ ...cut, tool }));
  const edit = await trimFile(project, tool.file, rewrites);
  if (edit.changes.some(({ file }) => file !== tool.file)) return [];
  const cost = project.ledger.pricerFor(surface.model.id).tool(withCuts(row.definition, cuts));
  const saves = row.tokens - cost.tokens - roundingChange(surface, cost.spare - row.spare);
  const title = `${trim.title} (saves ${plural(saves, 'token')} a turn)`;
  return [{ ...edit, title, effect: trim.effect, saves }];
}

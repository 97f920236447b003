import type { UntitledFix } from '../../base/problem';
import type { FileRange } from '../../base/text/source';
import type { Item } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';

/** Safest first: nothing changes for the model; it loads on demand; something is given up. */
export const EFFECTS = ['same', 'moves', 'drops'] as const;
export type Effect = (typeof EFFECTS)[number];

/** A change that may lower a surface. The plan finds out by how much. */
export interface Proposal {
  /** What `plan --apply` takes. It must not depend on which other steps were taken. */
  id: string;
  effect: Effect;
  /** The ids of the items that it is about, if any. */
  subjects: string[];
  /** Where it applies, if that is a part of an item. */
  site?: FileRange;
  /** What it takes away, or how that text starts, for the person who decides. */
  firstLines?: string[];
  /** With no figure: the plan adds that. */
  title(items: Item[]): string;
  /** `project` has the earlier steps made. Throws a UserError where no safe edit exists. */
  edit(project: ProjectView, items: Item[]): UntitledFix | Promise<UntitledFix>;
  /** False where the edit turns out to change more than it was meant to. */
  isHarmless?(before: ProjectView, after: ProjectView): boolean;
  /** What it takes off a host's own prompt and tools, which are in the total and not in the floor. */
  savesBeyondFloor?(before: ProjectView, after: ProjectView): number;
  /** Where it saves nothing by itself, it joins the next proposal of this pool. */
  pool?: string;
}

export type Proposer = (surface: Surface, project: ProjectView) => Proposal[];

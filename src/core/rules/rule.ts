import type { Item } from '../ledger/item';
import type { Project } from '../project/project';
import type { Fix, Problem } from '../base/problem';

/** A fix that the editor runs as a command, since it writes files that nobody has open. */
export interface CommandFix {
  title: string;
  command: 'pin' | 'measureServer' | 'toolToSkill';
  ids?: string[];
}

export type Offer = Fix | CommandFix;

export interface Finding extends Problem {
  /** Worked out only when the user asks for fixes. */
  offers?: () => Offer[] | Promise<Offer[]>;
}

/** Judges one item by itself. */
export type ItemRule = (item: Item, project: Project) => Finding[];

/** Judges the items together. */
export type ProjectRule = (project: Project) => Finding[];

export function at({ entry }: Item): Pick<Problem, 'file' | 'range'> {
  return { file: entry.file, range: entry.nameRange };
}

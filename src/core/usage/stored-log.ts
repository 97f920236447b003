import * as z from 'zod';
import { KINDS } from './usage';

// Beside the totals, the usage file keeps each log's own counts, so that a later import can replace them.

const count = z.int().nonnegative();

/** A subject as one import knew it. Its group is a number, so that no path is stored. */
export const MEMBER = z.object({
  kind: z.enum(KINDS),
  name: z.string(),
  server: z.string().optional(),
  group: count,
  shared: z.boolean().optional(),
});
export type Member = z.infer<typeof MEMBER>;

/** A log is known by its text, whatever its path, encoding or line ends. */
export const STORED_LOG = z.object({
  /** The digests of its first line, and of its first few thousand characters if it has as many. */
  head: z.string(),
  opening: z.string().optional(),
  /** In characters, without line ends. */
  length: count,
  digest: z.string(),
  roster: count,
  turns: count,
  conversations: count,
  damaged: count,
  /** A group of the roster, and the turns of the conversations in which it was connected. */
  groups: z.array(z.tuple([count, count])),
  /** A position in the roster, its calls, its loaded turns, and those left unjudged by an ambiguous name. */
  members: z.array(z.tuple([count, count, count, count])),
  /** Short hashes of its turns' ids, end to end. Absent in a plain log, whose turns have none. */
  seen: z.string().optional(),
});

export interface ImportedLog extends Omit<z.infer<typeof STORED_LOG>, 'roster'> {
  /** The subjects that the project had when the log was read. Any other is new to it. */
  roster: Member[];
}

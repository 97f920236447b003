import type { FileChange } from '../../base/text/edits';
import type { Source } from '../../base/text/source';
import type { Facts, Operation } from '../../tools/facts';
import type { ReadContext, Reading } from '../reader';

/** A language reports facts and carries out operations. core/tools decides what they mean. */
export interface Language<Handle = unknown> {
  /** Never throws on bad input. `problems` are its own, such as LIMIT_EXCEEDED. */
  read(
    source: Source,
    context: ReadContext,
  ): Promise<Facts<Handle> & Pick<Reading, 'problems' | 'agentCalls'>>;
  /**
   * The operations come from a reading of this same source, and none met an obstacle. The result
   * is read again and checked by the caller. Throws a `cannotEdit` UserError where it finds no way.
   */
  edit(source: Source, operations: Operation<Handle>[], context: ReadContext): Promise<FileChange[]>;
}

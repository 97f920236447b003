import type { Grammar } from '../../../syntax/grammars';
import type { PartKind } from '../source/part';

/** What a grammar's node is to us. `splice` stands for its children, and `skip` for nothing. */
export type NodeRole =
  | Exclude<PartKind, 'doc' | 'name' | 'word' | 'group'>
  | 'mark'
  | 'comment'
  | 'tokens'
  | 'splice'
  | 'skip';

/** All that is known of one language. The rest of this folder is the same for each. */
export interface Language {
  files: RegExp;
  grammar(file: string): Grammar;
  /** Node types, separated by spaces. */
  nodes: Partial<Record<NodeRole, string>>;
  /** Whether a string that opens like this keeps its backslashes. */
  raw: RegExp;
  /** Whether a string in triple quotes loses its first line break and its indentation. */
  textBlocks?: 'keep-last-break' | 'drop-last-break';
  /** Calls that fill a pattern in, and the placeholders of that pattern. */
  format?: { calls: RegExp; placeholder: RegExp };
  /** The comments that an SDK makes descriptions of. */
  docComment?: RegExp;
  /** A body's first string is its description. */
  docstrings?: boolean;
  /** Finds the names that a file declares without parsing it. It may find too many. */
  declares: RegExp;
  /** A name from another folder always has its package's name before it. */
  qualifiesImports?: boolean;
  /** Found in a type that a schema is made from. */
  schemaType?: RegExp;
  /** Another reader reads its tools, so only those that it could not read whole are tied. */
  interpreted?: boolean;
  /** It is read to follow values: handlers and `return` are kept, and conditions are left out. */
  forValues?: boolean;
}

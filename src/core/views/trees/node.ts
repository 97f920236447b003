import type { Item } from '../../ledger/item';

/** A row of a tree. Its text is raw: the server makes it safe to show. */
export interface Node {
  /** Unique among its siblings, and stable. */
  key: string;
  label: string;
  description?: string;
  tooltip?: string[];
  icon?: string;
  tone?: 'warning' | 'error';
  /** A click goes to this item's definition. */
  item?: Item;
  action?: 'defer' | 'load' | 'measure';
  expanded?: boolean;
  /** Built when the row is opened. */
  children?: () => Node[];
}

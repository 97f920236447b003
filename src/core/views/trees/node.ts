import type { Item } from '../../ledger/item';

/** A row of a tree. Its text is raw: the server makes it safe to show. */
export interface Node {
  /** Unique among its siblings, and stable. By default, the label. */
  key?: string;
  label: string;
  /** In tokens. It is drawn before the label, so that no name can push it out of view. */
  figure?: string;
  description?: string;
  tooltip?: string[];
  /** A codicon's name. */
  icon?: string;
  tone?: 'warning' | 'error';
  /** A click goes to this item's definition. */
  item?: Item;
  /** Or to the top of this file. */
  file?: string;
  action?: 'defer' | 'load' | 'measure' | 'saveSurface' | 'showReport' | 'host' | 'importChatLog';
  /** What the action needs besides the item. */
  target?: { surface?: string; tag?: string; catalog?: boolean };
  expanded?: boolean;
  /** Built when the row is opened. */
  children?: () => Node[];
}

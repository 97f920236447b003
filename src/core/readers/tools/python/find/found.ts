import type { ToolDefinition } from '../../../../base/entries';
import type { Scope } from '../evaluate/scope';
import { textOf } from '../evaluate/strings';
import { labelOf } from '../evaluate/values';
import type { Arguments, Value } from '../evaluate/values';
import type { Draft } from '../schema/draft';
import type { Node } from '../syntax/node';

/** How the switch that defers a tool is spelled. */
export type Spelling = 'meta' | '_meta' | 'anthropic' | 'responses' | 'agents';

export interface Found {
  definition: ToolDefinition;
  format: string;
  gaps: string[];
  notes: string[];
  /** What the lens covers. */
  anchor: Node;
  nameNode: Node;
  /** The call, bare decorator or dict that holds its options. */
  written: Node;
  scope: Scope;
  options: Arguments;
  spelling?: Spelling;
  /** Why no edit of `written` could defer it. */
  blocked?: string;
  /** Its name is known in full. */
  named: boolean;
  /** It is a tool even without a name, and no mere conversion of tools defined elsewhere. */
  standsAlone: boolean;
  conditional?: boolean;
}

/** A name that is not known in full is shown as the expression that makes it. */
export function nameFrom(value: Value, draft: Draft): { name: string; named: boolean } {
  const { gaps } = textOf(value);
  const known = draft.text(value);
  // A name from the environment is its default.
  if (gaps.every((gap) => gap.startsWith('$'))) return { name: known, named: known !== '' };
  return { name: known ? `${known}…` : labelOf(value), named: false };
}

/** The pair or keyword argument with this key, where a dict or a call spells it out. */
export function itemNamed(holder: Node | undefined, key: string): Node | undefined {
  return itemsIn(holder).findLast((item) => keyOf(item) === key);
}

export function itemsIn(holder: Node | undefined): Node[] {
  return (holder?.type === 'call' ? holder.child('arguments') : holder)?.children ?? [];
}

export function keyOf(item: Node): string | undefined {
  if (item.type === 'keyword_argument') return item.child('name')?.text;
  const key = item.type === 'pair' ? item.child('key') : undefined;
  return key?.type === 'string' ? key.children[1]?.text : undefined;
}

/** The text of a plain string literal under a key. */
export function writtenText(holder: Node | undefined, key: string): string | undefined {
  const value = itemNamed(holder, key)?.child('value');
  return value?.type === 'string' ? value.children[1]?.text : undefined;
}

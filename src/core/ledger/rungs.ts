import type { Item } from './item';

/** The ladder: the higher the rung's number, the more it sends on every turn. */
export const RUNGS = {
  1: 'extend what exists',
  2: 'a command with a skill',
  3: 'a deferred tool',
  4: 'a plugin',
  5: 'a configured MCP server',
  6: 'a tool that is sent on every turn',
} as const;

export type Rung = keyof typeof RUNGS;

/** Undefined for what adds no capability, such as instructions and memory. */
export function rungOf({ entry, account, load }: Item): Rung | undefined {
  if (entry.plugin !== undefined) return 4;
  if (entry.kind === 'server' || account === 'servers') return 5;
  if (entry.kind === 'tool') return load === 'always' ? 6 : 3;
  return entry.kind === 'skill' || entry.kind === 'command' ? 2 : undefined;
}

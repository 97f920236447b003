import type { Syntax } from './syntax';

export interface Repair {
  /** The text with one line turned to spaces, so that every position stays as it is. */
  text: string;
  line: number;
}

const MAX_TRIES = 4;

/**
 * A bracket or backtick that was just typed takes the code after it for its own. Its line gives it
 * away, as the next is not indented under it. The likeliest lines come first.
 */
export function repairsOf(root: Syntax): Repair[] {
  const { text } = root.file;
  const errorAt = root.broken
    ? (root.children.find((child) => child.broken) ?? root).start
    : undefined;
  if (errorAt === undefined) return [];
  const lines = [...text.matchAll(/[^\r\n]+/g)].filter(([line]) => line.trim() !== '');
  const suspects = lines.filter(([line], index) => {
    const next = lines[index + 1]?.[0] ?? '';
    const isFlat = next.search(/\S/) <= line.search(/\S/);
    const isClosed = next.search(/\S/) === line.search(/\S/) && /^\s*[)}\]]/.test(next);
    // After a backtick that is alone on its line, a template has just ended.
    const opens = /[({[]$|[=(:,] ?`$/.test(line.trimEnd().slice(-3));
    return opens && isFlat && !isClosed;
  });
  return suspects
    .sort((a, b) => Math.abs(a.index - errorAt) - Math.abs(b.index - errorAt))
    .slice(0, MAX_TRIES)
    .map(({ 0: line, index }) => ({
      text: text.slice(0, index) + ' '.repeat(line.length) + text.slice(index + line.length),
      line: text.slice(0, index).split(/\r\n?|\n/).length - 1,
    }));
}

import { UserError } from '../../../base/errors/user-error';
import type { PythonNode } from '../syntax/node';
import type { Edits } from './edits';

/** A class that we write into a server's file. `mark` tells it from a namesake. */
interface WrittenClass {
  className: string;
  mark: string;
  /** Indented by four spaces. */
  text: string;
}

export const unitOf = ({ file }: PythonNode): string => (/^\t/m.test(file.text) ? '\t' : '    ');

export function topStatementOf(node: PythonNode): PythonNode {
  return node.parent?.parent ? topStatementOf(node.parent) : node;
}

export function classBeside(name: string, node: PythonNode): PythonNode | undefined {
  return topStatementOf(node).parent?.children.find(
    (one) => one.type === 'class_definition' && one.child('name')?.text === name,
  );
}

/** A definition has two blank lines above it already. */
export const isSpaced = (statement?: PythonNode): boolean =>
  Boolean(statement?.type.endsWith('definition'));

/** Above the statement that creates the server, and above the comments on that. */
export function addClass(
  { className, mark, text }: WrittenClass,
  created: PythonNode,
  edits: Edits,
): void {
  const [top, present] = [topStatementOf(created), classBeside(className, created)];
  if (present?.text.includes(mark) && present.end < top.start) return;
  if (new RegExp(`\\b${className}\\b`).test(created.file.text)) {
    const reason = `This edit needs the name ${className}. Rename what has it, or move that class above this server.`;
    throw new UserError('cannotEdit', created.file.path, reason);
  }
  const before = top.parent?.children.findLast(
    ({ end, type }) => end <= top.start && type !== 'comment',
  );
  const code = text.replaceAll('    ', unitOf(created));
  // Two blank lines follow a class, with those that are there.
  const [blanks = ''] = /\n\s*/.exec(top.file.text.slice(before?.end)) ?? [];
  const missing = isSpaced(top) ? '' : '\n'.repeat(Math.max(0, 4 - blanks.split('\n').length));
  if (before) edits.addLinesAfter(before, `\n\n${code}${missing}`);
  else edits.replace({ file: top.file, start: top.start, end: top.start }, `${code}\n`);
}

import { existsSync } from 'node:fs';
import { UserError } from '../../core/base/errors/user-error';
import { applyEdits } from '../../core/base/text/edits';
import type { FileChange } from '../../core/base/text/edits';
import { withLf } from '../../core/base/text/source';
import type { EditorProject } from '../editor-project';

/** A line with fewer letters and digits than this can be in two files by chance. */
const TELLING_LENGTH = 12;

/** One file's edits, with its text on either side of them. */
export interface Rewrite extends FileChange {
  before: string;
  after: string;
  isNew: boolean;
}

export function rewritesOf(project: EditorProject, changes: FileChange[]): Rewrite[] {
  return [...new Set(changes.map(({ file }) => file))].flatMap((file) => {
    const edits = changes.flatMap((change) => (change.file === file ? change.edits : []));
    if (edits.length === 0) return [];
    const isNew = !project.isOpen(file) && !existsSync(project.onDisk.absolute(file));
    const before = isNew ? '' : project.source(file).text;
    return [{ file, edits, before, after: applyEdits(before, edits), isNew }];
  });
}

/** Edits are offsets into a text, so they fit only the text that they were made for. */
export function refuseStale(project: EditorProject, rewrites: Rewrite[]): void {
  const stale = rewrites.find(({ file, before }) => !hasText(project, file, before));
  if (stale) throw new UserError('fileChanged', stale.file);
}

/** An editor gives inserted text the file's own line ends. */
export function hasText(project: EditorProject, file: string, text: string): boolean {
  return withLf(project.source(file).text) === withLf(text);
}

export function isUnsaved(project: EditorProject, file: string): boolean {
  return project.isOpen(file) && !hasText(project, file, project.onDisk.read(file) ?? '');
}

/** The files that take over text from another file of the same fix. A new file may always. */
export function receiversOf(rewrites: Rewrite[]): Rewrite[] {
  if (rewrites.length < 2) return [];
  const lost = rewrites.map(({ before, after }) =>
    linesOnlyIn(before, after).filter(({ length }) => length >= TELLING_LENGTH),
  );
  return rewrites.filter(({ before, after, isNew }, own) => {
    const gained = linesOnlyIn(after, before).join('');
    return (
      isNew || lost.some((lines, at) => at !== own && lines.some((line) => gained.includes(line)))
    );
  });
}

/** Letters and digits only, since moved text may be indented or quoted anew. */
function linesOnlyIn(text: string, other: string): string[] {
  const others = new Set(other.split('\n'));
  return text
    .split('\n')
    .filter((line) => !others.has(line))
    .map((line) => line.replace(/[^\p{L}\p{N}]+/gu, ''));
}

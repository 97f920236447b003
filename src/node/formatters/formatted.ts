import { applyPatch, structuredPatch } from 'diff';
import type { Fix } from '../../core/base/problem';
import { editBetween } from '../../core/base/text/edits';
import type { DiskFiles } from '../disk-files';
import { isDeletion, rewritesOf } from '../writer/rewrites';
import type { Rewrite, TextOf } from '../writer/rewrites';
import type { Pass } from './formatter';
import { prettierFor } from './prettier';
import { ruffFor } from './ruff';

const passesFor = (path: string): Pass[] => [prettierFor(path) ?? [], ruffFor(path)].flat();

export const hasFormatter = (path: string): boolean => passesFor(path).length > 0;

/** The fix, with what it writes laid out by the project's Prettier or Ruff. Other lines stay as they are. */
export async function formatted(
  fix: Fix,
  disk: DiskFiles,
  textOf: TextOf = (file) => disk.read(file),
): Promise<Omit<Fix, 'changes'> & { changes: Rewrite[] }> {
  const changes = rewritesOf(fix, textOf);
  const notes = new Set(fix.notes);
  for (const rewrite of changes.filter((one) => !isDeletion(one))) {
    const { file, before = '', after = '' } = rewrite;
    let text = after;
    for (const pass of passesFor(disk.absolute(file))) {
      const next = await onlyNewLines(pass, before, text);
      if (next === undefined && file.endsWith('.py'))
        notes.add(`Run Ruff on ${file}: no ruff on PATH could.`);
      text = next ?? text;
    }
    if (text !== after) Object.assign(rewrite, { after: text, edits: editBetween(before, text) });
  }
  return { ...fix, changes, notes: [...notes] };
}

/** Takes back what the pass would have changed without our edit. */
async function onlyNewLines(
  pass: Pass,
  before: string,
  after: string,
): Promise<string | undefined> {
  const [was, is] = [before && (await pass(before)), await pass(after)];
  if (was === undefined || is === undefined) return undefined;
  if (was === before) return is;
  const theirs = structuredPatch('', '', was, before, '', '', { context: 1, timeout: 2000 });
  const kept = theirs && applyPatch(is, theirs);
  // A hunk may fit in the wrong place.
  return kept && (await pass(kept)) === is ? kept : after;
}

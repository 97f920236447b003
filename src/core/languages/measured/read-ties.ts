import { UserError } from '../../base/errors/user-error';
import { unreadable } from '../../base/problem';
import type { Source } from '../../base/text/source';
import { oncePer } from '../../base/cache';
import type { Reading } from '../../readers/reader';
import { TIES_FILE } from './inputs';
import type { Occasion, TieInputs } from './inputs';
import { emptyRecord, formatRecord, parseRecord } from './record';
import type { TieRecord } from './record';
import { serversOf } from './servers';
import { pairTools } from './tie/pairs';
import { ToolTies } from './tie/tie-tools';

/** The measured tools at their source, and the servers whose tools we don't have. */
export async function readTies(inputs: TieInputs): Promise<Reading & { parsed: string[] }> {
  const { record, error } = recordOf(inputs);
  const pairing = await pairTools(inputs, record);
  const ties = new ToolTies(inputs, record, pairing);
  const { outlines, failures } = pairing.codebase;
  if (error) failures.set(TIES_FILE, error);
  const failed = [...failures].map(([file, cause]) => unreadable(file, cause));
  const servers = serversOf(inputs, ties);
  const parsed = [...outlines.keys()];
  const broken = parsed.filter((file) => outlines.get(file)?.broken);
  const problems = [...failed, ...ties.problems, ...servers.problems];
  return { ...servers, entries: [...ties.entries.values()], broken, parsed, problems };
}

/** The record's next text, which is undefined while there is nothing to record. */
export async function nextRecord(
  inputs: TieInputs,
  occasion: Occasion,
): Promise<{ text?: string; trusted: string[] }> {
  const { record, error } = recordOf(inputs);
  if (error instanceof UserError && error.key === 'formatNewer') throw error;
  const { next, trusted } = new ToolTies(inputs, record, await pairTools(inputs, record), occasion);
  const isNeeded = next.tools.size > 0 || inputs.read(TIES_FILE) !== undefined;
  return { text: isNeeded ? formatRecord(next) : undefined, trusted };
}

const recordIn = oncePer(({ text }: Source) => parseRecord(text));

function recordOf(inputs: TieInputs): { record: TieRecord; error?: unknown } {
  try {
    const source = inputs.read(TIES_FILE);
    return { record: source ? recordIn(source) : emptyRecord() };
  } catch (error) {
    return { record: emptyRecord(), error };
  }
}

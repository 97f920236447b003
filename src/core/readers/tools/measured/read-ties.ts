import { messageOf, UserError } from '../../../base/errors/user-error';
import type { Problem } from '../../../base/problem';
import { FILE_START } from '../../../base/text/source';
import type { Source } from '../../../base/text/source';
import { oncePer } from '../../../base/cache';
import type { Reading } from '../../reader';
import { TIES_FILE } from './inputs';
import type { Occasion, TieInputs } from './inputs';
import { emptyRecord, formatRecord, parseRecord } from './record';
import type { TieRecord } from './record';
import { serversOf } from './servers';
import { Tying } from './tie/tie-tools';

/** The measured tools at their source, and the servers whose tools we don't have. */
export async function readTies(inputs: TieInputs): Promise<Reading & { parsed: string[] }> {
  const { record, error } = recordOf(inputs);
  const { entries, problems, packages, traced, parsed } = await Tying.of(inputs, record);
  const servers = serversOf(inputs, packages, traced);
  const unreadable: Problem[] = error
    ? [{ code: 'FILE_UNREADABLE', file: TIES_FILE, range: FILE_START, message: messageOf(error) }]
    : [];
  const broken = parsed.filter((outline) => outline.broken).map(({ source }) => source.file);
  return {
    ...servers,
    entries,
    broken,
    parsed: parsed.map(({ source }) => source.file),
    problems: [...unreadable, ...problems, ...servers.problems],
  };
}

/** The record's next text, which is undefined while there is nothing to record. */
export async function nextRecord(
  inputs: TieInputs,
  occasion: Occasion,
): Promise<{ text?: string; trusted: string[] }> {
  const { record, error } = recordOf(inputs);
  if (error instanceof UserError && error.key === 'formatNewer') throw error;
  const { next, trusted } = await Tying.of(inputs, record, occasion);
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

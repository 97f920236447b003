import type { Entry } from '../base/entries';
import type { HostId } from '../hosts/hosts';
import { messageOf, UserError } from '../base/errors/user-error';
import type { Files } from '../base/files';
import { LIMITS } from '../base/limits';
import type { Problem } from '../base/problem';
import type { ReadContext, Reader, Reading } from '../readers/reader';
import { INDEX_FILE, STORE } from '../memory/layout';
import { isUsersOwn } from '../hosts/locations';
import { readersOf } from '../readers/readers';
import { CODES } from '../base/codes';
import { FILE_START, Source } from '../base/text/source';

export interface FileReading extends Required<Reading> {
  /** Every other path that the readers asked for. A folder's listing is noted as `folder/`. */
  dependencies: string[];
  onOtherHosts: { host: HostId; entries: Entry[] }[];
}

export function isReadable(file: string): boolean {
  return file.endsWith('/') || readersOf(file).length > 0;
}

/** Runs every reader of a file. `text` stands in for the file's own. */
export async function readFile(
  file: string,
  context: ReadContext,
  text?: string,
  otherHosts: readonly HostId[] = [],
): Promise<FileReading> {
  const asked = new Set<string>();
  const files = noting(context.files, asked);
  const readings: Reading[] = [];
  const onOtherHosts: FileReading['onOtherHosts'] = [];
  try {
    if (file.endsWith('/')) files.list(file.slice(0, -1));
    else text ??= files.read(file);
    // A store without its index still has facts to show.
    if (file === INDEX_FILE && files.exists(STORE)) text ??= '';
    const source = text === undefined ? undefined : new Source(file, text);
    const readers = readersOf(file);
    const readFor = async (host: HostId, chosen: Reader[]): Promise<Reading[]> => {
      const results: Reading[] = [];
      for (const reader of chosen) {
        if (source) results.push(await reader.read(source, { ...context, files, host }));
      }
      return results;
    };
    readings.push(...(await readFor(context.host, readers)));
    const perHost = readers.filter((reader) => reader.perHost);
    for (const host of perHost.length > 0 ? otherHosts : []) {
      const { entries } = merged(await readFor(host, perHost));
      if (entries.length > 0) onOtherHosts.push({ host, entries });
    }
  } catch (error) {
    readings.push({ problems: [unreadable(file, error)] });
  }
  asked.delete(file);
  const { problems, ...rest } = merged(readings);
  return {
    ...rest,
    problems: isUsersOwn(file) ? problems.map(softened) : problems,
    dependencies: [...asked],
    onOtherHosts,
  };
}

function merged(readings: Reading[]): Required<Reading> {
  return {
    entries: readings.flatMap((reading) => reading.entries ?? []),
    problems: readings.flatMap((reading) => reading.problems ?? []),
    searchTools: readings.flatMap((reading) => reading.searchTools ?? []),
    agentCalls: readings.flatMap((reading) => reading.agentCalls ?? []),
    sets: readings.flatMap((reading) => reading.sets ?? []),
    memberships: readings.flatMap((reading) => reading.memberships ?? []),
    mounts: readings.flatMap((reading) => reading.mounts ?? []),
    declarations: readings.flatMap((reading) => reading.declarations ?? []),
    broken: readings.flatMap((reading) => reading.broken ?? []),
  };
}

/** One user's files never fail the gate. */
function softened(problem: Problem): Problem {
  const isError = (problem.severity ?? CODES[problem.code]) === 'error';
  return isError ? { ...problem, severity: 'warning' } : problem;
}

export function tooDeep(folder: string): FileReading {
  const message =
    `${folder} is over the limit of ${LIMITS.linkDepth} linked folders on one path. ` +
    'Link to its target directly, or list it under "exclude" in footprint.json.';
  const problem: Problem = { code: 'LIMIT_EXCEEDED', file: folder, range: FILE_START, message };
  return { ...merged([{ problems: [problem] }]), dependencies: [], onOtherHosts: [] };
}

export function unreadable(file: string, error: unknown): Problem {
  const refusal =
    error instanceof UserError ? error : new UserError('fileUnreadable', file, messageOf(error));
  const code = refusal.key === 'fileTooLarge' ? 'LIMIT_EXCEEDED' : 'FILE_UNREADABLE';
  return { code, file, range: FILE_START, message: refusal.message };
}

function noting(files: Files, asked: Set<string>): Files {
  const note = (path: string): string => {
    asked.add(path).add(files.realPath(path));
    return path;
  };
  return {
    read: (path) => files.read(note(path)),
    exists: (path) => files.exists(note(path)),
    realPath: (path) => files.realPath(note(path)),
    list: (folder) => {
      asked.add(`${folder}/`).add(`${files.realPath(folder)}/`);
      return files.list(folder);
    },
  };
}

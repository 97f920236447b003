import { Dependencies } from '../../base/dependencies';
import type { Entry } from '../../base/entries';
import type { HostId } from '../../hosts/hosts';
import { LIMITS } from '../../base/limits';
import { unreadable } from '../../base/problem';
import type { Problem } from '../../base/problem';
import type { AskImports } from '../../readers/imports';
import type { Answers } from './reading-cache';
import type { ReadContext, Reader, Reading } from '../../readers/reader';
import { INDEX_FILE, STORE } from '../../memory/layout';
import { hostBelow, isUsersOwn } from '../../hosts/locations';
import { readersOf } from './readers';
import { CODES } from '../../base/codes';
import type { Code } from '../../base/codes';
import { isOutside } from '../../base/paths';
import { FILE_START, overlaps, Source } from '../../base/text/source';
import { hashOf } from '../../base/text/hash';
import { listOf } from '../../base/text/values';
import { RecordedFiles } from '../recorded-files';
import { jsonByContentReader } from '../../languages/data/reader';

export interface FileReading extends Required<Reading> {
  /** Every other path that the readers asked for. */
  dependencies: string[];
  /** Those of them whose text was read. */
  inputs: string[];
  /** Those that were listed and held something, each with `digestOfListing`. */
  listings: [folder: string, digest: string][];
  onOtherHosts: { host: HostId; entries: Entry[] }[];
}

export function isReadable(file: string): boolean {
  return file.endsWith('/') || readersOf(file).length > 0;
}

/** Runs every reader of a file. `text` stands in for the file's own. */
export async function readFile(
  file: string,
  context: ReadContext,
  text?: string | Source,
  otherHosts: readonly HostId[] = [],
  onRead?: (reading: FileReading, answers: Answers) => void,
): Promise<FileReading> {
  const files = new RecordedFiles(context.files);
  const imports = new Dependencies({ imports: asking(context.askImports) });
  const askImports: AskImports = (...question) =>
    imports.ask('imports', question.join('\0')) as never;
  const readings: Reading[] = [];
  const onOtherHosts: FileReading['onOtherHosts'] = [];
  try {
    if (file.endsWith('/')) files.list(file.slice(0, -1));
    else text ??= files.read(file);
    // A store without its index still has facts to show.
    if (file === INDEX_FILE && files.exists(STORE)) text ??= '';
    const source = typeof text === 'string' ? new Source(file, text) : text;
    const matching = readersOf(file);
    const readers = matching.length > 0 ? matching : [jsonByContentReader];
    const readFor = async (host: HostId, chosen: Reader[]): Promise<Reading[]> => {
      if (!source) return [];
      const forHost = Object.assign({}, context, {
        files,
        askImports,
        host,
        onlyLoaded: host !== context.host,
      });
      const results: Reading[] = [];
      for (const reader of chosen) results.push(await reader.read(source, forHost));
      return results;
    };
    readings.push(...(await readFor(context.host, readers)));
    const perHost = readers.filter((reader) => reader.perHost);
    for (const host of perHost.length > 0 ? otherHosts : []) {
      const { entries, problems } = merged(await readFor(host, perHost));
      if (entries.length > 0) onOtherHosts.push({ host, entries });
      const known = readings.flatMap((reading) => reading.problems ?? []);
      readings.push({ problems: problemsOfOtherHost(problems, known) });
    }
    // A folder may have instructions for a host of which the project's root shows no sign.
    const host = perHost.length > 0 ? hostBelow(file) : undefined;
    if (host && ![context.host, ...otherHosts].includes(host)) {
      const known = [...readings, ...onOtherHosts].flatMap(({ entries = [] }) => entries);
      const isLoaded = known.some(({ load, reach }) => load !== 'optional' || reach);
      const { entries } = merged(isLoaded ? [] : await readFor(host, perHost));
      if (entries.some(({ reach }) => reach)) onOtherHosts.push({ host, entries });
    }
  } catch (error) {
    // A glob in `include` may well take in images and archives.
    if (isReadable(file)) readings.push({ problems: [unreadable(file, error)] });
  }
  const inputs = files.answers.flatMap(([kind, path, text]) =>
    kind === 'read' && typeof text === 'string' && path !== file ? path : [],
  );
  const listings = files.answers.flatMap(([kind, folder, entries]): FileReading['listings'] =>
    kind === 'list' && listOf(entries).length > 0 ? [[folder, digestOfListing(entries)]] : [],
  );
  const asked = new Set(files.answers.flatMap(([, path]) => [path, files.realPath(path)]));
  asked.delete(file);
  const all = merged(readings);
  const problems = [...all.problems, ...brokenImports(file, all.broken, all.problems)];
  const reading = Object.assign(all, {
    problems: isUsersOwn(file) || isOutside(file) ? problems.map(softened) : problems,
    dependencies: [...asked],
    inputs,
    listings,
    onOtherHosts,
  });
  onRead?.(reading, [...files.answers, ...imports.answers]);
  return reading;
}

export const digestOfListing = (entries: unknown): string => hashOf(JSON.stringify(entries));

export function isEmpty(reading: FileReading): boolean {
  return Object.values(reading).every((list: unknown[]) => list.length === 0);
}

/** Puts a question to the import graph in the form that it is recorded in. */
export function asking(askImports: AskImports): (question: string) => unknown {
  return (question) => askImports(...(question.split('\0') as Parameters<AskImports>));
}

const OF_EACH_HOST: Code[] = [
  'INSTRUCTIONS_TRUNCATED',
  'DESCRIPTION_TRUNCATED',
  'NEVER_LOADED',
  'SERVER_UNMEASURED',
  'SERVER_STALE',
];

/** What another host cuts or starts. What the chosen host has reported already is left out. */
function problemsOfOtherHost(problems: Problem[], known: Problem[]): Problem[] {
  const isKnown = ({ code, file, range }: Problem): boolean =>
    known.some((one) => one.code === code && one.file === file && overlaps(one.range, range));
  return problems
    .filter((problem) => OF_EACH_HOST.includes(problem.code) && !isKnown(problem))
    .map((problem) => ({ ...problem, ofOtherHost: true }));
}

function merged(given: Reading[]): Required<Reading> {
  // Most readers find nothing in most files.
  const readings = given.filter((reading) => Object.keys(reading).length > 0);
  return {
    entries: readings.flatMap((reading) => reading.entries ?? []),
    problems: readings.flatMap((reading) => reading.problems ?? []),
    searchTools: readings.flatMap((reading) => reading.searchTools ?? []),
    agentCalls: readings.flatMap((reading) => reading.agentCalls ?? []),
    sets: readings.flatMap((reading) => reading.sets ?? []),
    memberships: readings.flatMap((reading) => reading.memberships ?? []),
    serverSigns: readings.flatMap((reading) => reading.serverSigns ?? []),
    mounts: readings.flatMap((reading) => reading.mounts ?? []),
    declarations: readings.flatMap((reading) => reading.declarations ?? []),
    broken: readings.flatMap((reading) => reading.broken ?? []),
  };
}

/** An imported file may have no sign of a tool, and so is never parsed for its own sake. */
function brokenImports(file: string, broken: string[], problems: Problem[]): Problem[] {
  const reported = problems.flatMap((problem) =>
    problem.code === 'SYNTAX_ERROR' ? problem.file : [],
  );
  const message =
    'This file has a syntax error, and tools import from it. Fix it so that they are counted.';
  return broken
    .filter((one) => one !== file && !reported.includes(one))
    .map((one) => ({ code: 'SYNTAX_ERROR', file: one, range: FILE_START, message }));
}

/** One user's files, and those above the project, never fail the gate. */
function softened(problem: Problem): Problem {
  const isError = (problem.severity ?? CODES[problem.code]) === 'error';
  return isError ? { ...problem, severity: 'warning' } : problem;
}

export function tooDeep(folder: string): FileReading {
  const message =
    `${folder} is over the limit of ${LIMITS.linkDepth} linked folders on one path. ` +
    'Link to its target directly, or list it under "exclude" in footprint.json.';
  const problem: Problem = { code: 'LIMIT_EXCEEDED', file: folder, range: FILE_START, message };
  return asFileReading({ problems: [problem] });
}

/** For a reading that no reader of a file gave. */
export function asFileReading(reading: Reading): FileReading {
  return { ...merged([reading]), dependencies: [], inputs: [], listings: [], onOtherHosts: [] };
}

import { join } from 'pathe';
import picomatch from 'picomatch';
import { ancestorsOf, isWithin, parentOf } from '../../base/paths';
import type { Source } from '../../base/text/source';
import { TEXT_FILE } from '../measured/source/literals';
import type { Found, WatchInputs } from './inputs';

/** Most data files hold settings. */
const DATA_FILE = /\.(xml|ya?ml|toml|json)$/i;
const FOR_MODELS = /prompt|instruction|persona|agent|task|tool|context/i;
const PROMPT_PATH = /(^|\/)[\w-]*(prompt|instruction)[\w-]*[./]/i;
/** Written for people, or for their editor's agent. */
const FOR_PEOPLE = /(^|\/)(docs?\/|\.\w+\/|(README|CHANGELOG|LICENSE)\b)/i;
const HIDDEN_FOLDER = /^(.*\/)?\.\w+(?=\/)/;

/**
 * The files that a path may name. `*` stands for a part of it that only a run would tell.
 * `strangers` have no more than a common name to go by, and belong to something else.
 */
export function filesNamed(
  written: string,
  from: string,
  inputs: WatchInputs,
): { files: string[]; strangers: string[] } {
  const path = written.replace(/^(\*+\/|\.?\/)+/, '');
  const matches = nearestMatches(path, from, inputs);
  const isCommon = path === 'SKILL.md' || new Set(matches.map(parentOf)).size > 1;
  if (!isCommon || path.includes('/')) return { files: matches, strangers: [] };
  const isOwn = (file: string): boolean =>
    isWithin(inputs.packageOf(from), file) && isWithin(HIDDEN_FOLDER.exec(file)?.[0] ?? '', from);
  return { files: matches.filter(isOwn), strangers: matches.filter((file) => !isOwn(file)) };
}

function nearestMatches(path: string, from: string, inputs: WatchInputs): string[] {
  if (!/^[\w*.][\w*./@-]*$/.test(path) || /^\*+\.\w+$/.test(path)) return [];
  const folders = ancestorsOf(from);
  const exact = folders.map((folder) => join(folder, path)).find((file) => inputs.read(file));
  if (exact !== undefined) return [exact];
  const isMatch = picomatch(`**/${path.replace(/\*+/g, '*')}`, { dot: true });
  const matches = inputs.others().filter((file) => isMatch(file));
  const nearest = folders.find((folder) => matches.some((file) => isWithin(folder, file)));
  return matches.filter((file) => isWithin(nearest ?? '', file));
}

export function isTextFile(path: string): boolean {
  return DATA_FILE.test(path) ? FOR_MODELS.test(path) : TEXT_FILE.test(path);
}

/** The prompts, by their paths, beside or below these source files and in no other package. */
export function promptFiles(sources: string[], inputs: WatchInputs): string[] {
  const folders = [
    ...new Set(sources.flatMap((file) => [parentOf(file), parentOf(parentOf(file))])),
  ];
  const isOurs = (folder: string): boolean => sources.some((file) => isWithin(folder, file));
  return inputs
    .others()
    .filter((file) => TEXT_FILE.test(file) && PROMPT_PATH.test(file) && !FOR_PEOPLE.test(file))
    .filter((file) => folders.some((folder) => isWithin(folder, file)))
    .filter((file) => isOurs(inputs.packageOf(file)));
}

export function wholeFile(source: Source): Found {
  // A comment starts no deeper than the keys do. Below them, `#` starts a heading in a text.
  const comments = /\.(ya?ml|toml)$/.test(source.file) ? /^ {0,2}#.*/gm : /\{#[^]*?#\}/g;
  const text = source.text.replace(comments, '');
  return { source, start: 0, end: source.text.search(/\r?\n|$/), holder: '', text };
}

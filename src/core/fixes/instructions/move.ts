import { dirname, join } from 'pathe';
import { UserError } from '../../base/errors/user-error';
import { nameOf, parentOf } from '../../base/paths';
import type { UntitledFix } from '../../base/problem';
import type { FileChange } from '../../base/text/edits';
import { Source } from '../../base/text/source';
import { ALL_HOSTS, HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { foldersOf } from '../../hosts/locations';
import { pathFrom } from '../../hosts/parts';
import { scopeLines } from '../../hosts/scoped-rule';
import { isPersonal } from '../../base/files';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { pathsNamed } from '../../readers/markdown/dead-paths';
import { extractSection, newFile } from '../../readers/markdown/extract-section';
import { isInstructionsFile } from '../../readers/markdown/instructions-load';
import { movablePart } from '../../readers/markdown/movable-part';
import type { MovablePart } from '../../readers/markdown/movable-part';
import { placeholdersIn } from '../../readers/markdown/placeholders';
import { freeName } from '../../readers/markdown/references';
import { sectionsOf, withSubsections } from '../../readers/markdown/sections';
import { skillNameOf } from '../ladder/scaffold';
import { ruleFolderFor, skillFolderFor } from './destinations';
import type { Folder, RulePlace } from './destinations';
import { hostsReading, sourceToEdit } from './movable';
import { asWords, descriptionOf } from './subjects';

/** One section of an instruction file, and the host whose format its new file takes. */
interface Move {
  project: ProjectView;
  item: Item;
  host: HostId;
  source: Source;
  section: MovablePart;
  /** Its own and the one above it. */
  titles: string[];
}

const NAME_WORDS = 4;

export function sectionToSkill(move: Move): UntitledFix {
  const { project, item, host, source, section, titles } = move;
  const place = skillFolderFor(item, host, project);
  if (!place)
    throw new UserError('cannotEdit', source.file, 'This coding agent reads no skills here.');
  const name = freeSkillName(section.title, project);
  const skill = `${place.folder}/${name}/SKILL.md`;
  // In SKILL.md itself, a host would fill in `$1` and run the command after a `!`.
  const isInert = placeholdersIn(section.text, new Source(skill, '')).length === 0;
  const file = isInert ? skill : join(dirname(skill), 'references/instructions.md');
  const { lines, change } = extract(move, file, 'Before work on this, read', 'its skill');
  const description = descriptionOf(section, titles);
  const head = ['---', `name: ${name}`, `description: ${JSON.stringify(description)}`, '---', ''];
  const fileOf = (path: string, all: string[]): FileChange =>
    newFile(path, [...all, ''].join(source.eol), source);
  const created = isInert
    ? [fileOf(skill, [...head, ...lines])]
    : [
        fileOf(skill, [...head, 'Read [the instructions](references/instructions.md) in full.']),
        fileOf(file, lines),
      ];
  return { changes: [...created, change], notes: notesOn(source, place) };
}

export function sectionToRule(move: Move, place: RulePlace, globs: string[]): UntitledFix {
  const { project, source, section } = move;
  const { folder, rule } = place;
  const file = `${folder}/${freeName(asWords(section.title), folder, project.files, rule.suffix)}`;
  const paths = globs.map((glob) => `\`${glob}\``).join(', ');
  const { lines, change } = extract(move, file, `For ${paths}, follow`, 'this rule');
  const text = [...scopeLines(rule, globs), '', ...lines, ''].join(source.eol);
  return { changes: [newFile(file, text, source), change], notes: notesOn(source, place) };
}

/** To a rule of the host or, where it has none that Git keeps, to the folder's own instruction file. */
export function sectionToScope(move: Move, glob: string): UntitledFix {
  const { project, item, host, source } = move;
  const { files, context } = project;
  const place = ruleFolderFor(item, project, host);
  const isKept = place && !context.isIgnored?.(`${place.folder}/new${place.rule.suffix}`, files);
  if (isKept) return sectionToRule(move, place, [glob]);
  const name = nameOf(item.entry.file);
  const file = glob.replace(/\*\*$/, name);
  const { title, instructions } = HOSTS[host];
  if (file === glob || !instructions.names.includes(name) || files.realPath(file) !== file)
    throw new UserError('cannotEdit', source.file, `${title} has no place for a rule on ${glob}.`);
  const { lines, change } = extract(move, file, `For \`${glob}\`, follow`, 'its instructions');
  const nested = project.source(file);
  const lead = nested.text && nested.eol.repeat(nested.text.endsWith('\n') ? 1 : 2);
  const text = lead + [...lines, ''].join((nested.text ? nested : source).eol);
  const at = nested.text.length;
  const added = { file, from: source.file, edits: [{ start: at, end: at, text }] };
  return { changes: [added, change], notes: notesOn(source, { folder: file, unserved: [] }) };
}

/** Throws a UserError where the file no longer has the section, or it must stay. */
export function moveOf(item: Item, key: string, host: HostId, project: ProjectView): Move {
  const source = sourceToEdit(item, project);
  const around = withSubsections(sectionsOf(source, host)).filter((one) =>
    `${key}/`.startsWith(`${one.key}/`),
  );
  const found = around.at(-1);
  const section = found?.key === key ? movablePart(source, found) : undefined;
  if (!section) throw new UserError('fileChanged', source.file);
  // A heading in a generated block, or one that names the file, tells nothing of those below it.
  const telling = around.filter(
    (one) => one === found || (movablePart(source, one) && !isInstructionsFile(one.title)),
  );
  const titles = telling.slice(-2).map(({ title }) => title);
  return { project, item, host, source, section, titles };
}

/** What is left in the section's place is `lead`, and a link to `file` on the `words`. */
function extract(
  { project, item, host, source, section }: Move,
  file: string,
  lead: string,
  words: string,
): { lines: string[]; change: FileChange } {
  const { files } = project;
  const [realFile, target] = [files.realPath(source.file), files.realPath(file)];
  const readers = hostsReading(item, project);
  const readAt = readers.find((reader) => reader.host === host)?.file ?? realFile;
  // One link can't lead there from two folders, so its words give the path from the root.
  const isReadElsewhere = readers.some((reader) => dirname(reader.file) !== dirname(readAt));
  const isImport = (mention: string): boolean => {
    const path = pathFrom(parentOf(realFile), mention);
    return path !== undefined && (isPersonal(path) || files.exists(path));
  };
  const pointer = (url: string): string => `${lead} [${isReadElsewhere ? target : words}](${url}).`;
  const to = { file: target, pointer, isImport, realFile };
  const asRead = new Source(readAt, source.text);
  const { text, edits, hasImports } = extractSection(asRead, section, to, files);
  const linksStart = target === file ? 'this file' : `${dirname(target)}/`;
  const origin = `This is a part of ${realFile}. Links start from ${linksStart}, and other paths from the project's root.`;
  // Not every host expands an import, in every kind of file.
  const imports = hasImports ? ' A path after an @ is a link too: read that file as well.' : '';
  // A model takes a skill's paths to start from the skill's folder.
  const needsOrigin = hasImports || (/(^|\/)skills\//.test(file) && pathsNamed(text).length > 0);
  return {
    lines: needsOrigin ? [origin + imports, '', text] : [text],
    change: { file: source.file, edits },
  };
}

function notesOn(source: Source, { folder, unserved }: Folder): string[] {
  return [
    'Moved text no longer applies to every task: the model follows it only once it loads it.',
    ...unserved.map(
      ({ title }) =>
        `${title} does not look in ${folder}: it finds moved text by the link left in ${source.file}.`,
    ),
  ];
}

/** The ending keeps it apart from a host's own commands, such as /review. */
function freeSkillName(title: string, { files, ledger }: ProjectView): string {
  const words = skillNameOf(asWords(title).replace(/\(.*\)/, '')).split('-');
  const telling = words.length > NAME_WORDS ? words.filter(({ length }) => length > 3) : words;
  const start = telling.slice(0, NAME_WORDS).join('-').slice(0, 48).replace(/-$/, '') || 'project';
  const stem = /(^|-)guide(line)?s?$/.test(start) ? start : `${start}-guide`;
  const folders = ALL_HOSTS.flatMap(({ skill }) => foldersOf(skill, files));
  const isTaken = (name: string): boolean =>
    ledger.find(name).some(({ account }) => account !== 'personal') ||
    folders.some((folder) => !isPersonal(folder) && files.exists(`${folder}/${name}`));
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem}-${number}`;
  return name;
}

import { lowerBound } from '../../base/entries';
import { basename } from 'pathe';
import type { InstructionsEntry, Load } from '../../base/entries';
import { UserError } from '../../base/errors/user-error';
import type { Files } from '../../base/files';
import { HOSTS } from '../../hosts/hosts';
import { Source } from '../../base/text/source';
import type { Problem } from '../../base/problem';
import type { ReadContext, Reader, Reading } from '../reader';
import { readFrontmatter } from './frontmatter';
import { frontmatterProblems } from './frontmatter-problems';
import { cutOf } from './instructions-cap';
import {
  isIgnoredOverride,
  isInstructionsFile,
  isPersonalInstructions,
  isRuleFile,
  verdictOn,
} from './instructions-load';
import { contentOf, resolveMention } from './instructions-text';
import { isTextFile } from './text-files';

/** One file in a tree of imports. */
interface Node {
  entry: InstructionsEntry;
  mentions: string[];
  depth: number;
  parent?: Node;
}

/** Instruction files and rules, with what they import. */
export const instructionsReader: Reader = {
  perHost: true,
  matches: isInstructionsFile,
  read,
};

async function read(source: Source, context: ReadContext): Promise<Reading> {
  const frontmatter = isRuleFile(source.file) ? readFrontmatter(source.text) : undefined;
  const { load, note, unscoped } = verdictOn(source.file, frontmatter, context);
  const cut = load === 'optional' ? undefined : cutOf(source, context);
  const imports = load !== 'optional' && !cut && HOSTS[context.host].instructions.importDepth > 0;
  const { text, mentions } = cut
    ? { text: cut.text, mentions: [] }
    : await contentOf(source, context.host, imports);
  const personal = isPersonalInstructions(source.file) || isIgnoredOverride(source.file, context);
  const entry = entryOf(source, text, load, note, personal);
  const problems = cut ? [cut.problem] : [];
  if (unscoped && frontmatter) {
    const outcome = 'Claude Code will skip "paths", and send this rule on every turn.';
    problems.push(...frontmatterProblems(source, frontmatter, outcome));
  }
  const entries = await withImports({ entry, mentions, depth: 0 }, context, problems);
  return { entries, problems };
}

function entryOf(
  source: Source,
  text: string,
  load: Load,
  note: string,
  personal: boolean,
): InstructionsEntry {
  return {
    kind: 'instructions',
    name: basename(source.file),
    file: source.file,
    range: source.range(0, source.text.length),
    nameRange: source.lineRange(0),
    load,
    notes: [note],
    ...(personal && { personal }),
    text,
    imports: [],
  };
}

/** An import that can't be read leaves its importer partial. */
function readImport(
  importer: InstructionsEntry,
  file: string,
  files: Files,
  problems: Problem[],
): string | undefined {
  try {
    return files.read(file);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (!importer.personal && isPersonalInstructions(file)) return undefined;
    const code = error.key === 'fileTooLarge' ? 'LIMIT_EXCEEDED' : 'FILE_UNREADABLE';
    problems.push({ code, file: importer.file, range: importer.nameRange, message: error.message });
    (importer.gaps ??= []).push(lowerBound(`@${file}`));
    return undefined;
  }
}

/** Breadth first, so that each file is reached by its shortest way, and only once. */
async function withImports(
  root: Node,
  context: ReadContext,
  problems: Problem[],
): Promise<InstructionsEntry[]> {
  const { files, host } = context;
  const { importDepth } = HOSTS[host].instructions;
  if (root.mentions.length === 0) return [root.entry];
  const seen = new Set([files.realPath(root.entry.file)]);
  const nodes = [root];
  // Personal files wait their turn, so that they never take a project file's place.
  const waiting: [Node, string][] = [];
  const add = async (parent: Node, file: string): Promise<void> => {
    const written = readImport(parent.entry, file, files, problems);
    if (written === undefined || written.includes('\0')) return;
    const real = files.realPath(file);
    if (seen.has(real)) return;
    seen.add(real);
    const [source, depth] = [new Source(file, written), parent.depth + 1];
    const { text, mentions } = await contentOf(source, host, depth < importDepth);
    const personal = parent.entry.personal || isPersonalInstructions(file);
    const entry = entryOf(
      source,
      text,
      root.entry.load,
      `${parent.entry.file} imports it.`,
      personal,
    );
    for (let above: Node | undefined = parent; above; above = above.parent) {
      if (above.entry.personal || !personal) above.entry.imports.push(file);
    }
    nodes.push({ entry, mentions, depth, parent });
  };
  for (const [index, node] of nodes.entries()) {
    // A linked file's imports start from where it really lies.
    const importer = files.realPath(node.entry.file);
    for (const mention of new Set(node.mentions)) {
      const file = resolveMention(importer, mention);
      if (file === undefined || !isTextFile(file)) continue;
      if (!node.entry.personal && isPersonalInstructions(file)) waiting.push([node, file]);
      else await add(node, file);
    }
    if (index < nodes.length - 1) continue;
    for (const [parent, file] of waiting.splice(0)) await add(parent, file);
  }
  return nodes.map(({ entry }) => entry);
}

import { basename } from 'pathe';
import type { InstructionsEntry, Load } from '../../entries';
import { HOSTS } from '../../hosts/hosts';
import { Source } from '../../text/source';
import type { ReadContext, Reader, Reading } from '../reader';
import { readFrontmatter } from './frontmatter';
import { cutOf } from './instructions-cap';
import { isInstructionsFile, isPersonalInstructions, verdictOn } from './instructions-load';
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
export const instructionsReader: Reader = { matches: isInstructionsFile, read };

async function read(source: Source, context: ReadContext): Promise<Reading> {
  const { load, note } = verdictOn(source.file, readFrontmatter(source.text), context);
  const cut = load === 'optional' ? undefined : cutOf(source, context);
  const imports = load !== 'optional' && !cut && HOSTS[context.host].instructions.importDepth > 0;
  const { text, mentions } = cut
    ? { text: cut.text, mentions: [] }
    : await contentOf(source, context.host, imports);
  const entry = entryOf(source, text, load, note, isPersonalInstructions(source.file));
  const entries = await withImports({ entry, mentions, depth: 0 }, context);
  return { entries, problems: cut ? [cut.problem] : [] };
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

/** Breadth first, so that each file is reached by its shortest way, and only once. */
async function withImports(root: Node, context: ReadContext): Promise<InstructionsEntry[]> {
  const { files, host } = context;
  const { importDepth } = HOSTS[host].instructions;
  if (root.mentions.length === 0) return [root.entry];
  const seen = new Set([files.realPath(root.entry.file)]);
  const nodes = [root];
  // Personal files wait their turn, so that they never take a project file's place.
  const waiting: [Node, string][] = [];
  const add = async (parent: Node, file: string): Promise<void> => {
    const written = files.read(file);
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
    for (const mention of new Set(node.mentions)) {
      const file = resolveMention(node.entry.file, mention);
      if (file === undefined || !isTextFile(file)) continue;
      if (!node.entry.personal && isPersonalInstructions(file)) waiting.push([node, file]);
      else await add(node, file);
    }
    if (index < nodes.length - 1) continue;
    for (const [parent, file] of waiting.splice(0)) await add(parent, file);
  }
  return nodes.map(({ entry }) => entry);
}

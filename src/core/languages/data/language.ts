import { FileCache } from '../../base/cache';
import type { Problem } from '../../base/problem';
import type { Source } from '../../base/text/source';
import { JSON_SYNTAX } from '../../syntax/data/json';
import type { DataSyntax, Earlier } from '../../syntax/data/syntax';
import { member, OverLimit, type Data, type Parsed } from '../../syntax/data/tree';
import { overLimit } from '../language';
import type { Language, ReadFile } from '../language';
import { editsFor } from './edit';
import { factsOf } from './facts';
import { findLists, nameOf, type Located, type ToolList } from './find';
import { isTool } from './shapes';
import { isYaml, siteOf } from './written';

/** What a broken file shows of a tool where none of it can be parsed. */
const SCHEMA_OF_A_TOOL = /input_?schema["']?\s*:?[\s{]*["']?(?:type\W+object|properties)/i;

const parses = new FileCache<Parsed & Omit<Earlier, 'text'> & { lists: ToolList[] }>(4);

export const dataLanguage: Language<Located> = {
  async read(source, _context, use) {
    const syntax = isYaml(source.file)
      ? (await import('../../syntax/data/yaml')).YAML_SYNTAX
      : JSON_SYNTAX;
    return use({
      ...readWithin(source, syntax),
      edit: (operations) => [{ file: source.file, edits: editsFor(source, syntax, operations) }],
    });
  },
};

function readWithin(source: Source, syntax: DataSyntax): Omit<ReadFile<Located>, 'edit'> {
  const { file, text } = source;
  try {
    const { root, fault, lists } = parses.get(source.key, text, (earlier) => {
      const isWanted = (node: Data): boolean => nameOf(node) !== undefined && isTool(node);
      const kept = earlier && { ...earlier.value, text: earlier.text };
      const parsed = syntax.parse(text, kept, isWanted);
      const lists = findLists(parsed.root);
      const tools = lists.flatMap((list) => list.tools.map(({ node }) => node));
      return { ...parsed, lists, nodes: tools.filter(({ damaged }) => !damaged) };
    });
    const facts = { ...factsOf(file, root, lists), problems: cursorProblems(source, lists) };
    if (!fault) return facts;
    if (lists.length === 0 && !SCHEMA_OF_A_TOOL.test(text))
      return { ...facts, sets: [], broken: [file] };
    const syntaxError = { site: siteOf(file, fault), cause: fault.cause };
    return { ...facts, syntaxError, broken: [file] };
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    const problems = [overLimit(file, error.message, source.range(error.offset, error.offset + 1))];
    return { language: 'data', tools: [], sets: [], lists: [], problems };
  }
}

/** A file may hold several pages, of which only the last must have no cursor. */
function cursorProblems(source: Source, lists: ToolList[]): Problem[] {
  const page = lists.findLast(({ node }) => node.key?.text === 'tools');
  const cursor = member(page?.owner?.node, 'nextCursor');
  if (!cursor?.value) return [];
  const message =
    "This is one page of a longer tool list, so the floor is too low. Add the other pages' " +
    'tools and remove "nextCursor", or measure the server with "footprint capture".';
  const range = source.range(cursor.key?.start ?? cursor.start, cursor.end);
  return [{ code: 'TOOLS_INCOMPLETE', file: source.file, range, message }];
}

import { LRUCache } from 'lru-cache';
import type { ToolEntry } from '../../../base/entries';
import { comparePositions, type Source } from '../../../base/text/source';
import type { Reader, Reading } from '../../reader';
import { OverLimit } from './data';
import { deferralEdits } from './defer';
import { Definitions } from './definitions';
import { entryOf } from './entries';
import { findLists, type FoundTool } from './find';
import { cursorProblems, deferralProblems, problemAt, syntaxProblem } from './problems';
import { Request } from './request';
import { mayHoldTools } from './shapes';
import { JSON_SYNTAX, type Earlier, type Syntax } from './syntax';

/** The last parse of the few files being edited, so that a keystroke re-reads one tool. */
const recent = new LRUCache<string, Earlier & { definitions: Definitions }>({
  max: 4,
  maxSize: 8 * 2 ** 20,
  sizeCalculation: ({ text }) => text.length,
});

/** Tool definitions in JSON, JSONC and YAML, known by their shape. */
export const toolListReader: Reader = {
  matches: (file) => /\.(jsonc?|ya?ml)$/i.test(file) && !/(^|\/)\.(footprint|foundry)\//.test(file),

  read(source) {
    if (!mayHoldTools(source.text)) return {};
    return withSyntax(source, (syntax) => readTools(source, syntax));
  },

  setDeferred: (source, tools, deferred) =>
    withSyntax(source, (syntax) => {
      const edits = deferralEdits(source, syntax, tools, deferred);
      return edits.length > 0 ? [{ file: source.file, edits }] : [];
    }),
};

function withSyntax<T>(source: Source, use: (syntax: Syntax) => T): T | Promise<T> {
  if (!/\.ya?ml$/i.test(source.file)) return use(JSON_SYNTAX);
  return import('./yaml').then(({ YAML_SYNTAX }) => use(YAML_SYNTAX));
}

function readTools(source: Source, syntax: Syntax): Reading {
  const earlier = recent.get(source.file);
  recent.delete(source.file);
  let parsed;
  try {
    parsed = syntax.parse(source.text, earlier);
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    const message = `${source.file} ${error.message}. Simplify it, or list it under "exclude" in footprint.json.`;
    const span = { start: error.offset, end: error.offset + 1 };
    return { problems: [problemAt(source, 'LIMIT_EXCEEDED', span, message)] };
  }
  const { root, fault, intact, pieces } = parsed;
  const lists = findLists(root);
  if (lists.length === 0) return {};

  const definitions = new Definitions();
  const requests = lists.map((list) => new Request(list));
  const entries = requests.flatMap((request) =>
    request.list.tools.map((tool) => {
      const definition = definitions.of(tool, earlier?.definitions);
      return entryOf(source, tool, definition, request, fault !== undefined);
    }),
  );
  const tools = lists.flatMap((list) => list.tools);
  qualifyNamesakes(entries, tools);
  const nodes = intact ?? tools.map(({ node }) => node);
  recent.set(source.file, { text: source.text, nodes, pieces, definitions });

  const problems = fault
    ? [syntaxProblem(source, fault)]
    : requests.flatMap((request) => deferralProblems(source, request));
  const searches = requests.flatMap((request) => request.searches.map(({ kind }) => kind));
  return {
    entries: entries.sort((a, b) => comparePositions(a.range.start, b.range.start)),
    problems: [...problems, ...cursorProblems(source, lists)],
    searchTools: [...new Set(searches)],
  };
}

/** Two namespaces may each have a function of one name, and both are sent. */
function qualifyNamesakes(entries: ToolEntry[], tools: FoundTool[]): void {
  const counts = new Map<string, number>();
  for (const { name } of entries) counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const [index, entry] of entries.entries()) {
    const namespace = tools[index]?.namespace;
    if (!namespace || counts.get(entry.name) === 1) continue;
    // Joined into a new string, as `+` would keep the file's text alive.
    entry.name = [namespace, entry.name].join('.');
  }
}

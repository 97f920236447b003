import type { ParsedNode } from 'yaml';
import { yamlEdits } from '../yaml-edit';
import { container, type Data, type Parsed } from './tree';
import type { DataSyntax, Earlier } from './syntax';
import { Converter } from './yaml-converter';
import { parseDocuments, PIECE_LENGTH, PiecewiseYaml, type Pieces } from './yaml-pieces';

export const YAML_SYNTAX: DataSyntax = {
  parse: (text, earlier) => parseYaml(withoutLoneCr(text), earlier),
  edits(text, changes) {
    const documents = parseDocuments(withoutLoneCr(text));
    return changes.flatMap(({ path: [index, ...path], value }) => {
      const root = documents[Number(index)]?.contents;
      return root ? yamlEdits(text, root, path, value) : [];
    });
  },
};

/** YAML allows a lone CR as a line end, and the yaml package doesn't. No offset moves. */
function withoutLoneCr(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

function parseYaml(text: string, earlier?: Earlier): Parsed & { pieces?: Pieces } {
  const piecewise = new PiecewiseYaml(text, earlier?.pieces);
  const { pieces } = piecewise;
  const quick = text.length > PIECE_LENGTH ? piecewise.documents() : undefined;
  if (quick) return { ...convert(text, quick, []), pieces };

  const documents = parseDocuments(text);
  const errors = documents.flatMap((document) => document.errors);
  const whole = convert(
    text,
    documents.map(({ contents }) => contents),
    errors.map(({ pos }) => pos[0]),
  );
  const [first] = errors;
  const fault = first
    ? { start: first.pos[0], end: first.pos[1], cause: first.message }
    : whole.fault;
  return { root: whole.root, fault, pieces };
}

function convert(text: string, documents: (ParsedNode | null)[], damage: number[]): Parsed {
  const converter = new Converter(text);
  const root = container('list', 0);
  root.children = documents.map((document) => converter.convert(document, 1, 0));
  const offsets = [...damage, ...converter.faults.map(({ start }) => start)];
  markDamage(
    root,
    offsets.sort((a, b) => a - b),
  );
  return { root, fault: converter.faults[0] };
}

/** Gives each of the sorted offsets to the last child that starts at or before it. */
function markDamage(node: Data, offsets: number[]): void {
  for (const child of offsets.length > 0 ? node.children.toReversed() : []) {
    if (child.shared === 'alias') continue;
    const start = child.key?.start ?? child.start;
    const own = offsets.splice(offsets.findLastIndex((offset) => offset < start) + 1);
    if (own.length > 0) child.damaged = true;
    markDamage(child, own);
  }
}

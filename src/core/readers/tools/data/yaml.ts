import type { ParsedNode } from 'yaml';
import { yamlEdits } from '../../../syntax/yaml-edit';
import { container, type Data, type SyntaxFault, type Parsed } from './data';
import type { Earlier, Parse, Syntax } from './syntax';
import { Converter } from './yaml-converter';
import { faultsOf, parseDocuments, PIECE_LENGTH, PiecewiseYaml } from './yaml-pieces';

export const YAML_SYNTAX: Syntax = {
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

/** A guess is either an error, or valid YAML that doesn't split by indentation. */
function parseYaml(text: string, earlier?: Earlier): Parse {
  const piecewise = (): PiecewiseYaml => new PiecewiseYaml(text, earlier?.pieces);
  const quick = text.length > PIECE_LENGTH && !isFlow(text) ? piecewise() : undefined;
  if (quick?.guesses.length === 0) {
    return { ...convert(text, quick.documents, []), pieces: quick.pieces };
  }
  const recovered = (
    { documents, guesses, pieces }: PiecewiseYaml,
    fault?: SyntaxFault,
  ): Parse => ({
    root: convert(text, documents, guesses).root,
    fault,
    pieces,
  });
  const fault = quick?.firstFault();
  if (quick && fault) return recovered(quick, fault);

  const documents = parseDocuments(text);
  const faults = faultsOf(documents);
  const places = faults.map(({ start }) => start);
  const roots = documents.map(({ contents }) => contents);
  if (faults.length === 0 || isFlow(text)) {
    const whole = convert(text, roots, places);
    return { root: whole.root, fault: faults[0] ?? whole.fault };
  }
  return recovered(quick ?? piecewise(), faults[0]);
}

function isFlow(text: string): boolean {
  return /^\s*[{[]/.test(text);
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

import type { ToolDefinition } from '../../base/entries';
import { subschemas } from '../../base/schemas';
import { descriptionsOf } from './trim';
import type { Trim } from './trim';

// Words go, so a person decides.

const TAGGED_EXAMPLES = /<(examples?)>[^]{0,20000}?<\/\1>\n*/gi;
const EXAMPLES_HEADING = /^(#{1,6} |\*\*)?(usage )?examples?( usage)?(:\*\*|\*\*:?|:)?$/i;
const RESULTS_HEADING = /^(returns?|raises|yields):$/i;

export const examples: Trim = {
  id: 'examples',
  effect: 'drops',
  title: 'Remove the examples',
  cutsOf(definition) {
    const keywords = subschemas(definition.inputSchema).flatMap(([schema, path]) =>
      ['examples', 'example']
        .filter((key) => key in schema)
        .map((key) => [{ path: ['inputSchema', ...path, key] }]),
    );
    const withoutExamples = (text: string): string =>
      withoutSection(text.replace(TAGGED_EXAMPLES, ''), EXAMPLES_HEADING);
    return [...keywords, ...textCuts(definition, withoutExamples)];
  },
};

/** A model needs them least to choose a tool, and sees the result once it has called. */
export const results: Trim = {
  id: 'results',
  effect: 'drops',
  title: 'Remove the "Returns:" and "Raises:" sections of descriptions',
  cutsOf: (definition) => textCuts(definition, (text) => withoutSection(text, RESULTS_HEADING)),
};

function textCuts(
  definition: ToolDefinition,
  cut: (text: string) => string,
): ReturnType<Trim['cutsOf']> {
  return descriptionsOf(definition).flatMap(([text, path]) => {
    const [whole, rest] = [text.trim(), cut(text)];
    // The white space around it places the quotes of a docstring.
    return rest === whole || rest === ''
      ? []
      : [[{ path, value: text.replace(whole, () => rest) }]];
  });
}

/** A section runs from its heading over the lists, code and indented lines below it. */
function withoutSection(text: string, heading: RegExp): string {
  let [indent, fenced, isFirst] = [-1, false, false];
  const kept = text.split('\n').filter((line) => {
    const [bare, depth] = [line.trim(), line.length - line.trimStart().length];
    const isFence = bare.startsWith('```');
    const belongs =
      fenced || isFence || isFirst || bare === '' || depth > indent || /^([-*•]|\d+\.) /.test(bare);
    if (isFence) fenced = !fenced;
    if (bare !== '') isFirst = false;
    if (!fenced && heading.test(bare)) [indent, isFirst] = [depth, true];
    else if (!belongs) indent = -1;
    return indent < 0;
  });
  return kept.join('\n').trim();
}

const SENTENCES = /(?<=[.!?。])\s+(?=\p{Lu})|\n\s*\n/u;

/** Never applied: it only shows how much a rewrite could save at the most. */
export const firstSentence: Trim = {
  id: 'shorten',
  effect: 'drops',
  title: 'Shorten each description to one sentence',
  cutsOf({ description }) {
    const [value = ''] = description.trim().split(SENTENCES, 1);
    return value.length < description.trim().length ? [[{ path: ['description'], value }]] : [];
  },
};

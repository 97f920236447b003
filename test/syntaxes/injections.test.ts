import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json';

// Just the scopes that the injections look for. The editor suite tries them on the real grammar.
const MARKDOWN = {
  scopeName: 'text.html.markdown',
  patterns: [
    { begin: '\\A---$', end: '^---$', contentName: 'meta.embedded.block.frontmatter' },
    { begin: '^```', end: '^```', name: 'markup.fenced_code.block.markdown' },
    { begin: '^- ', end: '$', name: 'markup.list.unnumbered.markdown' },
  ],
};

const { grammars } = manifest.contributes;
const wasm = createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm');
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(readFileSync(wasm)).then(() => oniguruma),
  getInjections: (scope) =>
    grammars.filter(({ injectTo }) => injectTo.includes(scope)).map(({ scopeName }) => scopeName),
  loadGrammar: async (scope) => {
    const path = grammars.find(({ scopeName }) => scopeName === scope)?.path;
    if (!path) return MARKDOWN;
    return JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'));
  },
});
const grammar = await registry.loadGrammar(MARKDOWN.scopeName);

/** The text that our grammars colour, with its scope. Punctuation is left out. */
function coloured(text) {
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)])
      .filter(([, scope]) => scope.endsWith('.footprint') && !scope.startsWith('punctuation'));
  });
}

describe('routing keys', () => {
  test.each([
    ['model: sonnet', 'model', 'sonnet'],
    ['model: "claude-opus-4-6"', 'model', 'claude-opus-4-6'],
    ['model: opus[1m]  ', 'model', 'opus[1m]'],
    ["effort: 'xhigh'", 'effort', 'xhigh'],
    ['reasoning-effort: low', 'reasoning-effort', 'low'],
  ])('`%s` is coloured in frontmatter', (line, key, value) => {
    expect(coloured(`---\nname: a\n${line}\n---`)).toEqual([
      [key, 'keyword.control.routing.footprint'],
      [value, `support.type.${key === 'model' ? 'model' : 'effort'}.footprint`],
    ]);
  });

  test('a comment after the value stays a comment', () => {
    expect(coloured('---\nmodel: haiku # cheap\n---').at(-1)).toEqual([
      '# cheap',
      'comment.line.number-sign.footprint',
    ]);
  });

  test.each(['model: Corolla', 'model: sonnets', '  model: opus', 'effort: "low', 'effort:low'])(
    '`%s` is left to YAML',
    (line) => expect(coloured(`---\n${line}\n---`)).toEqual([]),
  );

  test('the same line in the body is prose', () => {
    expect(coloured('---\nname: a\n---\nmodel: opus')).toEqual([]);
  });
});

describe('memory-index lines', () => {
  const LINE = '- **fact-0012** · decision · Refunds go to the card `payments`';

  test("a line's id and type are coloured", () => {
    expect(coloured(`# Index\n${LINE}`)).toEqual([
      ['fact-0012', 'entity.name.function.fact-id.footprint'],
      ['decision', 'support.type.fact.footprint'],
    ]);
  });

  test.each([
    ['an ordinary bold item', '- **Note** · this · that'],
    ['a fact named in passing', '- See **fact-0012** · decision · for more'],
    ['a line in a code fence', `\`\`\`\n${LINE}\n\`\`\``],
  ])('%s is left alone', (_, text) => expect(coloured(text)).toEqual([]));
});

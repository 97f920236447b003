import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { contributes } from '../../package.json';
import { TITLES } from '../../src/core/base/titles';
import { jargonIn } from '../support/jargon';

const FOLDERS = ['action', 'cli', 'extension', 'node', 'server', 'core/base/errors', 'core/config'];
const CORE_FOLDERS = ['core/fixes', 'core/memory', 'core/rules'];

/** The strings of several words in a source file, with X for what is filled in. */
function sentencesIn(file) {
  const found = [];
  const visit = (node) => {
    if (ts.isStringLiteralLike(node)) found.push(node.text);
    if (ts.isTemplateExpression(node))
      found.push(
        [node.head, ...node.templateSpans.map((span) => span.literal)].map(textOf).join('X'),
      );
    // A plain Error is a fault of ours, and no message.
    if (!ts.isNewExpression(node) || node.expression.text !== 'Error') ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest));
  return found.filter((text) => /\S \S/.test(text));
}

const textOf = ({ text }) => text;

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(ts|md)$/.test(name))
    .map((name) => `${folder}/${name}`);

/** Icons, a command's name, and the line that a moved section leaves for the model. */
const NOT_FOR_READERS = /\$\(\w+\)|footprint ladder|^Read \[the instructions\].*/g;

const withJargon = (texts) =>
  texts.filter((text) => jargonIn(text.replace(NOT_FOR_READERS, '')).length > 0);

it('no message, diagnostic, quick fix or help text has our jargon', () => {
  const files = [...FOLDERS, ...CORE_FOLDERS].flatMap((folder) => filesIn(`src/${folder}`));
  const sentences = files.flatMap(sentencesIn);
  expect(sentences.length).toBeGreaterThan(500);
  expect(withJargon(sentences)).toEqual([]);
});

it('nor has the manifest, the walkthrough or the skill that we install', () => {
  const shown = [];
  JSON.stringify(contributes, (key, value) => {
    if (/^(title|name|description|contents)$/.test(key)) shown.push(value);
    return value;
  });
  const pages = ['media/walkthrough', 'skills/lower-floor'].flatMap(filesIn);
  expect(shown).toContain('Set Budget');
  expect(withJargon([...shown, ...pages.map((file) => readFileSync(file, 'utf8'))])).toEqual([]);
});

it('the palette and every button in the manifest call a command by its one name', () => {
  const titles = Object.entries(TITLES).map(([name, title]) => [`footprint.${name}`, title]);
  const palette = contributes.commands.map(({ command, title }) => [command, title]);
  expect(Object.fromEntries(palette)).toEqual(Object.fromEntries(titles));
  // A button has a line to itself.
  const buttons = [
    ...JSON.stringify(contributes).matchAll(
      /\\n\[([^\]]+)\]\(command:(?:toSide:)?footprint\.(\w+)\)/g,
    ),
  ];
  expect(buttons.length).toBeGreaterThan(4);
  for (const [, label, name] of buttons) expect(label).toBe(TITLES[name]);
});

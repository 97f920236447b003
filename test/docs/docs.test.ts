import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { anchorOf } from '../../scripts/lib/vsix-pages.mjs';
import { TITLES } from '../../src/core/base/titles';
import { configJsonSchema } from '../../src/core/config/schema';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

const PAGES = ['README.md', ...filesIn('docs', '.md')];
const tokensOf = (file) => new MarkdownIt().parse(read(file), {});

function linksIn(file) {
  return tokensOf(file)
    .flatMap((token) => token.children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((link) => !link.startsWith('https:'));
}

function anchorsIn(file) {
  return tokensOf(file)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) => anchorOf(content));
}

describe('links', () => {
  it.each([...PAGES, 'CHANGELOG.md'])('in %s lead to a file and a heading', (page) => {
    const broken = linksIn(page).filter((link) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  it('lead from the README to every page', () => {
    const linked = linksIn('README.md').map((link) => join(link));
    expect(filesIn('docs', '.md').filter((page) => !linked.includes(page))).toEqual([]);
  });
});

describe('the docs', () => {
  const manual = PAGES.map(read).join('\n');
  const source = filesIn('src', '.ts').map(read).join('\n');
  const matchesOf = (pattern) => [...new Set(source.match(pattern))];

  function expectNamed(names, text) {
    const words = new Set(text.split(/[^\w$/-]+/));
    expect(names.length).toBeGreaterThan(0);
    expect(names.filter((name) => !words.has(name))).toEqual([]);
  }

  it('name every CLI command and flag', async () => {
    const namesOf = (command) => [
      command.name(),
      ...command.options.map(({ long }) => long),
      ...command.commands.flatMap(namesOf),
    ];
    const names = [];
    for (const file of readdirSync(join(ROOT, 'src/cli/commands'))) {
      const command = new Command(file.replace('.ts', ''));
      (await import(`../../src/cli/commands/${command.name()}.ts`)).register(command, {});
      names.push(...namesOf(command));
    }
    expectNamed(names, read('docs/cli.md') + read('docs/memory.md'));
  });

  it('name every editor command by its title', () => {
    expect(Object.values(TITLES).filter((title) => !manual.includes(`**${title}**`))).toEqual([]);
  });

  it('name every config key', () => {
    const keysOf = ({ properties = {}, additionalProperties }) => [
      ...Object.entries(properties).flatMap(([key, value]) =>
        // The keys of `rules` are the diagnostic codes, which have a page and a test of their own.
        key === 'rules' ? key : [key, ...keysOf(value)],
      ),
      ...(additionalProperties ? keysOf(additionalProperties) : []),
    ];
    const code = (read('docs/configuration.md') + read('docs/ci.md')).match(/`[^`\n]+`/g);
    expectNamed(keysOf(configJsonSchema()), code.join(' '));
  });

  it('name every stored format, and every file under .footprint', () => {
    const formats = matchesOf(/footprint-[a-z]+\/\d+/g);
    expectNamed(formats, read('docs/files.md') + read('docs/cli.md') + read('CHANGELOG.md'));
    const paths = matchesOf(/\.footprint\/[\w.-]*\w/g);
    expect(paths.filter((path) => !read('docs/files.md').includes(path))).toEqual([]);
  });

  it('name every environment variable of ours', () => {
    expectNamed(matchesOf(/\bFOOTPRINT_[A-Z_]+/g), read('docs/cli.md'));
  });

  it('have every page that the source refers to', () => {
    expect(matchesOf(/docs\/[\w-]+\.md/g).filter((page) => !PAGES.includes(join(page)))).toEqual(
      [],
    );
  });
});

import { oncePer } from '../base/cache';
import type { ToolDefinition, ToolEntry } from '../base/entries';
import { ensure, groupBy } from '../base/maps';
import type { SchemaPath } from '../base/schemas';
import type { Range, Source } from '../base/text/source';
import type { Pricer } from '../pricing/pricer';
import { descriptionsOf, withCuts } from '../tools/trims/trim';
import { isTool } from './item';
import type { Surface } from './surface';

/** A parameter's description that several tools of a surface send. */
export interface RepeatedText {
  text: string;
  /** One for each tool, with every path at which it has the text. */
  uses: { tool: ToolEntry; definition: ToolDefinition; paths: SchemaPath[] }[];
}

const parameterTexts = oncePer((definition: ToolDefinition) =>
  [...groupBy(descriptionsOf(definition).slice(1), ([text]) => text)].map(([text, own]) => ({
    text,
    paths: own.map(([, path]) => path),
  })),
);

/** `shortest` is in characters. */
export function repeatedTexts({ rows }: Surface, shortest = 0): RepeatedText[] {
  const byText = new Map<string, RepeatedText>();
  for (const { item, load, definition } of rows) {
    if (!isTool(item) || item.account !== 'tools' || load !== 'always' || !definition) continue;
    for (const { text, paths } of parameterTexts(definition)) {
      if (text.length < shortest) continue;
      const { uses } = ensure(byText, text, () => ({ text, uses: [] }));
      uses.push({ tool: item.entry, definition, paths });
    }
  }
  return [...byText.values()].filter(({ uses }) => uses.length > 1);
}

const costs = oncePer<SchemaPath[], Map<Pricer, number>>(() => new Map());

/** What all the tools would send less without it. */
export function costOfRepeats({ uses }: RepeatedText, pricer: Pricer): number {
  const costOf = ({ definition, paths }: RepeatedText['uses'][number]): number =>
    ensure(costs(paths), pricer, () => {
      const bare = withCuts(
        definition,
        paths.map((path) => ({ path })),
      );
      return pricer.tool(definition).tokens - pricer.tool(bare).tokens;
    });
  return uses.reduce((sum, use) => sum + costOf(use), 0);
}

/** Where code spells a text out, going by its longest part that needs no escape. */
export function spellingsOf(text: string, source: Source): Range[] {
  const parts = text.split(/[\n"'`\\${}]/).map((part) => part.trim());
  const longest = parts.reduce((most, part) => (part.length > most.length ? part : most));
  const [opening = ''] = parts.filter(Boolean);
  const ranges: Range[] = [];
  const find = (from: number): number => (longest ? source.text.indexOf(longest, from) : -1);
  for (let at = find(0); at >= 0; at = find(at + 1)) {
    const start = source.text.lastIndexOf(opening, at);
    const isNear = start >= 0 && at - start < 2 * text.length;
    ranges.push(source.range(isNear ? start : at, at + longest.length));
  }
  return ranges;
}

import { oncePer } from '../base/cache';
import type { JsonObject, TextSite, ToolDefinition, ToolEntry } from '../base/entries';
import { ensure } from '../base/maps';
import { overlaps } from '../base/text/source';
import type { Range } from '../base/text/source';
import { recordOf, stringOf } from '../base/text/values';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { Pricer, ToolPart } from '../pricing/pricer';
import type { ProjectView } from '../project/view';

/** A place in a file, and every tool that sends what is written there. */
export interface WrittenText {
  range: Range;
  /** As its description, or a parameter. */
  uses: { tool: Item<ToolEntry>; path: TextSite['path'] }[];
}

/** Makes one number of a position, which is a faster key than a text. */
const MAX_LINES = 2 ** 23;

/** A description that is written inside its parameter is counted with that parameter. */
const sitesOf = oncePer((entry: ToolEntry) => {
  const sites = entry.texts ?? [];
  const byPath = new Map(sites.map((site) => [JSON.stringify(site.path), site]));
  return sites.filter(({ path, file, range }) => {
    const parent = byPath.get(JSON.stringify(path.slice(0, -1)));
    return parent?.file !== file || !overlaps(parent.range, range);
  });
});

/** The items of other counted files whose reading looked into this one. */
export function itemsReading(project: ProjectView, file: string): Item[] {
  const { readings, shown, files } = project;
  return (
    [...new Set([file, files.realPath(file)])]
      .flatMap((path) => [...readings.dependents.get(path)])
      .filter((owner) => owner !== file)
      .flatMap((owner) => readings.files.get(owner) ?? [])
      .flatMap(({ counted, placed }) => (counted ? placed : []))
      // Where a generated list counts in a tool's place, its texts are still written in the source.
      .map((placed) => shown.standingFor(placed) ?? shown.price(placed))
  );
}

/** The texts that these tools, and the tools of other files, take from a file. */
export function textsIn(project: ProjectView, file: string, own: Item[]): WrittenText[] {
  const paths = new Set([file, project.files.realPath(file)]);
  const texts = new Map<number, WrittenText>();
  for (const tool of new Set([...own, ...itemsReading(project, file)].filter(isTool))) {
    for (const { file: place, range, path } of sitesOf(tool.entry)) {
      if (!paths.has(place)) continue;
      const key = range.start.character * MAX_LINES + range.start.line;
      ensure(texts, key, () => ({ range, uses: [] })).uses.push({ tool, path });
    }
  }
  return [...texts.values()];
}

/** What the text adds to that tool, as the hover's table has it. */
export function tokensOf({ tool, path }: WrittenText['uses'][number], pricer: Pricer): number {
  const { definition } = tool.entry;
  const part = (role: ToolPart['role'], label: unknown): number =>
    pricer.breakdown(definition).find((each) => each.role === role && each.label === label)
      ?.tokens ?? 0;
  const [first, second, third] = path;
  if (path.length === 1 && first === 'description') return part('description', first);
  if (path.length === 3 && second === 'properties') return part('parameter', third);
  const isDescription = path.length === 4 && path[3] === 'description';
  return isDescription ? (describedBy(pricer)(definition).get(String(third)) ?? 0) : 0;
}

/** What each parameter's description adds, apart from its type. */
const describedBy = oncePer((pricer: Pricer) =>
  oncePer(({ inputSchema }: ToolDefinition) => {
    const price = (schema: JsonObject): number =>
      pricer.tool({ name: 'a', description: '', inputSchema: { properties: { a: schema } } })
        .tokens;
    const bare = price({ type: 'string' });
    return new Map(
      Object.entries(recordOf(inputSchema.properties)).map(([name, schema]) => {
        const description = descriptionOf(schema);
        return [name, description ? price({ type: 'string', description }) - bare : 0];
      }),
    );
  }),
);

/** A parameter that may be null has its description in one of its branches. */
function descriptionOf(schema: unknown): string | undefined {
  const { description, anyOf, oneOf, allOf } = recordOf(schema);
  const branches = [anyOf, oneOf, allOf].flat().map((branch) => recordOf(branch).description);
  return [description, ...branches].map(stringOf).find(Boolean);
}

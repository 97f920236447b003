import { groupBy } from '../base/maps';
import { ancestorsOf, childOf } from '../base/paths';
import { frequencyOf } from '../ledger/frequency';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { Surface, SurfaceRow } from '../ledger/surface';
import type { ProjectView } from '../project/view';
import { nounsOfName, wordsOfName } from '../sdks/mcp/catalog-words';
import { CATALOG_TOOL_NAMES } from '../tools/catalog';

/** One tool in this many stays listed. With no logs, a guess keeps no more than a few. */
const ONE_IN = 5;
const MOST_GUESSED = 8;

/** The tools of a server that its catalog should leave listed, since most tasks need them. */
export function mostUsed(surface: Surface, project: ProjectView): Set<Item> {
  const tools = surface.rows.filter(
    ({ definition, name }) => definition && !CATALOG_TOOL_NAMES.includes(name),
  );
  const known = tools
    .map(({ item }) => ({ item, ...frequencyOf(item, project) }))
    .filter(({ source }) => source === 'observed' || source === 'declared')
    .sort((a, b) => b.value - a.value);
  const used = known.filter(
    ({ value }, at) => value > (at < tools.length / ONE_IN ? 0 : project.config.cold.frequency),
  );
  const count = Math.min(MOST_GUESSED, Math.floor(tools.length / ONE_IN));
  const kept = known.length > 0 ? used : byPromise(tools, surface, project).slice(0, count);
  return new Set(kept.map(({ item }) => item));
}

/**
 * First the read-only ones that the model is told to call, which would else be moved in bulk. Then
 * those that the authors name, those on a subject that other tools build on, and those that a task
 * starts with: they list, search or need no argument.
 */
function byPromise(
  tools: SurfaceRow[],
  { rows, path }: Surface,
  { files }: ProjectView,
): SurfaceRow[] {
  const readme = ancestorsOf(path ?? '').map((folder) => files.read(childOf(folder, 'README.md')));
  const texts = rows.map(({ definition, item: { entry } }) =>
    entry.kind === 'instructions' ? entry.text : JSON.stringify({ ...definition, name: '' }),
  );
  const mentions = groupBy([readme.find(Boolean), ...texts].join(' ').split(/[^\w-]+/), String);
  const pointers = [...new Set(texts.join(' ').match(/[a-z\d]+([_-][a-z\d]+)+/gi))];
  const subjects = tools.map(({ name }) => nounsOfName(name).map((noun) => noun.replace(/s$/, '')));
  const scored = tools.map((row, at) => {
    const { name, definition, item } = row;
    const words = wordsOfName(name);
    // A name that is a plain word is no mention, and a prefix that most tools have is no subject.
    const named = words.length > 1 ? (mentions.get(name)?.length ?? 0) : 0;
    const kin = subjects.filter((other) =>
      subjects[at]?.every((noun) => other.includes(noun)),
    ).length;
    const builtOn = kin > tools.length / 2 ? 0 : kin - 1;
    const signs = [
      [definition?.inputSchema.required ?? []].flat().length === 0,
      words.some((word) => /^(list|search|get)$/.test(word)),
      words.includes('core'),
    ];
    const score = Math.min(named, 4) + Math.min(builtOn, 3) + signs.filter(Boolean).length;
    // A description may leave out the server's prefix.
    const isPointedTo = pointers.some((word) => `_${name}`.endsWith(`_${word}`));
    return { row, score, comesFirst: Number(isPointedTo && isTool(item) && !!item.entry.readOnly) };
  });
  return scored
    .sort((a, b) => b.comesFirst - a.comesFirst || b.score - a.score || a.row.tokens - b.row.tokens)
    .map(({ row }) => row);
}

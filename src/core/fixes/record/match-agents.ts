import type { SentRequest } from '../../languages/data/request';
import { SentText } from '../../languages/measured/sent/lines';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import { promptOf } from './turns';

const roleOf = ({ item: { entry } }: SurfaceRow): unknown => entry.kind === 'prompt' && entry.role;

export function promptRowOf(source: Surface | undefined): SurfaceRow | undefined {
  return source?.rows.find((row) => roleOf(row) === 'system');
}

export function textOf(row: SurfaceRow | undefined): string {
  return row?.item.entry.kind === 'prompt' ? row.item.entry.text : '';
}

/**
 * The agent in source that each request is, where there is one. `hints` says how much else speaks
 * for a pair, such as a name, and decides where nothing of an agent could be read.
 */
export function matchAgents(
  requests: SentRequest[],
  sources: Surface[],
  hints: (request: SentRequest, source: Surface) => number,
): Map<SentRequest, Surface> {
  const pairs = requests.flatMap((request) =>
    sources.flatMap((source) => {
      const score = agreement(request, source);
      return score === undefined ? [] : { request, source, score: score + hints(request, source) };
    }),
  );
  const matches = new Map<SentRequest, Surface>();
  for (const { request, source, score } of pairs.sort((a, b) => b.score - a.score)) {
    const isFree = !matches.has(request) && ![...matches.values()].includes(source);
    if (isFree && (score > 0 || (pairs.length === 1 && sources.length === 1)))
      matches.set(request, source);
  }
  return matches;
}

/** Undefined where what was read of the agent rules the request out. */
function agreement(request: SentRequest, source: Surface): number | undefined {
  const row = promptRowOf(source);
  const prompt = new SentText(promptOf(request)).shareOf(textOf(row));
  const read = source.rows.flatMap(({ definition }) => definition?.name ?? []);
  const shared = request.tools.filter(({ definition }) => read.includes(definition.name)).length;
  const tools = shared / (read.length + request.tools.length - shared || 1);
  const isPromptKnown = textOf(row) !== '' && row?.gaps.length === 0;
  if (isPromptKnown && prompt < 0.5) return undefined;
  if (read.length > 0 && shared === 0 && prompt < 0.5) return undefined;
  const output = request.output && source.rows.some((one) => roleOf(one) === 'output') ? 0.1 : 0;
  if (prompt + tools === 0 && source.gaps.length === 0) return undefined;
  return 2 * prompt + tools + output;
}

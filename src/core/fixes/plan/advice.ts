import type { ToolDefinition, ToolEntry } from '../../base/entries';
import { plural } from '../../base/text/format';
import { catalogObstacle } from '../../ledger/deferral';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import type { Pricer } from '../../pricing/pricer';
import { CATALOG_TOOL_NAMES, catalogTools } from '../../tools/catalog';
import { LOSSLESS_TRIMS } from '../../tools/trims/lossless';
import { withCuts } from '../../tools/trims/trim';
import type { Trim } from '../../tools/trims/trim';
import { examples, firstSentence } from '../../tools/trims/words';
import type { Step } from './plan';
import type { Repeat } from './repeated-parameters';
import { isOwnTool } from './trim-steps';

type Advice = Omit<Step, 'after' | 'applies'>;

interface Sent {
  row: SurfaceRow;
  tool: ToolEntry;
  /** With the advice so far followed. */
  definition: ToolDefinition;
}

/** What would save more, though no edit of ours can do it. Each is on top of the one before. */
export function adviceFor(surface: Surface, pricer: Pricer, repeats: Repeat[]): Step[] {
  const sent = surface.rows.flatMap((row): Sent[] => {
    const { item, load, definition, name } = row;
    const isTheirs = isOwnTool(item) && !CATALOG_TOOL_NAMES.includes(name);
    return isTheirs && load === 'always' && definition
      ? [{ row, tool: item.entry, definition }]
      : [];
  });
  const same = LOSSLESS_TRIMS.map((trim) => trimAdvice(trim, sent, pricer));
  const catalog = catalogAdvice(surface, sent, pricer).filter(({ saves }) => saves > 0);
  const listed = catalog.length > 0 ? sent.filter(({ tool }) => !tool.readOnly) : sent;
  // A repeated text is named with its whole cost, even where the steps have moved its tools.
  const repeated = repeats.map((trim) => trimAdvice(trim, listed, pricer));
  const drops = [examples, firstSentence].map((trim) => trimAdvice(trim, listed, pricer));
  let after = surface.tokens;
  return [...same, ...catalog, ...repeated, ...drops]
    .filter(({ id, saves }) => saves > 0 || id.startsWith('advice:repeated'))
    .map((one) => {
      after -= one.saves;
      return { ...one, after, applies: false };
    });
}

/** Leaves each definition trimmed, for the next advice. */
function trimAdvice(trim: Trim & Pick<Step, 'site'>, sent: Sent[], pricer: Pricer): Advice {
  let saves = 0;
  for (const one of sent) {
    const cuts = trim.cutsOf(one.definition, one.tool).flat();
    if (cuts.length === 0) continue;
    const trimmed = withCuts(one.definition, cuts);
    saves += pricer.tool(one.definition).tokens - pricer.tool(trimmed).tokens;
    one.definition = trimmed;
  }
  const why = trim.effect === 'same' ? ' (it is generated or shared, or the code needs it)' : '';
  const { id, effect, title, site } = trim;
  return { id: `advice:${id}`, effect, title: title + why, site, saves };
}

function catalogAdvice(surface: Surface, sent: Sent[], pricer: Pricer): Advice[] {
  const hasOne = surface.rows.some(({ name }) => CATALOG_TOOL_NAMES.includes(name));
  const movable = sent.filter(({ tool }) => tool.readOnly);
  const [first] = movable;
  const obstacle = first && catalogObstacle({ surface, row: first.row });
  if (surface.kind !== 'server' || hasOne || !obstacle) return [];
  const cost = (tools: ToolDefinition[]): number =>
    tools.reduce((sum, one) => sum + pricer.tool(one).tokens, 0);
  const catalog = first.row.sender?.set.catalog;
  const why = catalog ? obstacle : 'Write it in the source of the server.';
  const title = `Put ${plural(movable.length, 'read-only tool')} behind a search tool that loads them on demand. ${why}`;
  const moved = movable.map(({ row }) => row.name);
  const added = catalogTools({ form: catalog?.form ?? 'module', moved });
  const saves = cost(movable.map(({ definition }) => definition)) - cost(added);
  return [{ id: 'advice:catalog', effect: 'moves', title, saves }];
}

import { plural, whole } from '../base/text/format';
import { HOSTS } from '../hosts/hosts';
import { isKind } from '../ledger/item';
import type { EventSummary } from '../memory/events';
import type { ProjectView } from '../project/view';
import { cheapWorkRule } from '../rules/cheap-work';
import { hostSurfaceOf } from './surfaces/choose';

export interface Cost {
  area: 'subagent-returns' | 'resident-context' | 'routing';
  title: string;
  /** What it adds to each turn by the end of a session. Absent where nothing measures it. */
  tokens?: number;
  /** One or two sentences on where the figure comes from. */
  basis: string;
}

/**
 * Heaviest first, then what has no figure. A return stays in its parent's context, so one
 * session's returns compare with the floor: both are sent again on each later turn.
 */
export function costsOf(project: ProjectView, events: EventSummary): Cost[] {
  const costs: Cost[] = [
    { area: 'subagent-returns', title: 'Subagent replies', ...returnsCost(events) },
    {
      area: 'resident-context',
      title: `The floor of ${HOSTS[project.config.host].title}`,
      tokens: hostSurfaceOf(project)?.tokens ?? 0,
      basis: "What is sent on every turn, without the coding agent's own prompt and tools.",
    },
    {
      area: 'routing',
      title: 'Choice of models',
      basis: `Not measured: it sets a token's price, not the count. ${routingText(project)}`,
    },
  ];
  return costs.sort((a, b) => (b.tokens ?? -1) - (a.tokens ?? -1));
}

function returnsCost({
  returns,
  kinds,
  days,
  limit,
}: EventSummary): Pick<Cost, 'tokens' | 'basis'> {
  const { count, tokens, over } = returns;
  if (count === 0) return { basis: 'Not measured: no reply is logged yet. The hooks log them.' };
  const sessions = kinds.find(({ kind }) => kind === 'session_end')?.count;
  const span = sessions
    ? plural(sessions, 'logged session')
    : `${plural(days, 'day')}, as the log marks no sessions`;
  const excess = over > 0 ? ` It includes ${whole(over)} over the limit of ${whole(limit)}.` : '';
  return {
    tokens: Math.round(tokens / (sessions ?? days)),
    basis: `A reply is sent again on each later turn, so this is the figure by the end of a session. From ${whole(count)} logged, at 4 characters a token, averaged over ${span}.${excess}`,
  };
}

function routingText(project: ProjectView): string {
  const own = project.shown.items().filter((item) => item.isOwn);
  const agents = own.filter(isKind('agent'));
  if (agents.length === 0) return 'The project defines no agents.';
  const unrouted = agents.filter(({ entry: { routing } }) => {
    return !routing.model?.text || !(routing.effort ?? routing['reasoning-effort'])?.text;
  });
  const oversized = agents.flatMap((agent) => cheapWorkRule(agent, project));
  return (
    `Of ${plural(agents.length, 'agent')}: ${whole(unrouted.length)} without a model or an effort, ` +
    `${whole(oversized.length)} doing cheap work on an expensive model.`
  );
}

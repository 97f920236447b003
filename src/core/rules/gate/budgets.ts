import { SEVERITIES } from '../../base/codes';
import { groupBy } from '../../base/maps';
import { plural, whole } from '../../base/text/format';
import type { Config } from '../../config/config';
import { placeInConfig } from '../../config/locate';
import { codeOf } from '../../ledger/ratchet';
import type { Gate } from '../../ledger/ratchet';
import { placeOfScope } from '../../ledger/surfaces/scope';
import { compareWith } from '../../project/changes/comparison';
import type { Comparison } from '../../project/changes/comparison';
import type { ProjectView } from '../../project/view';
import { at } from '../rule';
import type { Finding } from '../rule';
import { groupByChange, growthsUnder } from './growth';
import type { Growth } from './growth';
import type { Base } from './since-base';
import { figureText, pinCommand, repinOffer, subjectOf } from './wording';

const MOST_NAMED = 3;

/** One change gives one message: on the item that grew, or else on its surface's budget. */
export function budgetFindings(refused: Gate[], project: ProjectView, base?: Base): Finding[] {
  const compared = base?.comparisons ?? sincePin(refused, project);
  const keyOf = ({ verdict, id }: Gate): string => `${verdict} ${id}`;
  const grown: Growth[] = [];
  const unexplained: Gate[] = [];
  for (const gate of strictestFirst(refused, project.config)) {
    if (gate.verdict === 'exceeded') grown.push(...growthsUnder(gate, compared));
    if (!grown.some((one) => keyOf(one.gate) === keyOf(gate))) unexplained.push(gate);
  }
  // A folder has a scope on each host, and gets one message for all.
  const subjectKey = ({ verdict, id }: Gate): string => `${verdict} ${placeOfScope(id) ?? id}`;
  const bySurface = [...groupBy(unexplained, subjectKey).values()];
  const since = base ? 'on this branch' : 'since the budget was set';
  return [
    ...groupByChange(grown).map((one) => onItem(one, since)),
    ...bySurface.map((one) => onBudget(one, project)),
  ];
}

function sincePin(refused: Gate[], project: ProjectView): Comparison[] {
  const { lock } = project.pinned;
  const exceeded = refused.flatMap(
    ({ verdict, surface }) => (verdict === 'exceeded' && surface) || [],
  );
  return lock && exceeded.length > 0 ? compareWith(lock, project, exceeded) : [];
}

/** A message about several budgets has the code of the first, so an eased one hides no error. */
function strictestFirst(gates: Gate[], { rules }: Config): Gate[] {
  const rank = (gate: Gate): number =>
    [...SEVERITIES, 'off'].indexOf(rules[codeOf(gate)] ?? 'error');
  return gates.toSorted((a, b) => rank(a) - rank(b));
}

function onItem(growths: [Growth, ...Growth[]], since: string): Finding {
  const [{ item, gate, before, now }] = growths;
  const gates = [...new Set(growths.map((growth) => growth.gate))];
  const sharers = new Set(growths.map((growth) => growth.item.placed.identity)).size - 1;
  const subject = `${gate.name === 'descriptions' ? 'The description of ' : ''}${item.entry.name}`;
  const others = gates.length - MOST_NAMED;
  const sentences = [
    before === undefined
      ? `${subject} is new ${since}, and adds ${plural(now, 'token')}.`
      : `${subject} grew by ${plural(now - before, 'token')} ${since}, to ${whole(now)}.`,
    sharers > 0 && `So did ${plural(sharers, 'other tool')} with which it shares a text.`,
    ...gates
      .slice(0, MOST_NAMED)
      .map((one) => `That takes ${subjectOf(one)} to ${figureText(one)}.`),
    others > 0 && `It exceeds ${plural(others, 'more budget')}, too.`,
    remedyFor(gate, gates.every(({ id }) => id === gate.id) ? gate.id : undefined),
  ];
  const message = sentences.filter(Boolean).join(' ');
  return { ...at(item), code: codeOf(gate), message, offers: () => gates.map(repinOffer) };
}

/** The gates are one surface's, or one folder's, with one verdict. */
function onBudget(gates: [Gate, ...Gate[]], { config, settings }: ProjectView): Finding {
  const [gate] = gates;
  const { id, surface, name, budget } = gate;
  const path = name in config.budgets ? ['budgets', name] : ['budgets', 'surfaces', id, name];
  const part = budget === undefined ? 'key' : undefined;
  const place = placeInConfig(settings.configSource, path, part);
  const firsts = [...groupBy(gates, (one) => one.id).values()].map(([first]) => first);
  const only = firsts.length === 1 ? id : undefined;
  const others = firsts.slice(1).map((one) => one.surface?.title ?? one.id);
  const likewise = only ? '' : `The same goes for ${others.join(', ')}. `;
  const finding = { ...place, code: codeOf(gate), offers: () => firsts.map(repinOffer) };
  if (!surface) {
    const message =
      `${id} has a budget of ${whole(budget ?? 0)}, but is no longer found. ${likewise}` +
      `If it was removed or renamed on purpose, run "${pinCommand(only)}" to drop that budget.`;
    return { ...finding, message };
  }
  if (budget === undefined) {
    const { title, tokens, site, scope, rows } = surface;
    const message = `${title} (${id}) is new, and has no budget yet. It sends ${plural(tokens, 'token')} on every turn. ${likewise}Run "${pinCommand(only)}" to make this the budget.`;
    return { ...finding, ...(scope && rows[0] ? at(rows[0].item) : site), message };
  }
  const figures = gates.map(
    (one) =>
      `The ${one.name} of ${one.surface?.title ?? one.id} ${one.name === 'floor' ? 'is' : 'take'} ${figureText(one)}.`,
  );
  return { ...finding, message: [...figures, remedyFor(gate, only)].join(' ') };
}

function remedyFor({ verdict }: Gate, surface: string | undefined): string {
  return verdict === 'exceeded'
    ? `Cut it back, or run "${pinCommand(surface)}" to make this the budget.`
    : `To keep the saving, run "${pinCommand(surface)}" to make this the budget.`;
}

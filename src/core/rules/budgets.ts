import { CONFIG_FILE } from '../config/config';
import type { Budget } from '../config/config';
import { locator } from '../config/locate';
import type { Item } from '../ledger/item';
import { codeOf, gatesOf } from '../ledger/ratchet';
import type { Gate } from '../ledger/ratchet';
import type { ProjectView } from '../project/view';
import { plural, whole } from '../base/text/format';
import { at } from './rule';
import type { Offer } from '../base/problem';
import type { Finding, ProjectRule } from './rule';

const SUBJECTS: Record<Budget, string> = {
  floor: 'The floor',
  descriptions: 'The text of tool descriptions',
  tools: 'The tools slice',
  skills: 'The skills slice',
  agents: 'The agents slice',
  instructions: 'The instructions slice',
  memory: 'The memory slice',
  servers: 'What configured servers keep resident',
};

/** The ratchet: an overrun is marked on its budget, and on each item that grew since the pin. */
export const budgetRule: ProjectRule = (project) => {
  const refused = gatesOf(project.ledger.tally, project.config).filter(
    ({ verdict }) => verdict !== 'pass',
  );
  const locate = locator(refused.length > 0 ? project.settings.configSource : undefined);
  const empty = project.ledger.tally.count === 0;
  return refused.flatMap((gate) => {
    const offers = (): Offer[] => (empty ? [] : [repin(gate)]);
    const message = empty ? NOTHING_MEASURED : explain(gate);
    const onBudget = { file: CONFIG_FILE, range: locate(['budgets', gate.name]), message };
    const onItems = gate.verdict === 'exceeded' ? grown(gate, project) : [];
    return [onBudget, ...onItems].map((place): Finding => ({
      ...place,
      code: codeOf(gate),
      offers,
    }));
  });
};

const NOTHING_MEASURED =
  'No item was found, and a project with no items never passes. ' +
  'Check the folder, and "include" and "exclude" in footprint.json.';

function explain({ name, measured, budget, slack, verdict }: Gate): string {
  const is = `${SUBJECTS[name]} is ${plural(measured, 'token')}`;
  return verdict === 'exceeded'
    ? `${is}, ${whole(measured - budget)} over its budget of ${whole(budget)}. ` +
        'Trim or defer, or raise the budget with "footprint pin".'
    : `${is}, ${whole(budget - measured)} under its budget of ${whole(budget)} (slack ${whole(slack)}). ` +
        'Bank the saving with "footprint pin", so that it can\'t be spent unseen.';
}

function repin({ name, measured, budget, verdict }: Gate): Offer {
  const title =
    verdict === 'exceeded'
      ? `Raise the ${name} budget to ${whole(measured)} (+${whole(measured - budget)}) and re-pin`
      : `Bank the saving: lower the ${name} budget to ${whole(measured)} (−${whole(budget - measured)})`;
  return { title, command: 'pin' };
}

function grown(
  gate: Gate,
  { settings: { lock }, ledger }: ProjectView,
): Pick<Finding, 'file' | 'range' | 'message'>[] {
  if (lock?.model !== ledger.model.id) return [];
  const ofDescriptions = gate.name === 'descriptions';
  const belongs = (item: Item): boolean =>
    gate.name === 'floor' || ofDescriptions ? item.onFloor : item.account === gate.name;
  const over = `${SUBJECTS[gate.name]} is ${whole(gate.measured - gate.budget)} over its budget.`;
  return ledger
    .items()
    .filter(belongs)
    .flatMap((item) => {
      const row = lock.items.get(item.id);
      const now = (ofDescriptions ? item.descriptions : item.resident).tokens;
      const growth = now - ((ofDescriptions ? row?.descriptions : row?.resident) ?? 0);
      if (growth <= 0) return [];
      const subject = `${ofDescriptions ? 'The description of ' : ''}${item.entry.name}`;
      const change = row
        ? `grew by ${plural(growth, 'token')} since the pin, to ${whole(now)}`
        : `is new since the pin, and adds ${plural(growth, 'token')}`;
      return [{ ...at(item), message: `${subject} ${change}. ${over}` }];
    });
}

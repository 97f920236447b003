import { plainLine } from '../../base/text/escape';
import { planFor } from '../../fixes/plan/plan';
import type { MeasuredStep, SavingsPlan, Step } from '../../fixes/plan/plan';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { surfaceOption } from '../../rules/gate/wording';
import { surfacesOf } from '../surfaces/choose';
import { EFFECT_TITLES, leftFigure, savesFigure, totalText } from '../plan';
import { sentences } from '../wording';
import type { LinkTo, Link, Saving, Savings } from './types';

/** Each step of a plan is a reading of the project, and a project may have hundreds of surfaces. */
const PLANNED_SURFACES = 3;
/** Past either, a plan would take far longer than the page. */
const MOST = { rows: 300, items: 2000 };

/** Whether a page plans the surface without being asked to. */
export function isQuickToPlan({ rows }: Surface, { ledger }: ProjectView): boolean {
  return rows.length <= MOST.rows && ledger.items().length <= MOST.items;
}

export const PLANNED_ON_REQUEST: Savings = {
  lead: 'With this many items, the steps are measured only when you ask.',
  steps: [],
  canApply: true,
};

/** A surface's plan, as the page shows it. `shown` is that surface in the previewed model. */
export function savingsOf(plan: SavingsPlan, shown: Surface, linkTo: LinkTo): Savings {
  const { surface, steps, advice } = plan;
  const savingOf = (step: Step, link?: Link): Saving => ({
    id: step.id,
    title: plainLine(step.title),
    firstLines: step.firstLines?.map(plainLine),
    net: step.saves,
    figure: savesFigure(step, surface),
    left: `${leftFigure(surface, step, steps)} left${step.lowers ? ' in all' : ''}`,
    note: step.applies
      ? EFFECT_TITLES[step.effect]
      : `You make this edit yourself · ${EFFECT_TITLES[step.effect]}`,
    link,
  });
  const linkOf = ({ proposal: { site, subjects } }: MeasuredStep): Link | undefined => {
    const place = site ?? surface.rowOf(subjects[0] ?? '')?.item.entry;
    return place && linkTo(place.file, place.range.start.line);
  };
  const safe = steps.filter(({ effect }) => effect !== 'drops');
  const lead = sentences(
    steps.length > 0
      ? 'Safest first, each on top of those before it.'
      : 'No edit that Footprint Lens can make lowers this floor.',
    safe.length > 0 && `${totalText(surface, safe)}, with nothing given up.`,
    surface.model.id !== shown.model.id && `Counted for ${surface.model.id}.`,
  );
  return {
    lead: plainLine(lead.join(' ')),
    steps: [
      ...steps.map((step) => savingOf(step, linkOf(step))),
      ...advice.map((one) =>
        savingOf(one, one.site && linkTo(one.site.file, one.site.range.start.line)),
      ),
    ],
    canApply: steps.length > 0,
  };
}

/** For a page that is a file. It plans the surface that it opens on, and the largest others. */
export async function plannedFirst(
  project: ProjectView,
  linkTo: LinkTo,
  first?: string,
): Promise<(surface: Surface) => Savings> {
  const planned = new Map<string, Savings>();
  const wanted = surfacesOf(project, first).filter(({ id, scope }) => !scope || id === first);
  for (const shown of wanted.slice(0, PLANNED_SURFACES)) {
    const surface = project.ledger.surfaces.withId(shown.id);
    if (surface && isQuickToPlan(surface, project))
      planned.set(shown.id, savingsOf(await planFor(surface, project), shown, linkTo));
  }
  return ({ id }) => {
    const lead = `This page holds no plan for it. For one, run: footprint plan ${surfaceOption(id)}`;
    return planned.get(id) ?? { lead: plainLine(lead), steps: [], canApply: false };
  };
}

import { unlessRefused, UserError } from '../../base/errors/user-error';
import type { Fix, UntitledFix } from '../../base/problem';
import { plural } from '../../base/text/format';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { combined, filesOf, linesChanged } from '../tool-edits';
import { adviceFor } from './advice';
import { candidatesOn } from './candidates';
import type { Candidate } from './candidates';
import { copySteps } from './copy-steps';
import { deadSteps } from './dead-steps';
import { deferralSteps, manualSteps } from './deferral-steps';
import { hostSteps } from './host-steps';
import { EFFECTS } from './proposal';
import type { Proposal, Proposer } from './proposal';
import { repeatedParameters } from './repeated-parameters';
import { scopeSteps } from './scope-steps';
import { sectionSteps } from './section-steps';
import { serverSteps } from './server-steps';
import { shortSchemaSteps } from './short-schema-steps';
import { trimSteps } from './trim-steps';

const PROPOSERS: Proposer[] = [
  copySteps,
  deadSteps,
  scopeSteps,
  trimSteps,
  shortSchemaSteps,
  deferralSteps,
  serverSteps,
  sectionSteps,
  manualSteps,
  hostSteps,
];

/** A step that changes more lines than this must save this share, or nobody would review it. */
const WORTH_REVIEW = { lines: 20, share: 0.01 };

export interface Step extends Pick<Proposal, 'id' | 'effect' | 'firstLines' | 'site'> {
  title: string;
  /** On top of the steps before it, so they add up. */
  saves: number;
  after: number;
  /** Present where the saving is on a host's own part, so that the floor stays. */
  lowers?: 'total';
  /** False for advice, which no edit of ours carries out. */
  applies: boolean;
}

/** A step with its edit made on a copy, and that copy read again. */
export interface MeasuredStep extends Step {
  proposal: Proposal;
  edit: UntitledFix;
  project: ProjectView;
}

export interface SavingsPlan {
  surface: Surface;
  /** With no step made. */
  project: ProjectView;
  /** Safest first. */
  steps: MeasuredStep[];
  /** The floor with every step made. */
  after: number;
  /** It comes after the steps, so that they save just what they say without it. */
  advice: Step[];
  /** What could be reworded, with no step made and with every step made. */
  candidates: Candidate[];
  candidatesLeft: Candidate[];
  /** Why a step is not in the plan, by its id. */
  refusals: Map<string, UserError>;
}

/** `isCancelled` stops it after the step that is under way. */
export async function planFor(
  surface: Surface,
  project: ProjectView,
  isCancelled?: () => Promise<boolean>,
): Promise<SavingsPlan> {
  const steps: MeasuredStep[] = [];
  const refusals = new Map<string, UserError>();
  let tooSmall: Proposal | undefined;
  for (const next of proposalsFor(surface, project)) {
    if (await isCancelled?.()) break;
    const joined = tooSmall?.pool === next.pool ? tooSmall : undefined;
    const proposal = joined
      ? { ...joined, subjects: [...joined.subjects, ...next.subjects] }
      : next;
    const before = steps.at(-1)?.project ?? project;
    const step = await measure(proposal, surface.id, before, refusals);
    const isSmall = step && step.saves > 0 && step.saves < surface.tokens * WORTH_REVIEW.share;
    const lines = isSmall ? linesChanged(step.edit, before, step.project) : 0;
    const isWorthIt = step && step.saves > 0 && lines <= WORTH_REVIEW.lines;
    if (isWorthIt) steps.push(step);
    else if (isSmall) refusals.set(step.id, new UserError('stepTooSmall', step.id, lines));
    // One small tool doesn't make up for a search tool's cost, so it joins the next of its pool.
    tooSmall = step && !isWorthIt && proposal.pool ? proposal : undefined;
  }
  const last = steps.at(-1);
  const after = last?.after ?? surface.tokens;
  const { ledger } = last?.project ?? project;
  const left = ledger.surfaces.withId(surface.id);
  const repeats = repeatedParameters(surface, project);
  const advice = (left ? adviceFor(left, ledger.pricerFor(left.model.id), repeats) : []).filter(
    ({ id }) => refusals.get(id.replace('advice:', ''))?.key !== 'stepTooSmall',
  );
  const candidates = candidatesOn(surface, project);
  const stillSent = left && last ? candidatesOn(left, last.project) : candidates;
  const candidatesLeft = candidates.filter(({ file, name }) =>
    stillSent.some((one) => one.file === file && one.name === name),
  );
  return { surface, project, steps, after, advice, candidates, candidatesLeft, refusals };
}

/** A plan of the chosen steps, measured without the others. It ends once the floor is at `target`. */
export async function takeSteps(
  plan: SavingsPlan,
  chosen: MeasuredStep[],
  target = -1,
  /** A host's setting lowers no floor, so it is taken past the target if it is among these ids. */
  named: string[] = [],
): Promise<SavingsPlan> {
  const steps: MeasuredStep[] = [];
  let { project } = plan;
  let after = plan.surface.tokens;
  for (const [at, planned] of plan.steps.entries()) {
    const isNeeded = after > target || (planned.lowers && named.includes(planned.id));
    if (!isNeeded || !chosen.includes(planned)) continue;
    const step =
      steps.length === at ? planned : await measure(planned.proposal, plan.surface.id, project);
    if (!step || step.saves <= 0) continue;
    steps.push(step);
    ({ project, after } = step);
  }
  return { ...plan, steps, after, advice: [] };
}

/** The steps that a person named, each by its id or its effect. */
export function stepsNamed(plan: SavingsPlan, names: string[]): MeasuredStep[] {
  const { steps, advice, refusals } = plan;
  for (const name of names) {
    if ((EFFECTS as readonly string[]).includes(name) || steps.some(({ id }) => id === name))
      continue;
    const isAdvice = advice.some(({ id }) => id === name);
    throw refusals.get(name) ?? new UserError(isAdvice ? 'stepIsAdvice' : 'stepUnknown', name);
  }
  return steps.filter(({ id, effect }) => names.includes(id) || names.includes(effect));
}

/** Steps that were measured one on top of another, as one fix. */
export function asOneFix(steps: MeasuredStep[], project: ProjectView): Fix {
  const last = steps.at(-1)?.project ?? project;
  const edits = steps.map(({ edit }) => edit);
  const saves = steps.reduce((sum, step) => sum + step.saves, 0);
  const [only, another] = steps;
  const what = only && !another ? only.title : `Take ${plural(steps.length, 'step')}`;
  const title = `${what} (saves ${plural(saves, 'token')} a turn)`;
  return { ...combined(edits, project, last), title };
}

export type MeasuredFix = Fix & Pick<Step, 'effect' | 'saves'>;

/** The proposals that save something, each measured by itself. The largest saving is first. */
export async function fixesOf(
  proposals: Proposal[],
  surface: Surface,
  project: ProjectView,
): Promise<MeasuredFix[]> {
  const fixes: MeasuredFix[] = [];
  for (const proposal of proposals) {
    const step = await measure(proposal, surface.id, project);
    if (step && step.saves > 0)
      fixes.push({ ...asOneFix([step], project), effect: step.effect, saves: step.saves });
  }
  return fixes.sort((a, b) => b.saves - a.saves);
}

function proposalsFor(surface: Surface, project: ProjectView): Proposal[] {
  const seen = new Map<string, number>();
  return PROPOSERS.flatMap((propose) => propose(surface, project))
    .sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect))
    .map((proposal) => {
      const count = (seen.get(proposal.id) ?? 0) + 1;
      seen.set(proposal.id, count);
      return count > 1 ? { ...proposal, id: `${proposal.id}#${count}` } : proposal;
    });
}

/** Undefined where there is no safe edit, or where the edit would hide a part of what is sent. */
async function measure(
  proposal: Proposal,
  surfaceId: string,
  before: ProjectView,
  refusals?: Map<string, UserError>,
): Promise<MeasuredStep | undefined> {
  const surface = before.ledger.surfaces.withId(surfaceId);
  const items = proposal.subjects.flatMap((id) => surface?.rowOf(id)?.item ?? []);
  if (!surface || (items.length === 0 && proposal.subjects.length > 0)) return undefined;
  const [edit] = await unlessRefused(
    async () => [await proposal.edit(before, items)],
    (refusal) => refusals?.set(proposal.id, refusal),
  );
  if (!edit || filesOf(edit).length === 0) return undefined;
  const project = await before.whatIf(edit.changes, edit.deletes);
  const edited = project.ledger.surfaces.withId(surfaceId);
  if (!edited || edited.gaps.length > surface.gaps.length) return undefined;
  if (proposal.isHarmless?.(before, project) === false) return undefined;
  const beyondFloor = proposal.savesBeyondFloor?.(before, project) ?? 0;
  const [saves, after] = [surface.tokens - edited.tokens + beyondFloor, edited.tokens];
  const lowers = proposal.savesBeyondFloor && 'total';
  const title = proposal.title(items);
  return { ...proposal, title, saves, after, lowers, applies: true, proposal, edit, project };
}

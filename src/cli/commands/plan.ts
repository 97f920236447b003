import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Option } from 'commander';
import type { Command } from 'commander';
import { UserError } from '../../core/base/errors/user-error';
import { isWithin } from '../../core/base/paths';
import { plainLine } from '../../core/base/text/escape';
import { whole } from '../../core/base/text/format';
import { isPinned } from '../../core/config/config';
import { installSkillFix } from '../../core/fixes/install-skill';
import { asOneFix, planFor, stepsNamed, takeSteps } from '../../core/fixes/plan/plan';
import type { SavingsPlan, Step } from '../../core/fixes/plan/plan';
import {
  candidateText,
  largestByHand,
  targetOf,
  targetSentence,
} from '../../core/fixes/plan/target';
import { surfaceFigure, totalFigure } from '../../core/ledger/figures';
import type { Surface } from '../../core/ledger/surface';
import { pinCommand } from '../../core/rules/gate/wording';
import { surfaceNamed } from '../../core/views/surfaces/choose';
import { leftFigure, totalText } from '../../core/views/plan';
import { sentences } from '../../core/views/wording';
import { wayFrom } from '../../node/disk-files';
import { formatted } from '../../node/formatters/formatted';
import { applyFix } from '../../node/writer/apply-fix';
import { diffOf } from '../diff';
import { openProject } from '../open-project';
import type { DiskProject } from '../open-project';
import { jsonOption } from '../options';
import { joinBlocks, table, titled } from '../table';
import type { Terminal } from '../terminal';

/** How many things to do by hand are named. The JSON has more. */
const LISTED = 5;

interface Options {
  surface?: string;
  target?: string;
  apply?: string[];
  dryRun?: boolean;
  installSkill?: boolean;
  json?: boolean;
}

export function register(command: Command, terminal: Terminal): void {
  command
    .description('list the steps that lower a floor, safest first, or carry them out')
    .argument('[path]', 'a project, or a file or folder whose floor to lower', '.')
    .option('--surface <id>', 'which floor, such as server:git (default: the largest)')
    .option(
      '--target <size>',
      'a share to cut, such as 40%, or the tokens to get down to, such as 5000',
    )
    .option('--apply <step...>', 'carry out these steps, or all of an effect: same, moves, drops')
    .option('--dry-run', 'with --apply: show the edit, and write nothing')
    .addOption(
      new Option(
        '--install-skill',
        'add a skill that lets your coding agent shorten the wording',
      ).conflicts(['apply', 'json']),
    )
    .addOption(jsonOption())
    .action(async (path: string, options: Options) => {
      if (options.dryRun && !options.apply)
        throw new UserError('optionNeeds', '--dry-run', '--apply');
      const [project, surface] = await surfaceAt(path, options.surface, terminal);
      if (options.installSkill) {
        const fix = installSkillFix(project, surface.host);
        const [file] = applyFix(project.onDisk, fix, terminal.env);
        return terminal.print(sentences(`Wrote ${file}.`, ...(fix.notes ?? [])).join(' '));
      }
      const target =
        options.target === undefined ? undefined : targetOf(options.target, surface.tokens);
      const plan = await planFor(surface, project);
      if (options.apply) return apply(plan, project, target, options, terminal);
      if (options.json) return terminal.printJson(planJson(plan, target));
      terminal.print(planText(plan, target));
    });
}

/** The largest surface that has something at the path. A file that doesn't count is read by itself. */
async function surfaceAt(
  path: string,
  id: string | undefined,
  terminal: Terminal,
): Promise<[DiskProject, Surface]> {
  const absolute = resolve(terminal.cwd, path);
  const isFile = statSync(absolute, { throwIfNoEntry: false })?.isFile();
  for (const as of ['project', 'excerpt'] as const) {
    const start = as === 'project' && isFile ? dirname(absolute) : path;
    const project = await openProject(start, terminal, { as, cache: 'live' });
    const [way, all] = [wayFrom(project.onDisk.root, absolute), project.ledger.surfaces.all()];
    const holds = ({ rows, kind }: Surface): boolean =>
      kind !== 'declared' && rows.some(({ item }) => isWithin(way, item.entry.file));
    // A host to which the project adds nothing still has settings.
    const host = way === '' ? all.find(({ builtIn }) => builtIn?.tokens) : undefined;
    const surface = id === undefined ? (all.find(holds) ?? host) : surfaceNamed(project, id);
    if (surface) return [project, surface];
    if (way === '') break;
  }
  throw new UserError('nothingToPlan', path);
}

async function apply(
  plan: SavingsPlan,
  project: DiskProject,
  target: number | undefined,
  options: Options,
  terminal: Terminal,
): Promise<void> {
  const names = options.apply ?? [];
  const taken = await takeSteps(plan, stepsNamed(plan, names), target, names);
  const { surface, steps, after } = taken;
  const fix = await formatted(asOneFix(steps, project), project.onDisk);
  const diff = options.dryRun ? diffOf(project, fix) : undefined;
  const written = options.dryRun ? [] : applyFix(project.onDisk, fix, terminal.env);
  const notes = [fix.warning ?? [], fix.notes ?? []].flat();
  if (options.json)
    return terminal.printJson({
      ...planJson(taken, target),
      candidates: undefined,
      notes,
      written,
      diff,
    });

  const missed =
    target !== undefined && after > target && `The target of ${whole(target)} is not met.`;
  const needless = 'None of those steps is needed or saves anything, so nothing was written.';
  const lead = outOfReach(plan, target);
  if (steps.length === 0) return terminal.print(joinBlocks([lead, sentences(needless, missed)]));
  // Other coding tools may read the same files, and their budgets fall too.
  const isAlone = steps
    .at(-1)
    ?.project.ledger.surfaces.all()
    .every(
      ({ id, tokens }) =>
        id === surface.id || tokens === project.ledger.surfaces.withId(id)?.tokens,
    );
  const next =
    isPinned(project.config) && after < surface.tokens
      ? ` Run "${pinCommand(isAlone ? surface.id : undefined)}" to keep the saving.`
      : '';
  const lines = sentences(
    ...stepTables(steps, surface),
    ...[...notes, `${totalText(surface, steps)}.`].map(plainLine),
    missed,
    diff === undefined
      ? `Changed ${written.join(', ')}. "footprint revert" takes it back.${next}`
      : `${diff}Nothing was written.`,
  );
  terminal.print(joinBlocks([lead, lines]));
}

/** Users' scripts read it, so fields are only ever added. */
function planJson(plan: SavingsPlan, target: number | undefined): object {
  const { id, tokens, model, gaps, builtIn, total } = plan.surface;
  return {
    schema: 'footprint-plan/1',
    surface: id,
    model: model.id,
    tokens,
    ...(builtIn && { total }),
    partial: gaps.length > 0,
    ...(target !== undefined && { target, reachable: plan.after <= target }),
    steps: [...plan.steps, ...plan.advice].map(stepJson),
    candidates: plan.candidates,
  };
}

function stepJson({ id, effect, title, firstLines, saves, after, lowers, applies }: Step): object {
  return { id, effect, title, firstLines, saves, after, lowers, applies };
}

function planText(plan: SavingsPlan, target: number | undefined): string {
  const { surface, steps, advice, candidates } = plan;
  const longest = candidates.filter(({ kind }) => kind === 'description').slice(0, LISTED);
  const heading = `${surface.title} (${surface.id}) sends ${surfaceFigure(surface)} tokens a turn, in ${surface.model.id}.`;
  const byHand = `By hand${steps.length > 0 ? ', after those steps' : ''}:`;
  const gap = surface.ownGaps.find(({ effect }) => effect === 'may-differ');
  const notes = sentences(
    gap &&
      `The savings may be off, since this could not be followed without running the code: ${gap.cause}.`,
    ...new Set(steps.map(({ edit }) => edit.warning)),
    target !== undefined && plan.after <= target && targetSentence(plan, target),
    ...howToTake(steps),
    candidates.length > 0 &&
      'To have your own agent reword the text: footprint plan --install-skill',
  );
  return joinBlocks([
    outOfReach(plan, target),
    [plainLine(heading)],
    steps.every(({ lowers }) => lowers) ? ['No edit that Footprint Lens can make lowers it.'] : [],
    stepTables(steps, surface),
    advice.length > 0 ? [byHand, ...stepTable(advice, surface)] : [],
    titled('The longest descriptions:', longest.map(candidateText)),
    notes.map(plainLine),
  ]);
}

function outOfReach(plan: SavingsPlan, target = Infinity): string[] {
  if (plan.after <= target) return [];
  const byHand = titled('The largest things to do by hand:', largestByHand(plan, LISTED));
  return [targetSentence(plan, target), ...byHand];
}

/** A host's settings have a table of their own, since they lower the total and not the floor. */
function stepTables(steps: Step[], surface: Surface): string[] {
  const own = steps.filter(({ lowers }) => !lowers);
  const settings = steps.filter(({ lowers }) => lowers);
  const lead = `With its own prompt and tools, ${surface.title} sends ${totalFigure(surface)} before you type. These lower that total, and not the floor:`;
  return [
    ...(own.length > 0 ? stepTable(own, surface) : []),
    ...(settings.length > 0
      ? [...(own.length > 0 ? [''] : []), lead, ...stepTable(settings, surface, steps)]
      : []),
  ];
}

const EFFECTS_EXPLAINED =
  'same: the model is told the same. moves: it loads on demand. drops: words, tools, a permission prompt or a standing rule may go.';

function howToTake(steps: Step[]): string[] {
  const [first] = steps;
  if (!first) return [];
  const example = first.effect === 'drops' ? 'ID' : 'same moves';
  const keep = 'To take a section off this list, put <!-- footprint: keep --> under its heading.';
  return [
    EFFECTS_EXPLAINED,
    `Take steps by effect or by [ID]: footprint plan --apply ${example} --dry-run`,
    ...(steps.some(({ id }) => id.startsWith('section:')) ? [keep] : []),
  ];
}

function stepTable(steps: Step[], surface: Surface, all = steps): string[] {
  const rows = steps.map((step) => [
    step.effect,
    whole(step.saves),
    leftFigure(surface, step, all),
    step.applies ? `${step.title} [${step.id}]` : step.title,
  ]);
  const left = steps[0]?.lowers ? 'Total' : 'Floor';
  const [header = '', ...lines] = table([['Effect', 'Saves', left, 'Step'], ...rows], 'lrrl');
  const quoted = (line: string): string =>
    `${' '.repeat(header.indexOf('Step'))}│ ${plainLine(line)}`;
  return [
    header,
    ...lines.flatMap((line, at) => [line, ...(steps[at]?.firstLines ?? []).map(quoted)]),
  ];
}

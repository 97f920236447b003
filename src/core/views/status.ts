import { nameOf } from '../base/paths';
import type { Problem } from '../base/problem';
import { plainLabel } from '../base/text/escape';
import { TITLES } from '../base/titles';
import { isPinned } from '../config/config';
import { HOSTS } from '../hosts/hosts';
import { surfaceFigure, totalFigure } from '../ledger/figures';
import type { Surface } from '../ledger/surface';
import { isHiding } from '../project/baseline';
import type { ProjectView } from '../project/view';
import { newlyUnread } from '../rules/gate/unseen';
import { inEditorWords } from './editor-words';
import { paragraphs } from './markdown';
import { configError, pinOffer, refused, standingOf, standingsOf } from './surfaces/budgets';
import type { PinOffer, Standing } from './surfaces/budgets';
import { hasFloor, isAllUsersOwn, leadingSurface } from './surfaces/choose';
import { surfaceMarkdown } from './surfaces/summary';
import { joined, abbreviated, WAITING_BRIEFLY } from './wording';

const LONGEST_TITLE = 48;

export interface Status {
  text: string;
  tooltip: string;
  /** Over a budget is `error`; well under one is `warning`. */
  state: 'fine' | 'warning' | 'error';
  pin?: PinOffer;
  /** False where only the user's own files send anything. */
  hasItems: boolean;
}

/** Undefined where neither the project nor the user's own files send anything. */
export async function statusOf(
  project: ProjectView,
  activeFile?: string,
  line?: number,
): Promise<Status | undefined> {
  const surface = leadingSurface(project, activeFile, line);
  const error = savedSyntaxError(project, activeFile);
  if (error) return brokenStatus(error, surface, project);
  if (!surface) return undefined;
  const standings = standingsOf(project);
  const own = standingOf(surface, standings);
  const [unread] = unreadSincePin(project);
  const hasItems = hasFloor(project);
  const pin =
    (hasItems ? pinOffer(project, own ? [own, ...standings] : standings) : undefined) ??
    (unread && { title: TITLES.pin, detail: inEditorWords(unread.message).text });
  const text = joined(textOf(surface, project, standings), unread && "a new part can't be read");
  return {
    text: plainLabel(text),
    state: (configError(project) ?? unread) ? 'error' : (standings[0]?.tone ?? 'fine'),
    pin,
    hasItems,
    tooltip: await surfaceMarkdown(surface, project, standings),
  };
}

/** The active file's, or else the first. `check` would refuse it, and no budget can be set. */
function savedSyntaxError(project: ProjectView, activeFile?: string): Problem | undefined {
  const errors = [...project.readings.syntaxErrors].filter(
    (error) => isHiding(error, project.config) && !project.isUnsaved(error.file),
  );
  return errors.find(({ file }) => file === activeFile) ?? errors[0];
}

async function brokenStatus(
  { file, range, message }: Problem,
  surface: Surface | undefined,
  project: ProjectView,
): Promise<Status> {
  const line = range.start.line + 1;
  const name = abbreviated(nameOf(file), LONGEST_TITLE);
  const floor = surface ? floorAndTitle(surface) : 'Floor unknown';
  const about = surface ? [await surfaceMarkdown(surface, project, [])] : [];
  return {
    text: plainLabel(joined(floor, `syntax error in ${name}:${line}`)),
    // With auto-save, a file is saved in the middle of a line.
    state: project.isHalfTyped(file) ? 'fine' : 'error',
    hasItems: hasFloor(project),
    tooltip: [...paragraphs(`${file}, line ${line}: ${message}`), ...about].join('\n\n'),
  };
}

function floorAndTitle(surface: Surface): string {
  return joined(
    `Floor ${surfaceFigure(surface)} tokens`,
    abbreviated(surface.title, LONGEST_TITLE),
  );
}

function unreadSincePin(project: ProjectView): Problem[] {
  const { judgesBudgets, config, ledger } = project;
  const hasGaps = ledger.surfaces.all().some(({ gaps }) => gaps.length > 0);
  return judgesBudgets && isPinned(config) && hasGaps && !configError(project)
    ? newlyUnread(project)
    : [];
}

function textOf(surface: Surface, project: ProjectView, standings: Standing[]): string {
  const { backlog, shown, config } = project;
  const floor = floorAndTitle(surface);
  if (backlog !== undefined) return joined(floor, 'counting…');
  const own = standingOf(surface, standings);
  const preview =
    surface.model.id === shown.model.id
      ? `preview in ${shown.model.id}`
      : `no preview: it runs on ${surface.model.id}`;
  const [worst] = refused(standings);
  const elsewhere = worst && worst.verdict !== own?.verdict ? worst : undefined;
  return joined(
    floor,
    isAllUsersOwn(surface) && `${totalFigure(surface)} tokens before you type`,
    shown.model.id !== config.model && preview,
    project.previewedHost && (surface.host ? 'preview' : `preview of ${HOSTS[config.host].title}`),
    own && (!elsewhere || own.verdict !== 'pass') && own.text,
    elsewhere && refusalText(elsewhere, project),
    surface.waiting && WAITING_BRIEFLY,
    configError(project) && 'error in footprint.json',
  );
}

/** Without a figure, since that would be read as belonging to the one beside it. */
function refusalText(standing: Standing, { ledger, shown }: ProjectView): string {
  const { title, verdict, isUnsure } = standing;
  const side = verdict === 'exceeded' ? 'over' : 'under';
  const state = verdict === 'missing' ? 'has no budget' : `is ${side} budget`;
  const model = shown === ledger ? '' : ` in ${ledger.model.id}`;
  return `another floor ${isUnsure ? "can't be checked" : state}${model} (${abbreviated(title, LONGEST_TITLE)})`;
}

import { HOSTS } from '../../hosts/hosts';
import { heaviestFirst } from '../../ledger/ledger';
import { gatesOf } from '../../ledger/ratchet';
import type { ProjectView } from '../../project/view';
import { diagnose } from '../../rules/diagnose';
import { plainLine } from '../../base/text/escape';
import { plural, whole } from '../../base/text/format';
import { dollars, figure, floorFigure, percent } from '../../ledger/figures';
import { moneyFor, ratesOf } from '../money';
import { floorOnHost } from '../report';
import { FLOOR_CAVEAT, onHostText, verdictText } from '../wording';
import { memoryOf } from './memory';
import { linkTo, partsOf, rowOf } from './rows';
import type { Page } from './rows';
import { savingsOf } from './savings';
import { scatterOf } from './scatter';
import type { HrefOf, PageData, Part, Summary } from './types';

const MOST_ALERTS = 5;

export async function pageDataOf(
  project: ProjectView,
  name: string,
  hrefOf: HrefOf,
): Promise<PageData> {
  // The only wait comes first, so that an edit can't fall between two figures.
  const rates = project.shown.tally.count > 0 ? await ratesOf(project) : undefined;
  const { shown, config } = project;
  const { model } = shown;
  const { floor, count } = shown.tally;
  const items = heaviestFirst(shown.items().filter(({ floorTokens }) => floorTokens > 0));
  const rows = new Map(items.map((item) => [item, rowOf(item, project, hrefOf, floor)]));
  const page: Page = { project, hrefOf, rows };
  const parts = partsOf(page);
  const preview = model.id === config.model ? '' : ' (preview)';
  return {
    project: plainLine(name),
    subtitle: plainLine(`${model.id}${preview} · ${HOSTS[config.host].title}`),
    alerts: alertsOf(page),
    summary: count > 0 ? summaryOf(project, parts, moneyFor(floor, rates)) : undefined,
    parts,
    savings: savingsOf(page),
    scatter: scatterOf(page),
    memory: memoryOf(page),
    rows: [...rows.values()],
    notes: count > 0 ? notesOf(project) : [],
  };
}

function summaryOf(
  project: ProjectView,
  parts: Part[],
  { uncached, cached }: ReturnType<typeof moneyFor>,
): Summary {
  const { shown, ledger, config } = project;
  const size = shown.model.contextWindow;
  const isJudged = !project.isExcerpt && project.backlog === undefined;
  const gates = isJudged ? gatesOf(ledger.tally, config) : [];
  const onHost = floorOnHost(project);
  const unjudged = isJudged
    ? 'None yet. "Pin budget" or "footprint pin" sets the first.'
    : 'Judged only on the whole project.';
  return {
    floor: floorFigure(shown.tally),
    onHost:
      onHost === null
        ? undefined
        : `${figure(onHost, shown.model.estimated)} on ${HOSTS[config.host].title}`,
    window: size
      ? {
          share: percent(shown.tally.floor, size),
          size: whole(size),
          parts: parts.map(({ group, tokens }) => ({ group, fraction: tokens / size })),
        }
      : undefined,
    money:
      uncached === null
        ? undefined
        : { uncached: dollars(uncached), cached: cached === null ? undefined : dollars(cached) },
    budgets: gates.map((gate) => ({
      name: gate.name,
      figures: `${whole(gate.measured)} of ${whole(gate.budget)}`,
      verdict: gate.verdict,
      text: verdictText(gate),
    })),
    budgetNote:
      gates.length === 0 ? unjudged : shown === ledger ? undefined : `In ${ledger.model.id}.`,
  };
}

function alertsOf({ project, hrefOf }: Page): PageData['alerts'] {
  if (project.backlog !== undefined) return [{ text: 'Still reading the workspace…' }];
  const errors = diagnose(project).filter(
    ({ severity, code }) => severity === 'error' && !code.includes('_BUDGET_'),
  );
  const more = errors.length - MOST_ALERTS;
  return [
    ...errors.slice(0, MOST_ALERTS).map(({ file, range: { start }, message }) => ({
      text: plainLine(`${file}:${start.line + 1}: ${message}`),
      link: linkTo(hrefOf, file, start.line),
    })),
    ...(more > 0 ? [{ text: `And ${plural(more, 'more error')}.` }] : []),
  ];
}

function notesOf(project: ProjectView): string[] {
  const { tally, model } = project.shown;
  const { servers, personal } = tally.accounts;
  const count = (tokens: number): string => figure(tokens, model.estimated);
  const onHost = floorOnHost(project);
  const notes = [
    `Method: ${model.method}.`,
    model.note,
    (model.estimated || tally.approximate > 0) && '~ marks an estimate.',
    tally.partial > 0 && '≥ marks a lower bound, where part of an item could not be read.',
    FLOOR_CAVEAT,
    onHost !== null && onHostText(project.config.host, count(onHost)),
    servers.tokens > 0 && `Beside the floor, configured servers send ${count(servers.tokens)}.`,
    tally.unmeasured > 0 && `Not measured: ${plural(tally.unmeasured, 'configured server')}.`,
    tally.ifEnabled > 0 && `Plugins that are not enabled would add ${count(tally.ifEnabled)}.`,
    personal.tokens > 0 && `Beside the floor, your own files send ${count(personal.tokens)}.`,
  ];
  return notes.flatMap((note) => (note ? [plainLine(note)] : []));
}

import { isPinned, SLICES } from '../config/config';
import { HOSTS } from '../hosts/hosts';
import { gatesOf } from '../ledger/ratchet';
import type { Gate } from '../ledger/ratchet';
import type { ProjectView } from '../project/view';
import { isWithin } from '../base/paths';
import { plainLabel, plainMarkdown } from '../base/text/escape';
import { plural, whole } from '../base/text/format';
import { figure, floorFigure, percent } from '../ledger/figures';
import { moneyFor, moneyText, ratesOf } from './money';
import { floorOnHost } from './report';
import { FLOOR_CAVEAT, onHostText, overheadText, verdictText } from './wording';

export interface StatusView {
  text: string;
  tooltip: string;
  state: 'fine' | 'warning' | 'error';
  offerPin: boolean;
  pin?: { title: string; detail: string };
}

/** The package or plugin that holds a file, where the project has several. */
export function packageAround(
  { shown }: ProjectView,
  file: string | undefined,
): string | undefined {
  if (file === undefined || shown.packages.size < 2) return undefined;
  const around = [...shown.packages.keys()].filter(
    (folder) => folder !== '' && isWithin(folder, file),
  );
  return around.sort((a, b) => b.length - a.length)[0];
}

/** Undefined where the project has no items. */
export async function statusOf(
  project: ProjectView,
  activeFile?: string,
): Promise<StatusView | undefined> {
  const { ledger, config, backlog } = project;
  if (ledger.tally.count === 0) return undefined;
  const gates = backlog === undefined ? gatesOf(ledger.tally, config) : [];
  const verdicts = gates.map(({ verdict }) => verdict);
  const invalid = project.settings.problems.some(({ code }) => code === 'CONFIG_INVALID');
  const rates = await ratesOf(project);
  return {
    text: plainLabel(textOf(project, gates, activeFile) + (invalid ? ' · config error' : '')),
    tooltip: tooltipOf(project, gates, moneyText(moneyFor(project.shown.tally.floor, rates))),
    state:
      verdicts.includes('exceeded') || invalid
        ? 'error'
        : verdicts.includes('stale')
          ? 'warning'
          : 'fine',
    offerPin: !isPinned(config) && backlog === undefined && !invalid,
    pin:
      !isPinned(config) && backlog === undefined && !invalid
        ? { title: 'Pin budget', detail: "Make today's floor the budget" }
        : undefined,
  };
}

function textOf(project: ProjectView, gates: Gate[], activeFile?: string): string {
  const { ledger, shown, config } = project;
  if (project.backlog !== undefined) return `Floor ${floorFigure(shown.tally)}…`;
  const budget = config.budgets.floor === undefined ? '' : ` / ${whole(config.budgets.floor)}`;
  const preview = shown.model.id === config.model ? '' : ` in ${shown.model.id} (preview)`;
  const floor = `Floor ${floorFigure(shown.tally)}${shown === ledger ? budget : ''}${preview}`;
  const other = gates.find(
    ({ name, verdict }) => verdict !== 'pass' && (name !== 'floor' || shown !== ledger),
  );
  const floorRefused = gates.some(({ name, verdict }) => name === 'floor' && verdict !== 'pass');
  const refusal =
    other && (!floorRefused || shown !== ledger) ? ` · ${other.name}: ${verdictText(other)}` : '';

  const folder = packageAround(project, activeFile);
  const subtotal = folder === undefined ? undefined : shown.packages.get(folder);
  if (!subtotal) return floor + refusal;
  const name = folder?.split('/').at(-1);
  const own =
    subtotal.ifEnabled > 0
      ? `${figure(subtotal.floor + subtotal.ifEnabled, shown.model.estimated)} if enabled`
      : floorFigure(subtotal);
  return isPinned(config)
    ? `${floor}${refusal} · ${name} ${own}`
    : `Floor of ${name} ${own}${preview}`;
}

function tooltipOf(project: ProjectView, gates: Gate[], money: string): string {
  const { shown, ledger, config } = project;
  const { tally, model } = shown;
  const row = (label: string, tokens: number): string[] =>
    tokens > 0 ? [`| ${label} | ${whole(tokens)} | ${percent(tokens, tally.floor)} |`] : [];
  const slices = [
    '| Slice | Tokens | Share |',
    '|:--|--:|--:|',
    ...SLICES.toSorted((a, b) => tally.accounts[b].tokens - tally.accounts[a].tokens).flatMap(
      (slice) => row(slice, tally.accounts[slice].tokens),
    ),
    ...row(`overhead (${overheadText(tally.overhead)})`, tally.overhead.tokens),
  ];
  const onHost = floorOnHost(project);
  const { servers, personal } = tally.accounts;
  const window = model.contextWindow
    ? `, ${percent(tally.floor, model.contextWindow)} of the context window`
    : '';
  const judgedIn = shown === ledger ? '' : ` in ${ledger.model.id}`;
  const sentences = [
    ...gates.map(
      (gate) =>
        `Budget for ${gate.name}${judgedIn}: ${whole(gate.measured)} of ${whole(gate.budget)}, ${verdictText(gate)}.`,
    ),
    !isPinned(config) && 'No budget is pinned yet.',
    onHost !== null && onHostText(config.host, figure(onHost, tally.approximate > 0)),
    servers.tokens > 0 &&
      `Configured servers keep ${whole(servers.tokens)} more resident, beside the floor.`,
    tally.unmeasured > 0 && `Unmeasured: ${plural(tally.unmeasured, 'configured server')}.`,
    personal.tokens > 0 && `Your own files add ${whole(personal.tokens)}, and are never gated.`,
    money,
    `Counted for ${model.id} (${model.method}), as ${HOSTS[config.host].title} loads it. ${model.note ?? ''} ${FLOOR_CAVEAT}`,
  ];
  return [
    `**${plainMarkdown(`Floor: ${floorFigure(tally)} tokens on every turn`)}**${window}`,
    slices.join('\n'),
    ...sentences.flatMap((sentence) => (sentence ? [plainMarkdown(sentence)] : [])),
  ].join('\n\n');
}

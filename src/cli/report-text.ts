import { HOSTS } from '../core/hosts/hosts';
import type { Gate } from '../core/ledger/ratchet';
import type { Diagnostic } from '../core/rules/diagnose';
import { plainLine } from '../core/base/text/escape';
import { plural, whole } from '../core/base/text/format';
import { figure, frequencyText, percent } from '../core/ledger/figures';
import { moneyText } from '../core/views/money';
import type { Report, ReportItem } from '../core/views/report';
import { FLOOR_CAVEAT, onHostText, overheadText, verdictText } from '../core/views/wording';
import { table } from './table';

export function reportText(report: Report, top: number): string {
  const servers = report.items.filter(({ slice }) => slice === 'servers');
  const own = report.items.filter(({ slice }) => slice !== 'servers');
  const sections = [
    report.items.length > 0 ? headline(report) : [NO_ITEMS],
    itemRows('Items, heaviest first', own, top),
    itemRows(`Configured servers, beside the floor: ${serversText(report)}`, servers, top),
    itemRows(
      `Your own files, never gated: ${whole(report.user?.tokens ?? 0)} a turn`,
      report.user?.items ?? [],
      top,
    ),
    packageRows(report, top),
    memoryRows(report),
    gateRows(report.budgets, report.budgetModel),
    report.nestedProjects.map((folder) => `${plainLine(folder)} is a project of its own.`),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

const NO_ITEMS =
  'No tools, skills, agents, instruction files or memory were found.\n' +
  'Ignored files, build output, tests and examples count once "include" in footprint.json lists them.';

function headline({ floor, model, method, modelNote, contextWindow, host }: Report): string[] {
  const share = contextWindow
    ? `, ${percent(floor.tokens, contextWindow)} of the context window`
    : '';
  const slices = Object.entries(floor.slices).filter(([, tokens]) => tokens > 0);
  const overhead =
    floor.overhead > 0
      ? [['overhead', whole(floor.overhead), overheadText(floor.overheadParts)]]
      : [];
  return [
    `Floor: ${figure(floor.tokens, floor.approximate, floor.partial ? [{ effect: 'lower-bound' }] : [])} tokens a turn${share}`,
    ...table([...slices.map(([slice, tokens]) => [slice, whole(tokens)]), ...overhead], 'lrl'),
    '',
    `Model: ${plainLine(model)} (${method}). Host: ${HOSTS[host].title}.`,
    ...(modelNote ? [modelNote] : []),
    FLOOR_CAVEAT,
    ...(floor.onHost === null ? [] : [onHostText(host, figure(floor.onHost, floor.approximate))]),
    moneyText(floor.costPer1000Turns),
  ];
}

function serversText({ servers, items }: Report): string {
  const measured = items.some(({ state }) => state !== undefined && state !== 'unmeasured');
  const unmeasured = items.filter(({ state }) => state === 'unmeasured').length;
  const missing = `${plural(unmeasured, 'server')} unmeasured (run "footprint capture")`;
  return [measured && `${whole(servers.tokens)} a turn`, unmeasured > 0 && missing]
    .filter(Boolean)
    .join(', ');
}

function cut<Row>(rows: Row[], top: number): { shown: Row[]; more: string[] } {
  const shown = top > 0 ? rows.slice(0, top) : rows;
  const hidden = rows.length - shown.length;
  return { shown, more: hidden > 0 ? [`  … and ${whole(hidden)} more (--top ${top})`] : [] };
}

function itemRows(title: string, items: ReportItem[], top: number): string[] {
  if (items.length === 0) return [];
  const { shown, more } = cut(items, top);
  const rows = shown.map((item) => {
    const count = (tokens: number): string =>
      item.state === 'unmeasured'
        ? '?'
        : figure(
            tokens,
            item.approximate,
            item.partial && tokens > 0 ? [{ effect: 'lower-bound' }] : [],
          );
    const frequency = frequencyText({ value: item.frequency, source: item.frequencySource });
    const load = item.state && item.state !== 'measured' ? item.state : item.load;
    return [
      count(item.residentTokens),
      count(item.tokens),
      count(item.bill),
      frequency,
      item.kind,
      load,
      String(item.rung ?? ''),
      item.id,
    ];
  });
  const header = ['each turn', 'in full', 'bill', 'frequency', 'kind', 'load', 'rung', 'id'];
  return [title, ...table([header, ...rows], 'rrrlllrl'), ...more];
}

function packageRows({ packages }: Report, top: number): string[] {
  if (packages.length < 2) return [];
  const { shown, more } = cut(packages, top);
  const rows = shown.map(({ folder, floor, ifEnabled }) => [
    whole(floor),
    folder || '.',
    ifEnabled > 0 ? `${whole(ifEnabled)} more when enabled` : '',
  ]);
  return [
    'Packages, each as a floor of its own ("footprint pin DIR" makes it a project)',
    ...table(rows, 'rll'),
    ...more,
  ];
}

function memoryRows({ memory, indexInFoundryTokens }: Report): string[] {
  if (!memory) return [];
  const budget = `${whole(indexInFoundryTokens ?? 0)} of ${whole(memory.budget)} in characters ÷ 4`;
  const rows = [
    ['index', whole(memory.index), memory.budget > 0 ? budget : ''],
    ['facts', whole(memory.facts), plural(memory.factCount, 'fact')],
    ['runbooks', whole(memory.runbooks)],
    ['blackboard', whole(memory.blackboard)],
    ['eager cost', whole(memory.eager)],
    ['saving', whole(memory.saving), `${memory.savingPercent}%`],
  ];
  return ['Memory', ...table(rows, 'lrl')];
}

export function gateRows(gates: Gate[], model: string): string[] {
  if (gates.length === 0) return [];
  const rows = gates.map((gate) => [
    gate.name,
    whole(gate.measured),
    'of',
    whole(gate.budget),
    verdictText(gate),
  ]);
  return [`Budgets, in ${plainLine(model)}`, ...table(rows, 'lrlrl')];
}

/** Hints are for the editor, where they cost no attention. */
export function diagnosticRows(diagnostics: Diagnostic[]): string[] {
  return diagnostics
    .filter(({ severity }) => severity !== 'hint')
    .map(({ file, range: { start }, severity, code, message }) =>
      plainLine(
        `${file}:${start.line + 1}:${start.character + 1}: ${severity} ${code}: ${message}`,
      ),
    );
}

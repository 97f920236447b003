import type { ToolDefinition, ToolEntry } from '../../base/entries';
import { UserError } from '../../base/errors/user-error';
import { ensure } from '../../base/maps';
import type { SentRequest } from '../../languages/data/request';
import { SentText } from '../../languages/measured/sent/lines';
import { readPart } from '../../languages/measured/sent/read-agents';
import { fileNameFor } from '../../languages/measured/sent/reader';
import type { SavedAgent, SavedPart, TiedText } from '../../languages/measured/sent/saved';
import { Tracer } from '../../languages/measured/sent/tracer';
import { likeness } from '../../languages/measured/tie/fit';
import { soughtIn } from '../../languages/measured/tie/targets';
import { isTool } from '../../ledger/item';
import { tokensOf } from '../../ledger/parts';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import { agentsNamed, partNameOf, repriced } from '../../ledger/surfaces/measured-agents';
import { plainRow } from '../../ledger/surfaces/rows';
import { loadPricer } from '../../pricing/load-pricer';
import { findModel, matchModel } from '../../pricing/models';
import type { Pricer } from '../../pricing/pricer';
import type { ProjectView } from '../../project/view';
import { matchAgents, promptRowOf, textOf } from './match-agents';
import { repositoryFiles } from './repository';
import { differenceIn, promptOf, turnsByAgent } from './turns';
import type { Turns } from './turns';

/**
 * What is kept of the requests' agents. `isPrivate` tells the files that hold no text of the
 * repository's own, such as saved requests.
 */
export async function recordAgents(
  project: ProjectView,
  name: string,
  all: SentRequest[],
  isPrivate: (file: string) => boolean,
): Promise<SavedAgent[]> {
  const requests = all.filter(
    ({ prompts, tools, output }) => prompts.length + tools.length > 0 || output,
  );
  if (requests.length === 0) throw new UserError('requestsBare', name);
  const tools = requests.flatMap((request) => request.tools.map(({ definition }) => definition));
  const texts = [
    ...requests.flatMap((one) => [promptOf(one), ...outputTexts(one)]),
    ...tools.flatMap(textsOf),
  ];
  const names = [...requests.flatMap(({ model }) => model ?? []), ...tools.flatMap(namesOf)];
  const repository = repositoryFiles(project, isPrivate);
  const tracer = await Tracer.open(repository, [...new Set(texts)], [...new Set(names)]);
  const agents = turnsByAgent(requests, tracer);
  const sources = project.ledger.surfaces.agentsInSource().filter(({ path }) => !isPrivate(path));
  const homes = new Map<SentRequest, string[]>();
  const hints = (request: SentRequest, source: Surface): number => {
    const files = ensure(homes, request, () =>
      tracer.trace(promptOf(request)).map(({ file }) => file),
    );
    const drawnOn = [source.path, ...(project.readings.files.get(source.path)?.inputs ?? [])];
    return (
      0.5 * Number(fileNameFor(source.name) === name) +
      0.25 * Number(drawnOn.some((file) => files.includes(file)))
    );
  };
  const largest = agents.map(([request]) => request);
  const matches = matchAgents(largest, sources, hints);
  const others = agents.filter(([request]) => !matches.has(request));
  const saved: SavedAgent[] = [];
  for (const turns of agents) {
    const source = matches.get(turns[0]);
    const own = source?.name ?? (others.length > 1 ? `${name}-${others.indexOf(turns) + 1}` : name);
    const known = findModel(turns[0].model ?? '') ?? source?.model ?? project.ledger.model;
    const recorder = new AgentRecorder(project, tracer, await loadPricer(known.id), own, source);
    saved.push(await recorder.record(turns, sources));
  }
  return saved;
}

const textsOf = (definition: ToolDefinition): string[] =>
  soughtIn(definition).targets.flatMap(({ text }) => text || []);

const namesOf = (definition: ToolDefinition): string[] => [
  definition.name,
  ...soughtIn(definition).targets.flatMap(({ path }) => parameterAt(path) ?? []),
];

const outputTexts = ({ output }: SentRequest): string[] =>
  output
    ? textsOf({ name: '', description: output.description ?? '', inputSchema: output.schema })
    : [];

const parameterAt = (path: (string | number)[]): string | undefined =>
  path.length > 1 ? String(path[2] ?? path[0]) : undefined;

/** Splits one agent's request into what is read from its source, tied texts, and a count. */
class AgentRecorder {
  private readonly used = new Set<SurfaceRow>();

  constructor(
    private readonly project: ProjectView,
    private readonly tracer: Tracer,
    private readonly pricer: Pricer,
    private readonly name: string,
    private readonly source: Surface | undefined,
  ) {}

  async record(turns: Turns, sources: Surface[]): Promise<SavedAgent> {
    const { name, source, tracer } = this;
    const [request] = turns;
    const { chatCompletions, searchTools, tools, output, gaps = [] } = request;
    const prompt = promptOf(request);
    const parts = await Promise.all([
      ...(prompt ? [this.prompt(prompt)] : []),
      ...(output ? [this.output(output.text, outputTexts(request))] : []),
      ...tools.map((tool, at) => this.tool(tool, at)),
    ]);
    const read = promptRowOf(source);
    const written = [
      ...(read ? [{ file: read.item.entry.file, text: textOf(read) }] : []),
      ...(parts[0]?.texts ?? []).map(({ file, lines }) => ({ file, text: lines.join('\n') })),
    ];
    const hidden = tools.filter((tool) => !tracer.isInRepository(tool.name));
    return {
      name,
      model: this.modelOf(request),
      chatCompletions: chatCompletions || undefined,
      searchTools: searchTools?.length ? searchTools : undefined,
      unknown: gaps.map(({ cause }) =>
        hidden.some((tool) => cause.endsWith(tool.name)) ? 'a part of a tool' : cause,
      ),
      source: source && {
        file: source.path,
        index: agentsNamed(name, source.path, sources).indexOf(source),
        others: sources
          .flatMap((one) => (one.path === source.path && one !== source ? one.name : []))
          .sort(),
        gaps: source.ownGaps.length,
        unsent: source.rows.filter((row) => !this.used.has(row)).map(partNameOf),
      },
      unstable: differenceIn(turns, written),
      parts,
    };
  }

  /** None where the source names it. One from a setting, such as a tuned model, goes by its base. */
  private modelOf({ model }: SentRequest): string | undefined {
    if (!model || model === this.source?.set?.model || !findModel(model)) return undefined;
    return this.tracer.isInRepository(model) ? model : matchModel(model).row.id;
  }

  private prompt(text: string): Promise<SavedPart> {
    const own = promptRowOf(this.source);
    // The source may have been read down another branch.
    const isSent = new SentText(text).shareOf(textOf(own)) > 0.95 || textOf(own) === '';
    const row = isSent ? own : undefined;
    const texts = this.tracer.trace(text, textOf(row));
    return this.part({ role: 'system', name: 'system', texts }, this.pricer.text(text).tokens, row);
  }

  private output(schema: string, descriptions: string[]): Promise<SavedPart> {
    const row = this.source?.rows.find((one) => partNameOf(one) === 'output');
    const read = new SentText(textOf(row).replaceAll('\\n', ' '));
    const texts = descriptions.flatMap((one) =>
      read.shareOf(one) < 1 ? this.tracer.trace(one) : [],
    );
    const { tokens } = this.pricer.text(schema);
    return this.part({ role: 'output', name: 'output', texts }, tokens, row);
  }

  private tool({ definition, load, deferSwitch }: ToolEntry, at: number): Promise<SavedPart> {
    const { tracer } = this;
    const isLoaded = load === 'always';
    const listed = this.source?.rows.find(
      (row) => row.definition?.name === definition.name && (row.load === 'always') === isLoaded,
    );
    const row = listed ?? (isLoaded ? this.readElsewhere(definition) : undefined);
    const readTexts = row?.definition ? soughtIn(row.definition).targets : [];
    const read = new Map(readTexts.map(({ path, text }) => [path.join(), text]));
    const known = [...read.values()];
    const texts = soughtIn(definition).targets.flatMap(({ path, text }, index): TiedText[] => {
      if (text === '' || known.includes(text) || (row && !isLoaded)) return [];
      const own = parameterAt(path);
      const parameter = own && (tracer.isInRepository(own) ? own : `parameter_${index}`);
      return tracer.trace(text, read.get(path.join())).map((tie) => ({ ...tie, parameter }));
    });
    const name = row || tracer.isInRepository(definition.name) ? definition.name : `tool_${at + 1}`;
    const keeps = isLoaded ? undefined : (deferSwitch?.keeps ?? 'nothing');
    const whole = row && !isLoaded ? row.tokens : this.pricer.tool(definition).tokens;
    const file = listed ? undefined : row?.item.entry.file;
    return this.part({ role: 'tool', name, keeps, texts }, whole, row, file);
  }

  /** A tool of the project's that no agent in source is seen to list. */
  private readElsewhere({ name, description }: ToolDefinition): SurfaceRow | undefined {
    const scored = this.project.ledger.items().flatMap((item) => {
      if (!isTool(item) || !item.isOwn) return [];
      const { entry } = item;
      if (entry.captured || entry.name !== name || entry.load !== 'always') return [];
      const own = entry.definition.description;
      const score = own === description ? 2 : own === '' ? 0.5 : likeness(own, description);
      return score >= 0.5 || entry.gaps?.length ? { item, score } : [];
    });
    const [best] = scored.sort((a, b) => b.score - a.score);
    return best && plainRow(best.item);
  }

  private async part(
    given: Omit<SavedPart, 'tokens'>,
    sent: number,
    row?: SurfaceRow,
    file?: string,
  ): Promise<SavedPart> {
    const { pricer } = this;
    if (row) this.used.add(row);
    const part = { ...given, read: row && { gaps: row.gaps.length, file }, tokens: 0 };
    const { entries } = await readPart(part, this.name, '', this.project.context);
    const tied = entries.map((entry) =>
      entry.kind === 'tool' ? pricer.tool(entry.definition) : pricer.text(entry.text),
    );
    return { ...part, tokens: sent - tokensOf(tied) - (row ? repriced(row, pricer).tokens : 0) };
  }
}

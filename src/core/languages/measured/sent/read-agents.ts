import { lowerBound } from '../../../base/entries';
import type { Entry, JsonObject, ToolDefinition } from '../../../base/entries';
import { groupBy } from '../../../base/maps';
import type { Problem } from '../../../base/problem';
import type { AgentCapture } from '../../../base/sets';
import { FILE_START } from '../../../base/text/source';
import type { Source } from '../../../base/text/source';
import { LOCK_FILE } from '../../../config/lock';
import type { ReadContext, Reading } from '../../../readers/reader';
import { neighbour } from '../../../syntax/json-tree';
import { followTexts } from './follow';
import type { LiveText } from './follow';
import { wordsOf } from './lines';
import { agentNameOf } from './reader';
import { AGENTS, parseSaved } from './saved';
import type { SavedAgent, SavedPart } from './saved';

/** Fewer tokens than this, such as line breaks between texts, get no row of their own. */
const OWN_ROW = 20;

/** The agents of one capture, with their texts as they are written now. */
export async function readAgents(source: Source, context: ReadContext): Promise<Reading[]> {
  const { file } = source;
  const remedy = `footprint capture --agent ${agentNameOf(file)} -- COMMAND`;
  const readAgent = async (agent: SavedAgent, at: number): Promise<Reading> => {
    const { name, model, chatCompletions, searchTools, unstable, parts } = agent;
    const key = `${file}#${at}`;
    const read = await Promise.all(parts.map((part) => readPart(part, name, file, context)));
    const entries = read.flatMap((one) => one.entries);
    const texts = read.flatMap((one) => one.texts);
    const capture: AgentCapture = { source: agent.source, read: new Map() };
    for (const part of parts)
      if (part.read) capture.read.set(part.name, { ...part.read, tokens: part.tokens });
    const elsewhere = parts.flatMap(({ name, read }) =>
      read?.file ? { file: read.file, name } : [],
    );
    const { file: home, range } = entries.find((entry) => entry.file !== file) ?? {
      file,
      range: FILE_START,
    };
    const gaps = [
      ...agent.unknown.map(lowerBound),
      ...texts.flatMap((text) => (text.tie.isPath ? text.gaps : [])),
    ];
    const notes = [`Measured in ${file}. Its texts are counted as they are written now.`];
    const unsent = agent.source?.unsent.filter((part) => part !== 'system') ?? [];
    if (unsent.length > 0)
      notes.push(`That run did not send ${unsent.join(', ')}, so the floor leaves that out.`);
    const request = { model, chatCompletions, searchTools, isUnstable: unstable !== undefined };
    return {
      entries,
      sets: [
        {
          kind: 'agent',
          key,
          name,
          file: home,
          range,
          ...request,
          captured: true,
          capture,
          gaps,
          notes,
        },
      ],
      memberships: [
        ...entries.map((entry) => ({
          set: key,
          file: entry.file,
          name: entry.name,
          definition: entry.kind === 'tool' ? entry.definition : undefined,
        })),
        ...elsewhere.map((tool) => ({
          set: key,
          ...tool,
          sent: { load: 'always' as const },
          isShared: true,
        })),
      ],
      problems: [
        ...outdatedProblems(texts, file, remedy, context),
        ...unstableProblem(agent, file, context),
      ],
    };
  };
  return Promise.all(parseSaved(AGENTS, source).agents.map(readAgent));
}

/** The entries for what the source readers don't have of a part. They lie where its texts do. */
export async function readPart(
  { role, name, keeps, read, tokens, ...part }: SavedPart,
  agent: string,
  saved: string,
  context: ReadContext,
): Promise<{ entries: Entry[]; texts: LiveText[] }> {
  const texts = await followTexts(part.texts, context, role === 'system');
  const sent = texts.filter(({ tie }) => !tie.isPath);
  const entryOf = (
    own: LiveText[],
  ): Pick<Entry, 'file' | 'range' | 'nameRange' | 'gaps'> & { captured: true } => {
    const { tie, range = FILE_START } = own.find((text) => text.range) ?? {};
    const nameRange = { start: range.start, end: range.start };
    return {
      file: tie?.file ?? saved,
      range,
      nameRange,
      gaps: own.flatMap(({ gaps }) => gaps),
      captured: true,
    };
  };
  if (role === 'tool' && !read) {
    const deferSwitch = {
      keeps: keeps ?? 'nothing',
      blocked: "its definition is in code that we don't edit.",
    };
    const tool = { kind: 'tool', format: 'Measured', origin: 'snapshot', deferSwitch } as const;
    const load = keeps ? 'deferred' : 'always';
    const definition = definitionOf(name, sent);
    return {
      texts,
      entries: [{ ...tool, ...entryOf(sent), name, load, definition, addedTokens: tokens }],
    };
  }
  const label = `${agent} ${{ system: 'prompt', output: 'output', tool: name }[role]}`;
  const prompt = {
    kind: 'prompt',
    role: role === 'output' ? role : 'system',
    load: 'always',
  } as const;
  const placeOf = ({ tie, isAdded }: LiveText): string =>
    `${isAdded ? ', added' : ''} in ${tie.file}`;
  const entries: Entry[] = [...groupBy(sent, placeOf)].map(([place, own]) => ({
    ...prompt,
    ...entryOf(own),
    name: `${label}${place}`,
    text: joinedText(own),
  }));
  const [first] = entries;
  if (read) return { entries, texts };
  if (first && tokens < OWN_ROW) first.addedTokens = tokens;
  else
    entries.push({
      ...prompt,
      ...entryOf([]),
      name: `${label}, made at run time`,
      text: '',
      addedTokens: tokens,
    });
  return { entries, texts };
}

export function joinedText(texts: LiveText[]): string {
  return texts.flatMap(({ text }) => text || []).join('\n');
}

/** Its descriptions alone. The rest of its schema is kept as a count. */
function definitionOf(name: string, texts: LiveText[]): ToolDefinition {
  const byParameter = groupBy(texts, ({ tie }) => tie.parameter);
  const properties: JsonObject = Object.fromEntries(
    [...byParameter].flatMap(([key, own]) =>
      key ? [[key, { description: joinedText(own) }]] : [],
    ),
  );
  const description = joinedText(byParameter.get(undefined) ?? []);
  return { name, description, inputSchema: { type: 'object', properties } };
}

export function outdatedProblems(
  texts: LiveText[],
  saved: string,
  remedy: string,
  { files }: ReadContext,
): Problem[] {
  return texts.flatMap(({ tie, range, outdated }): Problem[] => {
    if (!outdated) return [];
    const { start } = range ?? FILE_START;
    const place = { file: range ? tie.file : saved, range: { start, end: start } };
    const severity = files.exists(LOCK_FILE) ? 'error' : 'warning';
    const message = `${outdated} Measure again with "${remedy}".`;
    return [{ code: 'MEASURE_AGAIN', ...place, severity, message }];
  });
}

function unstableProblem(
  { name, unstable }: SavedAgent,
  saved: string,
  { files }: ReadContext,
): Problem[] {
  if (!unstable) return [];
  const { part, file, after } = unstable;
  const source = file ? neighbour(files, file) : undefined;
  const lines = source?.text.split('\n') ?? [];
  const line = lines.findIndex((text) => after && wordsOf(text).includes(after));
  const message =
    `Two requests of ${name} differed in ${part}${after ? `, after "${after}"` : ''}, so the prompt ` +
    'cache misses from there on. Keep that the same, or move it behind the cache marker, and measure again.';
  const range = source?.lineRange(Math.max(line, 0)) ?? FILE_START;
  return [{ code: 'PREFIX_UNSTABLE', file: source?.file ?? saved, range, message }];
}

import { lowerBound } from '../../../base/entries';
import type {
  Entry,
  JsonObject,
  PromptEntry,
  ToolDefinition,
  ToolEntry,
} from '../../../base/entries';
import { groupBy } from '../../../base/maps';
import type { Problem } from '../../../base/problem';
import type { AgentCapture, Membership, ToolSet } from '../../../base/sets';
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

type Place = Pick<Entry, 'file' | 'range' | 'nameRange' | 'gaps' | 'captured'>;

/** Fewer tokens than this, such as line breaks between texts, get no row of their own. */
const OWN_ROW = 20;

/** The agents of one capture, with their texts as they are written now. */
export async function readAgents(source: Source, context: ReadContext): Promise<Reading> {
  const { file } = source;
  const remedy = `footprint capture --agent ${agentNameOf(file)} -- COMMAND`;
  const [entries, problems]: [Entry[], Problem[]] = [[], []];
  const [sets, memberships]: [ToolSet[], Membership[]] = [[], []];
  for (const [at, agent] of parseSaved(AGENTS, source).agents.entries()) {
    const { name, model, chatCompletions, searchTools, unstable, parts } = agent;
    const set = `${file}#${at}`;
    const read = await Promise.all(parts.map((part) => readPart(part, name, file, context)));
    const [own, texts] = [read.flatMap((one) => one.entries), read.flatMap((one) => one.texts)];
    for (const entry of own) {
      const definition = entry.kind === 'tool' ? entry.definition : undefined;
      memberships.push({ set, file: entry.file, name: entry.name, definition });
    }
    const capture: AgentCapture = { source: agent.source, read: new Map() };
    for (const { name, read, tokens } of parts) {
      if (read) capture.read.set(name, { ...read, tokens });
      if (read?.file)
        memberships.push({ set, file: read.file, name, sent: { load: 'always' }, isShared: true });
    }
    const first = own.find((entry) => entry.file !== file);
    const site = { file: first?.file ?? file, range: first?.range ?? FILE_START };
    const ofPaths = texts.flatMap((text) => (text.tie.isPath ? text.gaps : []));
    const gaps = [...agent.unknown.map(lowerBound), ...ofPaths];
    const notes = [`Measured in ${file}. Its texts are counted as they are written now.`];
    const unsent = agent.source?.unsent.filter((part) => part !== 'system') ?? [];
    if (unsent.length > 0)
      notes.push(`That run did not send ${unsent.join(', ')}, so the floor leaves that out.`);
    const request = { model, chatCompletions, searchTools, isUnstable: unstable !== undefined };
    const measured = { captured: true, capture, gaps, notes };
    sets.push({ kind: 'agent', key: set, name, ...site, ...request, ...measured });
    entries.push(...own);
    problems.push(...outdatedProblems(texts, file, remedy, context));
    problems.push(...unstableProblem(agent, file, context));
  }
  return { entries, sets, memberships, problems };
}

/** The entries for what the source readers don't have of a part. They lie where its texts do. */
export async function readPart(
  { role, name, keeps, read, tokens, ...part }: SavedPart,
  agent: string,
  saved: string,
  context: ReadContext,
): Promise<{ entries: (ToolEntry | PromptEntry)[]; texts: LiveText[] }> {
  const texts = await followTexts(part.texts, context, role === 'system');
  const sent = texts.filter(({ tie }) => !tie.isPath);
  if (role === 'tool' && !read) {
    const blocked = "its definition is in code that we don't edit.";
    const deferSwitch = { keeps: keeps ?? 'nothing', blocked };
    const tool = { kind: 'tool', format: 'Measured', origin: 'snapshot', deferSwitch } as const;
    const [load, definition] = [keeps ? 'deferred' : 'always', definitionOf(name, sent)] as const;
    const entry = { ...tool, ...placeOf(sent, saved), name, load, definition, addedTokens: tokens };
    return { entries: [entry], texts };
  }
  const promptOf = (where: string, own: LiveText[]): PromptEntry => ({
    kind: 'prompt',
    role: role === 'output' ? role : 'system',
    load: 'always',
    ...placeOf(own, saved),
    name: `${agent} ${{ system: 'prompt', output: 'output', tool: name }[role]}${where}`,
    text: joinedText(own),
  });
  const byFile = groupBy(sent, ({ tie, isAdded }) => `${isAdded ? ', added' : ''} in ${tie.file}`);
  const entries = [...byFile].map(([where, own]) => promptOf(where, own));
  if (read) return { entries, texts };
  if (entries[0] && tokens < OWN_ROW) entries[0].addedTokens = tokens;
  else entries.push({ ...promptOf(', made at run time', []), addedTokens: tokens });
  return { entries, texts };
}

/** At the first of the texts that is still found, or else in the `saved` file. */
function placeOf(texts: LiveText[], saved: string): Place {
  const { tie, range = FILE_START } = texts.find((text) => text.range) ?? {};
  const nameRange = { start: range.start, end: range.start };
  const gaps = texts.flatMap((text) => text.gaps);
  return { file: tie?.file ?? saved, range, nameRange, gaps, captured: true };
}

export function joinedText(texts: LiveText[]): string {
  return texts.flatMap(({ text }) => text || []).join('\n');
}

/** Its descriptions alone. The rest of its schema is kept as a count. */
function definitionOf(name: string, texts: LiveText[]): ToolDefinition {
  const byParameter = groupBy(texts, ({ tie }) => tie.parameter);
  const described = [...byParameter].map(([key, own]) => [key, { description: joinedText(own) }]);
  const properties: JsonObject = Object.fromEntries(described.filter(([key]) => key));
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

import type { ListedEntry } from '../../base/entries';
import { HOSTS } from '../../hosts/hosts';
import { settingIn, oneOrMany } from '../../hosts/settings';
import { whole } from '../../base/text/format';
import { withLf } from '../../base/text/source';
import type { Range, Source } from '../../base/text/source';
import type { Problem } from '../../base/problem';
import type { ReadContext, Reader, Reading } from '../reader';
import { isTrue, readFrontmatter } from './frontmatter';
import type { Field, Frontmatter } from './frontmatter';
import type { Span } from './frontmatter-lines';
import { frontmatterProblems, invalid } from './frontmatter-problems';
import { honoursManualKey, standingOf } from './listed-load';
import type { Candidate } from './listed-load';
import { isAgent, mayBeListed, placeOf } from './listed-place';
import type { Place } from './listed-place';
import { listingOf } from './listing';
import type { Listing } from './listing';

const ROUTING_KEYS = ['model', 'effort', 'reasoning-effort'] as const;

/** Skills, commands and agents. */
export const listedReader: Reader = {
  perHost: true,
  matches: mayBeListed,
  read,
};

function read(source: Source, context: ReadContext): Reading {
  const { file, text } = source;
  const place = placeOf(file, context);
  if (!place) return {};
  const frontmatter = readFrontmatter(text);
  if (place.kind === 'agent' && !isAgent(file, place, frontmatter)) return {};

  const fields = frontmatter?.fields ?? new Map<string, Field>();
  const nameField = place.kind === 'command' ? undefined : fields.get('name');
  const candidate = { file, name: nameField?.text ?? place.name, place, fields };
  const bodyStart = frontmatter?.bodyStart ?? 0;
  const body = withLf(file.endsWith('.toml') ? promptOf(file, context) : text.slice(bodyStart));
  const { load, note, nameOnly = false } = standingOf(candidate, context);
  const { cut, ...listing } = listingOf(candidate, body, nameOnly, context);
  const manual = isTrue(fields.get('disable-model-invocation'));
  const entry: ListedEntry = {
    kind: place.kind,
    name: candidate.name,
    file,
    range: source.range(0, text.length),
    nameRange: nameField?.text ? rangeOf(source, nameField.valueSpan) : source.lineRange(0),
    load,
    notes: note ? [note] : [],
    plugin: place.plugin?.folder || undefined,
    dialect: place.dialect,
    ...listing,
    body,
    bodyRange: source.range(bodyStart, text.length),
    bodyLines: countLines(body),
    routing: routingOf(source, fields),
    canBeManual: honoursManualKey(place, context) && !manual && load !== 'on-demand',
  };
  const problems = [
    ...(frontmatter ? frontmatterProblems(source, frontmatter, outcomeOf(place)) : []),
    ...missingKeys(source, place, frontmatter),
    ...(cut && load !== 'on-demand' ? [truncation(source, candidate, cut, context)] : []),
  ];
  return { entries: [entry], problems };
}

/** A Gemini CLI command is TOML. */
function promptOf(file: string, { files }: ReadContext): string {
  return oneOrMany(settingIn(files, file, 'prompt')).join('');
}

function rangeOf(source: Source, { start, end }: Span): Range {
  return source.range(start, end);
}

/** Blank lines before and after the body are not its lines. */
function countLines(body: string): number {
  const text = body.trim();
  let lines = text === '' ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

function routingOf(source: Source, fields: Map<string, Field>): ListedEntry['routing'] {
  const routing: ListedEntry['routing'] = {};
  for (const key of ROUTING_KEYS) {
    const field = fields.get(key);
    if (!field) continue;
    const [keyRange, valueRange] = [
      rangeOf(source, field.keySpan),
      rangeOf(source, field.valueSpan),
    ];
    routing[key] = { text: field.text, keyRange, valueRange };
  }
  return routing;
}

/** What the host does with a file whose frontmatter it can't read. */
function outcomeOf({ kind, dialect, plugin }: Place): string {
  const { title, skills } = HOSTS[dialect];
  const survives = kind === 'agent' ? plugin : kind === 'command' || skills.describesFromBody;
  if (survives) return `${title} will skip this frontmatter, the description included.`;
  return `${title} ${dialect === 'claude-code' ? 'will' : 'may'} skip this ${kind}.`;
}

function missingKeys(source: Source, place: Place, frontmatter?: Frontmatter): Problem[] {
  const { kind, dialect, plugin, home } = place;
  const strict =
    kind === 'agent'
      ? home && !plugin && (dialect === 'claude-code' || dialect === 'gemini')
      : kind === 'skill' && home && !HOSTS[dialect].skills.describesFromBody;
  const wanted = kind === 'agent' ? ['name', 'description'] : ['description'];
  const missing = wanted.find((key) => frontmatter?.fields.get(key)?.text === undefined);
  if (!strict || !missing) return [];
  const message = `The frontmatter gives no "${missing}" as text. ${outcomeOf(place)} Add one.`;
  const firstLine = { start: 0, end: source.lineRange(0).end.character };
  return [invalid(source, frontmatter?.fields.get(missing)?.keySpan ?? firstLine, message)];
}

function truncation(
  source: Source,
  { fields }: Candidate,
  { length, cap }: NonNullable<Listing['cut']>,
  { host }: ReadContext,
): Problem {
  const [description, when] = [fields.get('description'), fields.get('when_to_use')];
  const joined = when?.text !== undefined && HOSTS[host].skills.listsWhenToUse;
  const culprit = joined && (description?.text?.length ?? 0) <= cap ? when : description;
  const subject = joined ? 'The description and when_to_use have' : 'The description has';
  return {
    code: 'DESCRIPTION_TRUNCATED',
    file: source.file,
    range: culprit ? rangeOf(source, culprit.valueSpan) : source.lineRange(0),
    message:
      `${subject} ${whole(length)} characters, and ${HOSTS[host].title} lists only the first ` +
      `${whole(cap)}. Shorten the text, or put what matters first.`,
  };
}

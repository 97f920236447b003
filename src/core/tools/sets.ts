import { lowerBound } from '../base/entries';
import type { Entry, ToolEntry } from '../base/entries';
import type { Grouping, Membership, ToolSet } from '../base/sets';
import { stringOf, valueAt } from '../base/text/values';
import type { Part } from '../sdks/decode/decode';
import type { Switch } from '../sdks/sdk';
import { catalogOf, catalogTools, reasonToList } from './catalog';
import { senderObstacle } from './deferral-rules';
import { factOf } from './facts';
import type { Facts, Member, SetFact } from './facts';
import { classify } from './formats';
import { isOn, switchOf } from './switches';
import { isToolMarker, sdkWithId, searchToolOf } from '../sdks/lookup';
import type { FileTools, Request } from './requests';
import type { Sites } from './sites';

/** The tools' entries are followed by prompts, a server's instructions, and its catalog's tools. */
type SetsReading = Omit<Grouping, 'declarations'> & { entries: Entry[] };

/** `entries` are those of the file's tools, in their order. */
export function readSets(file: FileTools, entries: ToolEntry[], sites: Sites): SetsReading {
  const { facts } = file;
  const reading: SetsReading = { entries: [...entries], sets: [], memberships: [], mounts: [] };
  const entryOf = new Map<Member, ToolEntry | undefined>(
    facts.tools.map((fact, index) => [fact, entries[index]]),
  );
  const names = new Map<string, number>();
  const keys = new Set<string>();
  const parts = new Set<string>();
  for (const request of file.requests) {
    const { set } = request;
    if (!set) continue;
    for (const member of set.tools.members) {
      const tool = member.kind === 'imported' ? member : entryOf.get(member);
      if (!tool) continue;
      const fact = factOf(member);
      reading.memberships.push({
        set: set.key,
        file: tool.file,
        name: tool.name,
        definition: fact?.definition,
        sent: member.kind === 'imported' ? asSent(member, set, facts) : undefined,
        isOriginal: member.kind === 'imported' ? member.isOriginal : undefined,
        keepLoaded:
          set.kind === 'agent' ? senderObstacle(request, tool.name) : fact && reasonToList(fact),
      });
    }
    for (const { key, prefix } of set.mounts ?? [])
      reading.mounts.push({ set: set.key, child: key, prefix });
    const isNew = keys.size < keys.add(set.key).size;
    // A function that makes a server or an agent reports it once for each of its callers.
    const sent = set.parts
      .filter((part) => parts.size < parts.add(JSON.stringify([set.key, part])).size)
      .map((part) => entryOfPart(part, set, sites));
    if (isNew && sites.isHere(set.site)) {
      reading.sets.push(toolSetOf(set, request, facts, sites));
      sent.push(...catalogEntries(set, sites));
    }
    for (const entry of sent) {
      const count = (names.get(entry.name) ?? 0) + 1;
      names.set(entry.name, count);
      if (count > 1 && entry.kind !== 'tool') entry.name += ` ${count}`;
      reading.entries.push(entry);
      reading.memberships.push({ set: set.key, file: entry.file, name: entry.name });
    }
  }
  return reading;
}

/** A member's switch in the set's own format, where that defers it. */
function switchThatIsOn(member: Member, set: SetFact, facts: Facts): Switch | undefined {
  const fact = factOf(member);
  const own = fact && switchOf(fact, classify(fact.evidence, set.sdk), facts);
  return own && isOn(fact, own) ? own : undefined;
}

function asSent(
  member: Member & { kind: 'imported' },
  set: SetFact,
  facts: Facts,
): Membership['sent'] {
  const keeps = member.keeps ?? switchThatIsOn(member, set, facts)?.keeps;
  const deferred = keeps && ({ load: 'deferred', keeps } as const);
  return member.fact && { definition: member.fact.definition, ...deferred };
}

function catalogEntries({ catalog }: SetFact, sites: Sites): ToolEntry[] {
  if (!catalog) return [];
  const range = sites.rangeOf(catalog.site);
  return catalogTools(catalog).map((definition) => ({
    kind: 'tool',
    name: definition.name,
    file: catalog.site.file,
    range,
    nameRange: range,
    load: 'always',
    definition,
    format: sdkWithId('mcp').label,
    protocol: 'mcp',
    origin: 'source',
    deferSwitch: { keeps: 'name', blocked: 'The tools of the catalog are reached through it.' },
    notes: ['The model reaches the deferred tools through it.'],
  }));
}

function toolSetOf(
  set: SetFact,
  { searches, tools }: Request,
  facts: Facts,
  sites: Sites,
): ToolSet {
  const { kind, key, name, model, shortens } = set;
  const added = set.tools.members.flatMap(
    (one) => switchThatIsOn(one, set, facts)?.addsSearch ?? [],
  );
  const unread = [...new Set([...set.tools.members.flatMap(unreadOf), ...added])];
  const formats = [set.sdk, ...tools.map(({ format }) => format)];
  return {
    kind,
    key,
    name,
    model,
    file: set.site.file,
    range: sites.rangeOf(set.site),
    searchTools: [...new Set(searches.map((search) => search.kind))],
    chatCompletions: formats.some((format) => sdkWithId(format).protocol === 'chat'),
    gaps: [...set.gaps, ...unread.map(lowerBound)],
    isUnstable: set.unstable && true,
    catalog: catalogOf(set, facts.language),
    shortens,
  };
}

function unreadOf(member: Member): string[] {
  if (member.kind === 'unread') return [member.cause];
  if (member.kind === 'tool') {
    const hasGrammar = valueAt(member.fields, 'format', 'type') === 'grammar';
    if (hasGrammar) return [`the grammar of ${member.definition.name}`];
    return member.namespace === undefined ? [] : ['the name and description of a namespace'];
  }
  if (member.kind !== 'built-in' || searchToolOf(member)) return [];
  const { fields, call, key } = member;
  if (isToolMarker(Object.keys(fields))) return [];
  const name = [fields.type, call?.name, key, ...Object.keys(fields)].find(stringOf);
  return [`the text of the provider's own tool ${name ?? ''}`.trimEnd()];
}

function entryOfPart({ label, site, gaps, ...sent }: Part, set: SetFact, sites: Sites): Entry {
  const range = sites.rangeOf(site);
  const firstLine = sites.sourceOf(site.file).lineRange(range.start.line);
  const nameRange = range.end.line > range.start.line ? { ...range, end: firstLine.end } : range;
  const entry = { file: site.file, range, nameRange, load: 'always', gaps } as const;
  return set.kind === 'server'
    ? {
        ...entry,
        kind: 'instructions',
        name: `${set.name} instructions`,
        text: sent.text,
        imports: [],
        embedded: true,
      }
    : { ...entry, ...sent, kind: 'prompt', name: `${set.name} ${label}` };
}

import { lowerBound } from '../base/entries';
import type { Entry, ToolEntry } from '../base/entries';
import type { Membership, Mount, ToolSet } from '../base/sets';
import { partsOf } from './agents';
import type { Part } from './agents';
import { senderObstacle } from './deferral-rules';
import type { Member, SetFact } from './facts';
import { classify, FORMATS } from './formats';
import { isOn, switchOf } from './protocols';
import type { FileTools, Request } from './requests';
import type { Sites } from './sites';

export interface SetsReading {
  /** Prompts and a server's instructions. */
  entries: Entry[];
  sets: ToolSet[];
  memberships: Membership[];
  mounts: Mount[];
}

/** `entries` are those of the file's tools, in their order. */
export function readSets(file: FileTools, entries: ToolEntry[], sites: Sites): SetsReading {
  const reading: SetsReading = { entries: [], sets: [], memberships: [], mounts: [] };
  const entryOf = new Map<Member, ToolEntry | undefined>(
    file.facts.tools.map((fact, index) => [fact, entries[index]]),
  );
  const names = new Map<string, number>();
  const keys = new Set<string>();
  for (const request of file.requests) {
    const { set } = request;
    if (!set) continue;
    for (const member of set.tools.members) {
      const tool = member.kind === 'imported' ? asSent(member, set, file) : entryOf.get(member);
      if (tool) reading.memberships.push(membershipOf(tool, set, request));
    }
    for (const { key, prefix } of set.mounts ?? [])
      reading.mounts.push({ set: set.key, child: key, prefix });
    const isNew = keys.size < keys.add(set.key).size;
    if (isNew && sites.isHere(set.site)) reading.sets.push(toolSetOf(set, request, sites));
    for (const part of partsOf(set, file.facts.language)) {
      const entry = entryOfPart(part, set, sites);
      const count = (names.get(entry.name) ?? 0) + 1;
      names.set(entry.name, count);
      if (count > 1) entry.name += ` ${count}`;
      reading.entries.push(entry);
      reading.memberships.push({ set: set.key, file: entry.file, name: entry.name });
    }
  }
  return reading;
}

type Sent = Omit<Membership, 'set'>;

function asSent(
  { file, name, fact }: Member & { kind: 'imported' },
  set: SetFact,
  { facts }: FileTools,
): Sent {
  if (!fact) return { file, name };
  const { definition, evidence } = fact;
  const own = switchOf(fact, classify(evidence, set.sdk), facts);
  const deferred = own && isOn(fact, own) && ({ load: 'deferred', keeps: own.keeps } as const);
  return { file, name, definition, sent: { definition, ...deferred } };
}

function membershipOf(
  { file, name, definition, sent }: Sent,
  set: SetFact,
  request: Request,
): Membership {
  const keepLoaded = set.kind === 'agent' ? senderObstacle(request, name) : undefined;
  return { set: set.key, file, name, definition, sent, keepLoaded };
}

function toolSetOf(set: SetFact, { searches, tools }: Request, sites: Sites): ToolSet {
  const { kind, key, name, model } = set;
  const unread = set.tools.members.flatMap((it) => (it.kind === 'unread' ? it.cause : []));
  const formats = [set.sdk, ...tools.map(({ format }) => format)];
  return {
    kind,
    key,
    name,
    model,
    file: set.site.file,
    range: sites.rangeOf(set.site),
    searchTools: [...new Set(searches.map((search) => search.kind))],
    chatCompletions: formats.some((format) => FORMATS[format].protocol === 'chat'),
    gaps: [...set.gaps, ...unread.map(lowerBound)],
  };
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
      }
    : { ...entry, ...sent, kind: 'prompt', name: `${set.name} ${label}` };
}

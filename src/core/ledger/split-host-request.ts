import { isListed, lowerBound } from '../base/entries';
import type { Gap, ToolEntry } from '../base/entries';
import { ensure } from '../base/maps';
import { nameOf } from '../base/paths';
import { today } from '../base/text/format';
import { CAPTURE_SCHEMA } from '../hosts/capture';
import type { HostCapture, HostPart } from '../hosts/capture';
import type { ListingBudget } from '../hosts/host';
import { hostNamed } from '../hosts/hosts';
import { apiName } from '../hosts/parts';
import { ANY_HOOK, sectionsOf } from '../hosts/request-sections';
import type { Section } from '../hosts/request-sections';
import type { SentRequest } from '../languages/data/request';
import type { Pricer } from '../pricing/pricer';
import { serverOf, tokensOf } from './parts';
import type { Surface, SurfaceRow } from './surface';
import { sentIn } from './surfaces/host';

/** A host's first request, without the user's own words. */
export interface HostRequest extends SentRequest {
  /** What the way of measuring could not show. */
  unseen: Gap[];
  /** Those of its texts that hooks added, where nothing in them says so. */
  hookOutput?: string[];
}

/** How hosts name the tools of a server that is in no config we read, such as a connector. */
const SERVER_PREFIX = /^mcp__(.+?)__|^mcp_([^_]+)_/;
/** Enough of a description to know it by, where a host cuts or escapes the rest. */
const DESCRIPTION_START = 30;

/**
 * Splits a request into the surface's own rows, which stay live, and the parts that only the host
 * knows. The prompt takes what is left, so that the total is that of the request. `pricer` and
 * `listingBudget` are those of the request's model, which may not be the surface's.
 */
export function splitHostRequest(
  request: HostRequest,
  { name: hostId, rows, personal }: Surface,
  pricer: Pricer,
  listingBudget?: ListingBudget,
): Omit<HostCapture, 'basis'> {
  const { id: host } = hostNamed(hostId);
  const items = [...rows, ...personal].map(({ item }) => item);
  const surface = sentIn(host, items, pricer, listingBudget);
  const texts = [...request.prompts, ...request.messages];
  const loaded = request.tools.filter(({ load }) => load !== 'deferred');
  const ofHooks = (request.hookOutput ?? []).map((text): Section => ({
    kind: 'hook',
    name: ANY_HOOK,
    text,
  }));
  const sections = [...sectionsOf(texts), ...ofHooks];
  const all = [...surface.rows, ...surface.personal].filter(({ tokens }) => tokens > 0);
  const sent = all.filter(isSentIn(texts, loaded, sections, pricer));
  const servers = new Servers(surface);

  const parts = new Map<string, HostPart>();
  const add = (kind: HostPart['kind'], name: string, tokens: number, fills?: string): void => {
    ensure(parts, `${kind} ${name}`, () => ({ kind, name, tokens: 0, fills })).tokens += tokens;
  };
  const liveTools = new Set(sent.flatMap(({ definition }) => definition?.name ?? []));
  for (const tool of loaded.filter((one) => !liveTools.has(fullName(one)))) {
    const [server, { tokens }] = [servers.ofTool(fullName(tool)), pricer.tool(tool.definition)];
    if (server) add('server', server, tokens, servers.gapOf(server));
    else add('tool', tool.name, tokens);
  }
  const unread = [...surface.rows, ...surface.personal].filter(({ gaps }) => gaps.length > 0);
  for (const section of sections.filter((one) => !sent.some((row) => standsFor(row, one)))) {
    const { kind, text } = section;
    const name = kind === 'server' ? servers.named(section.name) : section.name;
    const hook = kind === 'hook' ? unread.find((row) => isHook(row, name)) : undefined;
    const fills = kind === 'server' ? servers.gapOf(name) : hook?.gaps[0]?.cause;
    add(kind, name, pricer.text(`${text.trimEnd()}\n`).tokens, fills);
  }

  const whole =
    tokensOf(texts.map((text) => pricer.text(text))) +
    tokensOf(loaded.map(({ definition }) => pricer.tool(definition))) +
    (loaded.length === 0 ? 0 : request.chatCompletions ? pricer.chatPreamble : pricer.preamble);
  const unsent = all.filter((row) => !sent.includes(row));
  const ids = new Set(unsent.map(({ item }) => item.id));
  const kept = items.filter(({ id }) => !ids.has(id));
  const known = sentIn(host, kept, pricer, listingBudget).total + tokensOf([...parts.values()]);
  const isSilent = (server: string | undefined): server is string =>
    server !== undefined &&
    !parts.has(`server ${server}`) &&
    !sent.some((row) => serverOf(row) === server);
  // Such a server may only have been slow to start, or have wanted a sign-in.
  const silent = new Set(unsent.map(serverOf).filter(isSilent));
  const answered = unread.filter((row) => !isSilent(serverOf(row)));
  return {
    schema: CAPTURE_SCHEMA,
    date: today(),
    model: request.model ?? 'its own model',
    parts: [{ kind: 'prompt', name: 'prompt', tokens: whole - known }, ...parts.values()],
    unsent: [...ids],
    answered: answered.flatMap(({ gaps }) => gaps.map(({ cause }) => cause)),
    gaps: [
      ...request.unseen,
      ...(request.gaps ?? []),
      ...[...silent].map((name) => lowerBound(`the server ${name}, which sent nothing`)),
    ],
  };
}

function isHook({ item: { entry } }: SurfaceRow, name: string): boolean {
  const runs = entry.kind === 'instructions' && entry.digests !== undefined;
  return runs && (name === ANY_HOOK || entry.name.startsWith(name));
}

function fullName({ namespace = '', definition: { name } }: ToolEntry): string {
  return namespace.startsWith('mcp__') ? `${namespace.replace(/__$/, '')}__${name}` : name;
}

/** Whether a request has what a row counts, in the form that the row counts it. */
function isSentIn(
  texts: string[],
  loaded: ToolEntry[],
  sections: Section[],
  pricer: Pricer,
): (row: SurfaceRow) => boolean {
  const inFull = new Set(loaded.map(fullName));
  // Some hosts list subagents in a tool's description.
  const text = [...texts, ...loaded.map(({ definition }) => definition.description)].join('\n');
  return (row) => {
    const { entry } = row.item;
    if (entry.kind === 'tool')
      return row.load === 'always'
        ? inFull.has(row.name)
        : !inFull.has(row.name) && text.includes(entry.name);
    if (isListed(entry)) {
      const start = entry.description.slice(0, DESCRIPTION_START);
      const own = sections.find((one) => standsFor(row, one));
      // A host whose listing is full sends only the name.
      if (own)
        return pricer.text(own.text).tokens > Math.min(row.tokens, row.item.resident.tokens) / 2;
      return start !== '' && text.includes(start);
    }
    if (row.load !== 'always') return text.includes(nameOf(entry.file));
    return entry.text === '' ? text.includes(apiName(entry.name)) : hasMostOf(text, entry.text);
  };
}

function hasMostOf(text: string, wanted: string): boolean {
  // In short pieces, since a host may cut a long line.
  const lines = (wanted.match(/.{1,60}/g) ?? []).flatMap((line) => line.trim() || []);
  const size = (some: string[]): number => some.join('').length;
  return size(lines.filter((line) => text.includes(line))) > size(lines) / 2;
}

/** Whether a row already counts a section. */
function standsFor({ item: { entry }, name: sentAs }: SurfaceRow, section: Section): boolean {
  const { kind, name, text } = section;
  if (isListed(entry))
    return (
      kind === (entry.kind === 'agent' ? 'agent' : 'skill') &&
      name === (entry.listedName ?? entry.name)
    );
  if (entry.kind === 'tool')
    return (
      kind === 'server' && (text === sentAs || (name === entry.server && text.includes('\n- ')))
    );
  if (entry.kind === 'server')
    return kind === 'server' && apiName(name) === apiName(entry.name) && !text.startsWith('mcp__');
  return (kind === 'instructions' || kind === 'hook') && hasMostOf(text, entry.text);
}

/** A surface's configured servers, by the names that a request knows them under. */
class Servers {
  private readonly rows: SurfaceRow[];

  constructor(private readonly surface: Surface) {
    this.rows = [...surface.rows, ...surface.personal]
      .filter(({ item }) => item.entry.kind === 'server')
      .sort((a, b) => b.name.length - a.name.length);
  }

  ofTool(tool: string): string | undefined {
    const { mcp } = hostNamed(this.surface.name);
    const known = this.rows.find(({ name }) => mcp && tool.startsWith(mcp.nameOf(name, '')));
    const [, long, short] = SERVER_PREFIX.exec(tool) ?? [];
    return known?.name ?? (long ? this.named(long) : short);
  }

  /** Hosts swap a name's other characters for `_`, and put its plugin before it. */
  named(written: string): string {
    const plain = (name: string): string => name.replace(/\W/g, '_');
    const isMeant = ({ name, item }: SurfaceRow): boolean =>
      item.entry.plugin === undefined
        ? plain(written) === plain(name)
        : plain(written).endsWith(plain(name));
    return this.rows.find(isMeant)?.name ?? apiName(written);
  }

  gapOf(server: string): string | undefined {
    return this.rows.find(({ name }) => name === server)?.gaps[0]?.cause;
  }
}

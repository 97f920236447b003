import { oncePer } from '../base/cache';
import type { DeferSwitch, TextSite, ToolEntry } from '../base/entries';
import { groupBy } from '../base/maps';
import { recordOf, stringsOf, valueAt } from '../base/text/values';
import { reasonToList } from './catalog';
import { deferralObstacle } from './deferral-rules';
import type { Facts, ToolFact } from './facts';
import type { Site } from '../sdks/code-value';
import { sdkWithId } from '../sdks/lookup';
import { MCP_NOTE, MCP_SWITCH } from '../sdks/mcp/switch';
import type { Switch } from '../sdks/sdk';
import type { FileTools, Tool } from './requests';
import type { Sites } from './sites';
import { isReadOnly, tagsOf, unreadTagsOf } from './tags';

const NAMESPACE_NOTE =
  "It is in a namespace. The namespace's own name and description are always sent, and are not " +
  'in this figure.';
const CONDITION_NOTE =
  'The code adds it only under a condition, but it is counted as always there. If it is seldom loaded, list it under "deferred" in footprint.json.';

const knownTags = oncePer(tagsOf);
const unreadTags = oncePer(unreadTagsOf);

/** In the order of `tools`. */
export function toolEntries({ tools, facts }: FileTools, sites: Sites): ToolEntry[] {
  const named = groupBy(facts.tools, ({ definition }) => definition.name);
  return tools.map((tool) => {
    const { namespace, definition } = tool.fact;
    const entry = entryOf(tool, facts, sites);
    // Two namespaces may each have a function of one name, and both are sent.
    if (namespace && named.get(definition.name)?.length !== 1)
      entry.name = [namespace, definition.name].join('.');
    return entry;
  });
}

function entryOf(tool: Tool, facts: Facts, sites: Sites): ToolEntry {
  const { fact, format, deferred } = tool;
  const { definition, fields, gaps, namespace } = fact;
  const notes = fact.notes?.slice() ?? [];
  if (fact.conditional) notes.push(CONDITION_NOTE);
  if (namespace !== undefined) notes.push(NAMESPACE_NOTE);
  if (deferred && !tool.switch?.search && !tool.switch?.addsSearch) notes.push(MCP_NOTE);
  // Found on first use where that keeps no syntax tree alive: it is a quarter of a keystroke's work.
  let texts = facts.hasLastingSites ? undefined : textsOf(fact, sites);
  const entry: ToolEntry = {
    kind: 'tool',
    name: definition.name,
    file: sites.source.file,
    range: sites.rangeOf(fact.site),
    nameRange: sites.rangeOf(fact.nameSite),
    load: deferred ? 'deferred' : 'always',
    definition,
    format: sdkWithId(format).label,
    protocol: sdkWithId(fact.evidence.servedBy ?? format).protocol,
    origin: facts.language === 'data' ? 'list' : 'source',
    tags: knownTags(fields),
    unreadTags: unreadTags(fields),
    get texts() {
      return (texts ??= textsOf(fact, sites));
    },
  };
  const notLoaded = sdkWithId(format).toolShape?.whyNotOffered?.(fields);
  if (notLoaded) Object.assign(entry, { load: 'optional', notLoaded });
  if (tool.switch) entry.deferSwitch = deferSwitchOf(tool, tool.switch, facts);
  if (valueAt(fields, ...MCP_SWITCH.path) === true) entry.alwaysLoad = true;
  if (fields.tags) entry.sdkTags = stringsOf(fields.tags);
  if (isReadOnly(fields)) entry.readOnly = true;
  const keepListed = reasonToList(fact);
  if (namespace) entry.namespace = namespace;
  if (keepListed) entry.keepListed = keepListed;
  if (fact.unmountedName) entry.unmountedName = fact.unmountedName;
  if (fact.block) entry.block = { range: sites.rangeOf(fact.block), inList: fact.block.inList };
  if (fact.supersedes) entry.supersedes = fact.supersedes;
  if (notes.length > 0) entry.notes = notes;
  if (gaps.length > 0) entry.gaps = gaps;
  return entry;
}

function deferSwitchOf(tool: Tool, own: Switch, facts: Facts): DeferSwitch {
  const keeps = tool.fact.namespace === undefined ? own.keeps : 'nothing';
  const present = tool.requests.find(({ searches }) => searches.length > 0)?.searches[0]?.kind;
  const search = own.search && (present ?? own.search.kind);
  const deferSwitch: DeferSwitch =
    search || own.addsSearch ? { keeps, search } : { keeps, caveat: "Claude Code's switch" };
  const blocked = tool.deferred ? undefined : deferralObstacle(tool, own, facts);
  if (blocked) deferSwitch.blocked = blocked;
  return deferSwitch;
}

/** Where the description and each parameter are written. */
function textsOf(fact: ToolFact, sites: Sites): TextSite[] {
  const parameters = Object.keys(recordOf(fact.definition.inputSchema.properties));
  const written: TextSite[] = [];
  const add = (path: string[], around?: Site): Site | undefined => {
    const site = fact.siteOf(path);
    const isWithin =
      around && site?.file === around.file && around.start <= site.start && site.end <= around.end;
    if (site && !isWithin) written.push({ path, file: site.file, range: sites.rangeOf(site) });
    return site;
  };
  add(['description']);
  for (const name of parameters) {
    const path = ['inputSchema', 'properties', name];
    // A parameter's text is a place of its own only where it is written elsewhere.
    add([...path, 'description'], add(path));
  }
  return written;
}

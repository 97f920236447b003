import type { SearchTool } from '../../../../base/entries';
import { MCP_NOTE, MCP_SWITCH } from '../../../../tools/switches';
import { Dict } from '../evaluate/values';
import { argumentsOf, calleeName } from '../syntax';
import type { Syntax } from '../syntax';
import type { Described } from '../tools/describe';
import { latest } from '../tools/sightings';
import type { Collector, Sighting } from '../tools/sightings';
import { isBefore, versionOf } from '../versions';
import { importsOf, packageOf } from './imports';
import { objectIn, propertyOf } from './literals';
import { isSwitchedOn, loadsAlways, spellingOf } from './spellings';
import type { Spelling } from './spellings';
import { annotationOf, rootName, variableOf } from './types';

export interface Switchable extends Described {
  spelling?: Spelling;
  /** The object literal or positional call that an edit would change. */
  target: Syntax;
}

const SDK_PACKAGE = /^(?:@modelcontextprotocol\/|@anthropic-ai\/|openai|@openai\/|ai$|@ai-sdk\/)/;
const BY_HAND =
  'Set the switch there yourself, or list the tool under "deferred" in footprint.json.';

/** Reads each tool's defer switch, and says where no edit could safely turn it on. */
export function withSwitches(described: Described[], collector: Collector): Switchable[] {
  const { run } = collector;
  const tools = described.map((one): Switchable => {
    const { holder, site } = latest(one.tool);
    return { ...one, spelling: spellingOf(one, run), target: holder?.node ?? site };
  });
  const users = new Map<Syntax, number>();
  for (const { target } of tools) users.set(target, (users.get(target) ?? 0) + 1);
  const searches = new Set([...collector.searchTools.values()].map(({ kind }) => kind));
  const listObstacles = new Map<Syntax, string | undefined>();
  for (const { tool, entry, spelling, target } of tools) {
    if (loadsAlways(latest(tool).holder)) entry.alwaysLoad = true;
    if (!spelling) continue;
    const deferred = isSwitchedOn(latest(tool).holder, spelling);
    if (deferred) entry.load = 'deferred';
    if (deferred && spelling.deferSwitch === MCP_SWITCH) entry.notes?.push(MCP_NOTE);
    const inList = (list: Syntax): string | undefined => {
      if (!listObstacles.has(list))
        listObstacles.set(list, listObstacle(list, spelling, collector));
      return listObstacles.get(list);
    };
    const blocked =
      placeObstacle(target, users.get(target) ?? 0, run.isEntry(target)) ??
      (deferred
        ? undefined
        : (versionObstacle(spelling, collector) ??
          definitionObstacle(latest(tool), spelling, run.entry) ??
          (spelling.search && tool.containers.size === 0
            ? `It needs a search tool beside it, and this file doesn't list it. ${BY_HAND}`
            : spelling.search && [...tool.containers].map(inList).find(Boolean))));
    entry.deferSwitch = { ...spelling.deferSwitch, ...(blocked && { blocked }) };
    const search: SearchTool | undefined = spelling.deferSwitch.search;
    if (search === 'anthropic' && searches.has('anthropic-regex'))
      entry.deferSwitch.search = 'anthropic-regex';
  }
  return tools;
}

function placeObstacle(target: Syntax, users: number, isHere: boolean): string | undefined {
  if (!isHere) return `The object that is sent is made in ${target.file.path}. ${BY_HAND}`;
  if (users > 1)
    return `The same code makes ${users} tools, so an edit would change them all. ${BY_HAND}`;
  return target.broken ? 'Its definition has a syntax error. Mend that first.' : undefined;
}

function versionObstacle({ since }: Spelling, { run }: Collector): string | undefined {
  if (!since) return undefined;
  const [name, major, minor, patch = 0] = since;
  const version = versionOf(name, run.workspace);
  // `^1.4` may bring any later 1.x, but `^0.4` stays at 0.4.
  const mayBeLater = version?.lowest && version.major === major && major > 0;
  const isOld =
    (isBefore(version, major, minor, patch) && !mayBeLater) || (name === 'ai' && !version);
  return isOld
    ? `Its switch needs ${name} ${major}.${minor}.${patch} or later. Update that package first.`
    : undefined;
}

function definitionObstacle(
  { holder, call, receiver }: Sighting,
  { keys }: Spelling,
  root: Syntax,
): string | undefined {
  if (!holder) {
    const written = call ? argumentsOf(call.node) : [];
    const isPlain =
      call &&
      calleeName(call.node) === 'tool' &&
      written.every(({ type }) => type !== 'spread_element');
    if (!isPlain) return `Its options are not written out here. ${BY_HAND}`;
    return SDK_PACKAGE.test(receiver?.origin?.package ?? '')
      ? undefined
      : 'tool() takes no _meta, and this server may not have registerTool(). Change the call to it first.';
  }
  let [value, literal]: [unknown, Syntax | undefined] = [holder, holder.node];
  for (const [depth, key] of keys.entries()) {
    const isWritten =
      value instanceof Dict && literal?.type === 'object' && value.gaps.length === 0;
    if (!(value instanceof Dict) || !literal || !isWritten)
      return `Part of its options comes from elsewhere. ${BY_HAND}`;
    if (value.slots.has('cacheControl'))
      return 'A deferred tool may not have cacheControl. Move that to another tool first.';
    if (!value.slots.has(key) || depth === keys.length - 1) break;
    [value, literal] = [value.own(key), objectIn(propertyOf(literal, key))];
  }
  if (
    holder.slots.has('cache_control') &&
    propertyOf(holder.node, 'cache_control')?.type !== 'pair'
  ) {
    return 'A deferred tool may not have cache_control. Move that to another tool first.';
  }
  const type = annotationOf(holder.node);
  return type && !isSdkType(type, root)
    ? `Its type, ${type.excerpt}, may not allow the switch. Add it to that type first.`
    : undefined;
}

function isSdkType(type: Syntax, root: Syntax): boolean {
  const name = rootName(type);
  return /^(?:any|unknown|const)$/.test(name) || SDK_PACKAGE.test(packageOf(name, root) ?? '');
}

/** Why the search tool can't go into a list. */
function listObstacle(
  list: Syntax,
  { search }: Spelling,
  { run, searchTools }: Collector,
): string | undefined {
  if (!search || [...searchTools.values()].some(({ containers }) => containers.has(list)))
    return undefined;
  const remedy = 'Add the search tool to the request first.';
  const isMap = 'call' in search && search.from !== '@openai/agents';
  if (list.type !== (isMap ? 'object' : 'array') || list.broken)
    return `It is not in a plain list of tools. ${remedy}`;
  if ('call' in search) {
    const name = /^\w+/.exec(search.call)?.[0] ?? '';
    const canImport = importsOf(run.entry).some(
      ({ from, list: names }) => from === search.from && names,
    );
    const from = packageOf(name, run.entry);
    const isFree = from
      ? from === search.from
      : !new RegExp(`\\b(?:const|let|var|function) ${name}\\b`).test(list.file.text);
    if (!canImport || !isFree)
      return `${name} can't be imported from ${search.from} here. ${remedy}`;
  }
  const variable = variableOf(list)?.replaceAll('$', '\\$');
  const looksInside = `(?<![\\w$.])${variable}(?:\\??\\.(?!push\\b|length\\b)\\w+\\(|\\[)|(?:\\bof |Object\\.\\w+\\()${variable}\\b`;
  if (variable && new RegExp(looksInside).test(list.file.text)) {
    return `Other code goes through its list, and doesn't expect a search tool there. ${remedy}`;
  }
  const type = annotationOf(list);
  const isNarrow =
    type &&
    (!isSdkType(type, run.entry) ||
      /FunctionTool/.test(type.excerpt) ||
      (search &&
        'literal' in search &&
        search.literal.name &&
        /^(?:Array<)?(?:Beta)?Tool\b/.test(type.excerpt)));
  return isNarrow
    ? `The type of its list, ${type.excerpt}, has no room for a search tool. ${remedy}`
    : undefined;
}

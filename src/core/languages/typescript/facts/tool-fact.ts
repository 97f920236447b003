import { basename, parse } from 'pathe';
import { oncePer } from '../../../base/cache';
import { mayDiffer } from '../../../base/entries';
import type { Gap, JsonObject } from '../../../base/entries';
import { withLf } from '../../../base/text/source';
import { stringOf } from '../../../base/text/values';
import { SERVES } from '../../../readers/imports';
import type { Hit } from '../../../readers/imports';
import type { Site } from '../../../sdks/code-value';
import { CUSTOM } from '../../../sdks/lookup';
import { POSITIONAL, SERVER_SDK } from '../../../sdks/servers';
import type { ToolFact } from '../../../tools/facts';
import { largestOf, picksDefinition } from '../../../tools/variants';
import { BY_HAND } from '../change-signs';
import { obstacleAt } from '../edit/obstacles';
import { Dict, isOptional, leastOf, textOf, whyOf } from '../evaluate/values';
import { functionAround } from '../find/findings';
import type { Findings } from '../find/findings';
import { evidenceOf, formatOf, givenName, latest, sdkOf, variantsOf } from '../find/found-tool';
import type { FoundTool, Occurrence } from '../find/found-tool';
import { calleeName, wrapped } from '../syntax';
import type { Syntax, SyntaxFile } from '../syntax';
import { inputSchemaOf } from './input-schema';
import { blockOf } from './placement';
import { causeOf, distinct, fieldsOf, gapsOf, siteAt, siteOf } from './written';
import type { Handle } from './written';

const NAMELESS_NOTE =
  'It has no name of its own. The model sees the key that it is listed under, which may differ.';

/** `anchor` is where the tool is shown, and `copies` how many tools the same code makes. */
export function toolFact(
  tool: FoundTool,
  findings: Findings,
  anchor: Syntax,
  copies = 1,
): ToolFact<Handle> {
  const variants = variantsOf(tool).map((one) => factOfLatest(one, findings, anchor, copies));
  const { largest = factOfLatest(tool, findings, anchor, copies), differ } = largestOf(variants);
  const cause = differ && tool.occurrences.find(({ chosenBy }) => chosenBy)?.chosenBy;
  if (cause) largest.gaps.push(picksDefinition(causeOf(cause, findings.run)));
  return largest;
}

function factOfLatest(
  tool: FoundTool,
  findings: Findings,
  anchor: Syntax,
  copies: number,
): ToolFact<Handle> {
  const { run } = findings;
  const occurrence = latest(tool);
  const evidence = evidenceOf(tool);
  const { description } = occurrence.parts();
  const unread = new Set([...whyOf(givenName(tool)), ...whyOf(description)]);
  if (typeof (leastOf(description) ?? '') !== 'string') unread.add(occurrence.site);
  const schema = inputSchemaOf(tool, findings, unread);
  const { name, gap, isSure } = nameOf(tool, findings, anchor);
  const mayBeAbsent = [description, occurrence.parts().schema].filter(
    (part) => isOptional(part) && part.least,
  );
  const gaps = [
    ...gapsOf(unread, run),
    ...gapsOf(mayBeAbsent.flatMap(whyOf), run).map(({ cause }) => mayDiffer(cause)),
    ...(gap ? [gap] : []),
    ...unseenChanges(tool, findings),
    ...laterChanges(tool, findings).map(({ value }) => mayDiffer(value)),
  ];
  if (gaps.length === 0 && schema.gap) gaps.push(schema.gap);
  const isOwnForm = evidence.sdk === CUSTOM.id && !sdkOf(occurrence);
  if (isOwnForm && findings.askImports('signsInReach', SERVES).length > 0)
    evidence.servedBy = SERVER_SDK.id;
  const { holder, site } = occurrence;
  const handle: Handle = { node: holder?.node ?? site, holder, occurrence };
  return {
    kind: 'tool',
    handle,
    site: siteOf(anchor),
    nameSite: nameSite(name, anchor),
    block: blockOf(anchor, run),
    definition: { name, description: withLf(textOf(description)), inputSchema: schema.json },
    evidence,
    fields: optionsOf(tool),
    gaps: distinct(gaps),
    notes: isSure || gap ? [] : [NAMELESS_NOTE],
    conditional: tool.condition !== undefined,
    namespace: tool.namespace,
    siteOf: (path) => siteAt(handle, path, run),
    obstacleAt: (path) => obstacleAt(handle, path, run.entry, copies),
  };
}

function nameOf(
  tool: FoundTool,
  findings: Findings,
  anchor: Syntax,
): { name: string; isSure: boolean; gap?: Gap } {
  const given = givenName(tool);
  if (textOf(given) !== '') return { name: textOf(given), isSure: true };
  const labelOf = ({ labels }: FoundTool): FoundTool['labels'][0] | undefined =>
    labels.findLast(({ isKey }) => isKey) ?? labels[0];
  const own = labelOf(tool);
  const theirs = own ? [] : findings.callersOf(tool).flatMap((it) => labelOf(it.tool) ?? []);
  const label = own ?? theirs.find(({ isKey }) => isKey) ?? theirs[0];
  if (label) return { name: label.name, isSure: label.isKey || given !== undefined };
  const [factory, file] = [functionAround(anchor), parse(anchor.file.path).name];
  if (factory === undefined && given === undefined) return { name: file, isSure: false };
  const gap = mayDiffer('its name, which other code gives it');
  return { name: `unnamed (${factory ?? file})`, isSure: false, gap };
}

/** A copy that drops an option still has it as a tag, but it no longer has a switch. */
function optionsOf({ occurrences }: FoundTool): JsonObject {
  const all = occurrences.map((one) =>
    one.holder
      ? fieldsOf(one.holder, ['description', one.nameKey, one.schemaKey])
      : positionalOptions(one),
  );
  const earlier = all.slice(0, -1).flatMap((fields) => Object.entries(fields));
  const tags = earlier.filter(([key]) => !/defer|cache|^_meta$|^providerOptions$/i.test(key));
  return { ...Object.fromEntries(tags), ...all.at(-1) };
}

/** The object after the schema holds annotations. One after the handler holds options. */
function positionalOptions({ call, parts }: Occurrence): JsonObject {
  const { schema } = parts();
  const options = call?.args.slice(1).find((arg) => arg instanceof Dict && arg !== schema);
  if (!(options instanceof Dict)) return {};
  return options === call?.args.at(-1)
    ? fieldsOf(options)
    : { [POSITIONAL.options[2]]: fieldsOf(options) };
}

/** Code that we can't see into, and that may change the definition. */
export function unseenChanges(tool: FoundTool, { run }: Findings): Gap[] {
  const [first, last] = [tool.occurrences[0], latest(tool)];
  const { holder, receiver } = last;
  const calls = [...tool.handedTo, ...(receiver && !sdkOf(last) ? [receiver.node] : [])];
  const causes = calls.map((call) => `${calleeName(call) || 'a wrapper'}(…), which may change it`);
  const isForeign = holder?.origin !== undefined && !sdkOf(last);
  for (const gap of holder?.gaps ?? [])
    if (isForeign || gap.type === 'spread_element' || run.alterations.has(gap))
      causes.push(causeOf(gap, run));
  if (!receiver && holder && last.site !== first.site) {
    for (const [key, slot] of holder.slots) {
      const isFlag = slot === true && /^(?!strict|enabled|defer|is|read)/.test(key);
      if (isFlag && !first.holder?.slots.has(key))
        causes.push(`${key}, a flag that its wrapper sets for other code`);
    }
  }
  if (tool.occurrences.some((one) => one.holder?.gaps.some(({ type }) => type === 'ERROR')))
    causes.push('code in the definition that could not be parsed');
  return causes.map(mayDiffer);
}

export const listsByHand = oncePer(({ text }: SyntaxFile) => BY_HAND.test(text));

/** What other files may do to a definition that its own file doesn't send. */
export function laterChanges(tool: FoundTool, findings: Findings): Hit[] {
  const isSent = sdkOf(latest(tool)) ?? ![CUSTOM, SERVER_SDK].includes(formatOf(tool));
  if (isSent || listsByHand(findings.run.entry.file)) return [];
  const name = stringOf(givenName(tool));
  const namesakes = findings.askImports('signsInReach', `registers ${name}`);
  if (namesakes.length > 0)
    return namesakes.map(({ file }) => ({ file, value: `its registration in ${basename(file)}` }));
  return findings.askImports('signsOnWayToServer', 'changes').map(({ file, value }) => ({
    file,
    value: `${value} (${basename(file)}), which may change it`,
  }));
}

function nameSite(name: string, anchor: Syntax): Site {
  const { text, start, file } = anchor;
  const quoted = ["'", '"', '`']
    .map((quote) => text.indexOf(quote + name + quote))
    .filter((at) => at >= 0);
  const first = start + Math.min(...quoted);
  if (quoted.length > 0) return { file: file.path, start: first, end: first + name.length + 2 };
  const label = wrapped(anchor).parent?.children[0];
  if (label && label.end <= start && label.text.includes(name)) return siteOf(label);
  return { file: file.path, start, end: start + Math.min(text.search(/[\r\n]|$/), 120) };
}

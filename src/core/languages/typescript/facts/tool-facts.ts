import { oncePer } from '../../../base/cache';
import { mayDiffer } from '../../../base/entries';
import type { Gap } from '../../../base/entries';
import { isServed } from '../../../sdks/servers';
import type { Member, ToolFact } from '../../../tools/facts';
import { unreadOf } from '../../../tools/variants';
import { isPassed, textOf } from '../evaluate/values';
import type { Findings, Owner } from '../find/findings';
import { formatOf, givenName, latest, sdkOf, stepsOf } from '../find/found-tool';
import type { FoundTool } from '../find/found-tool';
import { writes } from '../find/tool-table';
import { placements } from './placement';
import { laterChanges, listsByHand, toolFact, unseenChanges } from './tool-fact';
import type { Handle } from './written';

/** Decides which file reports each tool that an evaluation saw, and describes this file's. */
export class ToolFacts {
  private readonly own = new Map<FoundTool, ToolFact<Handle>>();
  private readonly describe: (tool: FoundTool) => ToolFact<Handle>;

  constructor(private readonly findings: Findings) {
    const { tools } = findings;
    const place = placements(tools, findings.run);
    this.describe = oncePer((tool) => toolFact(tool, findings, ...place(tool)));
    for (const tool of tools) {
      const fact = this.ownFact(tool);
      if (fact) this.own.set(tool, fact);
    }
  }

  /** In the order of the file. */
  get facts(): ToolFact<Handle>[] {
    return [...this.own.values()].sort((a, b) => a.site.start - b.site.start);
  }

  /**
   * A tool as a member of one of this file's lists, and what this file may do to an imported one
   * that could not be followed. Undefined for a template.
   */
  listed(tool: FoundTool): { member: Member<Handle>; gaps: Gap[] } | undefined {
    const own = this.own.get(tool);
    if (own) return { member: own, gaps: [] };
    const [{ site }] = tool.occurrences;
    const written = this.nameWrittenElsewhere(tool);
    const owner = written === undefined ? this.findings.ownerOf(tool) : undefined;
    const isTemplate = this.findings.run.isEntry(site) || typeof givenName(tool) === 'object';
    if (written === undefined && !owner && isTemplate) return undefined;
    const fact = this.describe(tool);
    const file = owner?.findings.path ?? site.file.path;
    const name = written ?? (owner ? factOf(owner) : fact).definition.name;
    const member = { kind: 'imported', file, name } as const;
    const isOriginal = !isCopied(tool, file);
    if (fact.gaps.length === 0 || isOriginal)
      return { member: { ...member, fact, isOriginal }, gaps: [] };
    // Its own file's reading is the better guess at what is sent.
    return { member, gaps: fact.gaps.map(({ cause }) => mayDiffer(cause)) };
  }

  /** A definition that spells out its name is surely its own file's, which saves evaluating that. */
  private nameWrittenElsewhere({ occurrences: [first] }: FoundTool): string | undefined {
    const { site, tentative, parts } = first;
    if (this.findings.run.isEntry(site) || tentative) return undefined;
    const { name } = parts();
    const isWritten = typeof name === 'string' && name !== '' && writes(site, name);
    return isWritten && this.findings.isRead(site.file.path) ? name : undefined;
  }

  private ownFact(tool: FoundTool): ToolFact<Handle> | undefined {
    if (this.nameWrittenElsewhere(tool) !== undefined || this.findings.ownerOf(tool))
      return this.changedFact(tool);
    const name = givenName(tool);
    const isTemplate = isPassed(name) && textOf(name) === '';
    const isFilledIn = ({ findings, tool: theirs }: Owner): boolean =>
      typeof givenName(theirs) === 'string' && findings.isRead(findings.path);
    return isTemplate && this.findings.callersOf(tool).some(isFilledIn)
      ? undefined
      : this.describe(tool);
  }

  /** Another file's definition is reported here too, where this file alone changes what is sent. */
  private changedFact(tool: FoundTool): ToolFact<Handle> | undefined {
    const { findings } = this;
    const isHanded = [...tool.handedTo].some((call) => findings.run.isEntry(call));
    const isSent = isListedByServer(tool) && isCopied(tool, tool.occurrences[0].site.file.path);
    if (!isSent && !isHanded) return undefined;
    const ours = this.describe(tool);
    const unread = unreadOf(ours.gaps);
    if (unread.length > (isHanded ? unseenChanges(tool, findings).length : 0)) return undefined;
    const owner = findings.ownerOf(tool);
    if (!owner || sdkOf(latest(owner.tool))) return undefined;
    const changers = laterChanges(owner.tool, owner.findings).map(({ file }) => file);
    const way = new Set([findings.path, ...stepsOf(tool).map(({ file }) => file.path)]);
    const theirs = factOf(owner);
    if (ours.definition.name !== theirs.definition.name || changers.some((file) => !way.has(file)))
      return undefined;
    const isSame = JSON.stringify(ours.definition) === JSON.stringify(theirs.definition);
    const differs = theirs.gaps.length === 0 && (isHanded || !isSame || ours.gaps.length > 0);
    return changers.length > 0 || differs
      ? { ...ours, supersedes: owner.findings.path }
      : undefined;
  }
}

/** Whether a server sends it, as opposed to a script that only writes a list like a server's. */
function isListedByServer(tool: FoundTool): boolean {
  if (!isServed(formatOf(tool).protocol)) return false;
  return sdkOf(latest(tool)) !== undefined || stepsOf(tool).some(({ file }) => listsByHand(file));
}

/** Whether what is sent is made in another file than this one. */
function isCopied(tool: FoundTool, file: string): boolean {
  return latest(tool).site.file.path !== file;
}

function factOf({ findings, tool }: Owner): ToolFact<Handle> {
  const anchor = stepsOf(tool).find((step) => findings.run.isEntry(step)) ?? findings.run.entry;
  return toolFact(tool, findings, anchor);
}

import { lowerBound, mayDiffer } from '../../../base/entries';
import type { Gap, ToolEntry } from '../../../base/entries';
import { ensure } from '../../../base/maps';
import type { Problem } from '../../../base/problem';
import { compareText } from '../../../base/text/format';
import { LOCK_FILE } from '../../../config/lock';
import type { Occasion, TieInputs } from '../inputs';
import { emptyRecord } from '../record';
import type { TieRecord } from '../record';
import { siteOf, tiedTool } from './entry';
import type { Fit } from './fit';
import { hashesOf } from './targets';
import type { Origin } from './locate';
import type { Pair, Pairing } from './pairs';
import type { Sighting } from './sightings';

/** The tools of one package that were tied to a source which no other reader reads. */
interface TiedPackage {
  /** The snapshots and lists that they were measured in, each with one of its tools. */
  measuredIn: Map<string, ToolEntry>;
  tools: ToolEntry[];
  gaps: Gap[];
}

/** Ties every measured tool to its source, and says what has to be measured again. */
export class ToolTies {
  readonly problems: Problem[] = [];
  readonly packages = new Map<string, TiedPackage>();
  /** The snapshots and lists of which some tool has a source here. */
  readonly traced = new Set<string>();
  /** What the record is to hold after the occasion. */
  readonly next = emptyRecord();
  /** Tools whose source has changed, and whose committed list a pin takes as current. */
  readonly trusted: string[] = [];
  /** By where each is written. */
  readonly entries = new Map<string, ToolEntry>();

  constructor(
    private readonly inputs: TieInputs,
    private readonly record: TieRecord,
    { pairs, unlisted }: Pairing,
    private readonly occasion?: Occasion,
  ) {
    const isAddedToOthers = sharedAdditions(pairs);
    // Where a snapshot and a list have the same tool, the snapshot is what the server really sent.
    const rank = ({ measured }: Pair): number => Number(measured.origin === 'list');
    for (const pair of pairs.sort((a, b) => rank(a) - rank(b) || compareText(a.id, b.id))) {
      if (pair.origin) this.tie(pair, pair.origin, isAddedToOthers);
      else this.leave(pair);
      if (pair.origin ?? pair.read) this.traced.add(pair.measured.file);
    }
    for (const [folder, tied] of this.packages) this.findNew(folder, tied, unlisted);
  }

  private tie(pair: Pair, origin: Origin, isAddedToOthers: (fit: Fit) => boolean): void {
    const { id, measured, read } = pair;
    const { file } = siteOf(origin.root);
    const empty = (): TiedPackage => ({ measuredIn: new Map(), tools: [], gaps: [] });
    const home = read ? undefined : ensure(this.packages, this.inputs.packageOf(file), empty);
    home?.measuredIn.set(measured.file, measured);
    const place = [file, origin.root.part.start, measured.name].join('\0');
    const first = this.entries.get(place);
    if (first) {
      const measuredIn = [...(first.measuredIn ?? []), measured.file];
      return void this.entries.set(place, { ...first, measuredIn });
    }

    const isFresh = this.isCaptured(measured.file);
    const recorded = isFresh ? undefined : this.record.tools.get(id);
    const following = { origin, recorded, isFresh, isAddedToOthers };
    const { entry, added, reshaped, grown, record } = tiedTool(pair, following);
    this.entries.set(place, entry);
    home?.tools.push(entry);

    for (const [name, at] of added) {
      const cause = `${measured.name} has a parameter, ${name}, that was not measured.`;
      this.report(siteOf(at), cause, measured, recorded !== undefined);
    }
    if (reshaped && added.size === 0) {
      const cause = `The source of ${measured.name} has changed in more than its descriptions.`;
      this.report({ file: entry.file, range: entry.nameRange }, cause, measured, true, !grown);
    }
    const isTrusted = this.occasion === 'pin' && reshaped && !grown && measured.origin === 'list';
    if (isTrusted) this.trusted.push(measured.name);
    const isCurrent = isFresh || isTrusted || (this.occasion === 'pin' && !reshaped && !grown);
    const next = isCurrent ? record : recorded;
    if (next) this.next.tools.set(id, next);
  }

  /** A tool whose source is read whole, or was not found. */
  private leave({ id, measured, read }: Pair): void {
    const recorded = this.record.tools.get(id);
    const isFresh = this.isCaptured(measured.file);
    const hashes = hashesOf(measured.definition);
    const isLost = !read && recorded?.shape !== undefined && !isFresh;
    if (isLost) {
      const cause = `${measured.name} is no longer found in ${recorded.file}.`;
      this.report({ file: measured.file, range: measured.nameRange }, cause, measured, true, true);
      const gaps = [mayDiffer('its source, which is no longer found')];
      this.entries.set(id, { ...measured, gaps, measuredIn: [measured.file] });
    }
    const isCurrent =
      isFresh || (this.occasion === 'pin' && !(isLost && measured.origin === 'snapshot'));
    if (isCurrent && isLost) this.trusted.push(measured.name);
    const next = isCurrent ? read && { ...hashes, file: read.file } : recorded;
    if (next) this.next.tools.set(id, next);
  }

  private findNew(folder: string, tied: TiedPackage, unlisted: Sighting[]): void {
    const known = this.record.unlisted.get(folder);
    const [measured] = [...tied.measuredIn.values()] as [ToolEntry];
    const isFresh = [...tied.measuredIn.keys()].some((one) => this.isCaptured(one));
    const names: string[] = [];
    for (const { name, at, root } of unlisted) {
      const site = siteOf({ ...root, part: at });
      if (this.inputs.packageOf(site.file) !== folder) continue;
      const isNew = !known?.includes(name);
      if (!isNew || !known || isFresh) names.push(name);
      if (isNew || measured.origin === 'list')
        tied.gaps.push(lowerBound(`the tool ${name}, which was not measured`));
      const cause = `${name} is a tool that was not measured.`;
      if (isNew) this.report(site, cause, measured, known !== undefined);
    }
    const next = isFresh || this.occasion === 'pin' ? names.sort() : known;
    if (next) this.next.unlisted.set(folder, next);
  }

  private report(
    site: Pick<Problem, 'file' | 'range'>,
    cause: string,
    { origin, server }: ToolEntry,
    isSinceRecord: boolean,
    pinClears = false,
  ): void {
    const isError = isSinceRecord && this.inputs.read(LOCK_FILE) !== undefined;
    const severity = isError ? 'error' : 'warning';
    const remedy =
      origin === 'snapshot'
        ? `Measure again with "footprint capture ${server} -- COMMAND".`
        : 'Measure again: generate the committed tool list anew.' +
          (pinClears ? ' If that changes nothing, run "footprint pin".' : '');
    const proposal = origin === 'snapshot' && server ? { name: server } : undefined;
    const message = `${cause} ${remedy}`;
    this.problems.push({ code: 'MEASURE_AGAIN', ...site, severity, message, proposal });
  }

  private isCaptured(file: string): boolean {
    return typeof this.occasion === 'object' && this.occasion.captured.includes(file);
  }
}

/** Words around two different texts, which neither has in its source, are added by code. */
function sharedAdditions(pairs: Pair[]): (fit: Fit) => boolean {
  const keyOf = ({ fills }: Fit): string => JSON.stringify([fills[0], fills.at(-1)]);
  const texts = new Map<string, Set<string>>();
  for (const { template, target, unchanged } of pairs.flatMap(({ origin }) => origin?.ties ?? [])) {
    const fit = !unchanged && template.exactFit(target.text, true);
    if (fit) texts.set(keyOf(fit), (texts.get(keyOf(fit)) ?? new Set<string>()).add(template.text));
  }
  return (fit) => (texts.get(keyOf(fit))?.size ?? 0) > 1;
}

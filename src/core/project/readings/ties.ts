import { Dependencies, stillHold } from '../../base/dependencies';
import type { Answer } from '../../base/dependencies';
import type { Entry, ToolEntry } from '../../base/entries';
import { skippingFailures } from '../../base/files';
import { unreadable } from '../../base/problem';
import type { ToolSet } from '../../base/sets';
import { compareText } from '../../base/text/format';
import { Source } from '../../base/text/source';
import { TIES_FILE } from '../../languages/measured/inputs';
import type { TieInputs } from '../../languages/measured/inputs';
import { languageOf } from '../../languages/measured/languages/languages';
import type { LastSound } from './last-sound';
import { asFileReading } from './read-file';
import type { FileReading } from './read-file';
import type { StoredReading } from './reading-store';
import { touchedBy } from '../recorded-files';
import type { ProjectView } from '../view';

type Asked = Pick<TieInputs, 'read' | 'list'>;

/**
 * Gathers what tying measured tools to their source needs. That draws on many files' readings, so
 * it runs after them, and again when one of them or a file that it read has changed.
 */
export class Ties {
  isStale: boolean;
  /** Kept from the run that asked for them, until one starts or stops counting. */
  private sources: string[] | undefined;
  /** The counted files that gave a tool or a server. */
  private readonly readings: Map<string, StoredReading>;
  /** It lasts from run to run, so an unchanged file is not read again and stays one `Source`. */
  private dependencies: Dependencies<Asked>;
  private readonly questions: Asked = {
    read: (file) => {
      const { files } = this.project;
      // An unreadable source is reported by its own reading, but the record has none.
      const text = (file === TIES_FILE ? files : skippingFailures(files)).read(file);
      return text === undefined ? undefined : new Source(file, text);
    },
    list: (folder) =>
      skippingFailures(this.project.files)
        .list(folder)
        .map(({ name }) => name),
  };

  constructor(
    private readonly project: ProjectView,
    private readonly counted: () => Iterable<string>,
    original?: Ties,
  ) {
    this.isStale = original?.isStale ?? false;
    this.sources = original?.sources;
    this.readings = new Map(original?.readings);
    this.dependencies = new Dependencies(this.questions, original?.dependencies.answers);
  }

  /** A file has been read, or has stopped counting. */
  note(file: string, reading: StoredReading | undefined): void {
    const matters =
      reading?.counted &&
      (reading.serverSigns.length > 0 ||
        reading.sets.some(isServer) ||
        reading.memberships.length > 0 ||
        reading.entries.some(isOwnTool));
    if (this.readings.delete(file) || matters) this.isStale = true;
    if (matters) this.readings.set(file, reading);
  }

  filesChanged(changed: ReadonlySet<string>): void {
    const [isTouched, { answers }] = [touchedBy(changed), this.dependencies];
    const holds = (one: Answer<Asked>): boolean =>
      !isTouched(one[1]) || stillHold([one], this.questions);
    const valid = answers.filter(holds);
    if (valid.length === answers.length) return;
    this.dependencies = new Dependencies(this.questions, valid);
    this.isStale = true;
  }

  sourcesChanged(): void {
    this.isStale ||= this.sources !== undefined;
    this.sources = undefined;
  }

  async read(lastSound: LastSound | undefined): Promise<FileReading> {
    const { project } = this;
    this.isStale = false;
    const inputs = this.inputs();
    if (!isWorthReading(inputs)) return asFileReading({});
    const { readTies } = await import('../../languages/measured/read-ties');
    const reading = await readTies(inputs).catch((error: unknown) => ({
      problems: [unreadable(inputs.tools[0]?.file ?? TIES_FILE, error)],
      broken: [],
      parsed: [],
    }));
    // A grammar may not know all of its language, so only an error that is being typed counts.
    const broken = reading.broken?.filter((file) => project.isOpen(file));
    const fresh = { ...asFileReading({ ...reading, broken }), dependencies: reading.parsed };
    const stored = project.readings.files.get(TIES_FILE);
    const steady = lastSound?.steady(TIES_FILE, fresh) ?? fresh;
    return steady === fresh ? fresh : { ...steady, problems: stored?.problems ?? [] };
  }

  inputs(): TieInputs {
    const { project } = this;
    const readings = [...this.readings].sort(([a], [b]) => compareText(a, b)).map(([, one]) => one);
    const links = readings.flatMap(toolLinks);
    return {
      tools: readings.flatMap(({ entries }) => entries.filter(isOwnTool)),
      servers: readings.flatMap(({ sets }) => sets.filter(isServer)),
      filled: new Set(links.map(({ set }) => set)),
      // A server's tools may well lie outside an excerpt.
      signs: project.isExcerpt ? [] : readings.flatMap(({ serverSigns }) => serverSigns),
      sources: () => (this.sources ??= [...this.counted()].filter(languageOf).sort()),
      read: (file) => this.dependencies.ask('read', file),
      list: (folder) => this.dependencies.ask('list', folder),
      packageOf: (file) => project.packageOf(file),
      readAsset: project.context.readAsset,
    };
  }
}

function isServer({ kind, silent }: ToolSet): boolean {
  return kind === 'server' && !silent;
}

/** What gives a server tools. Its instructions don't. */
function toolLinks({ entries, memberships, mounts }: StoredReading): { set: string }[] {
  const texts = entries.flatMap(({ kind, name }) => (kind === 'instructions' ? name : []));
  return [...memberships.filter(({ name }) => !texts.includes(name)), ...mounts];
}

function isOwnTool(entry: Entry): entry is ToolEntry {
  return entry.kind === 'tool' && !entry.external && !entry.personal && !entry.captured;
}

/** Most projects have no measured tool and no server without tools, and never load that code. */
function isWorthReading({ tools, signs, sources, packageOf }: TieInputs): boolean {
  const written = tools.filter(({ origin }) => origin === 'source');
  const served = written.filter(({ format }) => format === 'MCP').map(({ file }) => file);
  const packages = new Set([...new Set(served)].map(packageOf));
  if (signs.some(({ file }) => !packages.has(packageOf(file)))) return true;
  const names = new Set(written.map(({ name }) => name));
  const measured = tools.filter(({ origin }) => origin !== 'source');
  return (
    measured.some(({ name, origin }) => names.has(name) || origin === 'snapshot') ||
    (measured.some(({ format }) => format === 'MCP') &&
      sources().some((file) => !languageOf(file)?.interpreted))
  );
}

import type { ToolEntry } from '../../../base/entries';
import { groupBy } from '../../../base/maps';
import { recordOf } from '../../../base/text/values';
import { isServed } from '../../../sdks/servers';
import type { TieInputs } from '../inputs';
import { languageOf } from '../languages/languages';
import type { TieRecord } from '../record';
import { Codebase } from '../source/codebase';
import { folded } from '../source/part';
import { hasLikeTexts, Locator, mayDeclare } from './locate';
import type { Origin } from './locate';
import type { Sighting } from './sightings';

/** A measured tool, and what was found of its source. */
export interface Pair {
  id: string;
  measured: ToolEntry;
  /** What the TypeScript or Python reader made of its source. */
  read?: ToolEntry;
  origin?: Origin;
}

export interface Pairing {
  pairs: Pair[];
  /** Tools in the source that nothing measured. */
  unlisted: Sighting[];
  codebase: Codebase;
}

/** Finds the source of each tool in a snapshot or a committed list. */
export async function pairTools(inputs: TieInputs, record: TieRecord): Promise<Pairing> {
  const { packageOf } = inputs;
  const inSource = inputs.tools.filter(({ origin }) => origin === 'source');
  const written = groupBy(inSource, ({ name }) => name);
  const tools = inputs.tools
    .filter(({ origin, gaps }) => origin !== 'source' && !gaps?.length)
    .map((measured) => {
      const isNear = ({ file }: ToolEntry): boolean =>
        measured.origin === 'snapshot' || packageOf(file) === packageOf(measured.file);
      const twins = written.get(measured.name)?.filter(isNear) ?? [];
      // What a package makes of a tool counts in place of the tool as it is first written.
      const counted = twins.filter(({ file }) => !twins.some((one) => one.supersedes === file));
      const isMeant = ({ definition }: ToolEntry): boolean =>
        definition.description === measured.definition.description;
      const meant = counted.some(isMeant) ? counted.filter(isMeant) : counted;
      const whole = meant.find(({ gaps }) => !gaps?.length);
      const isSought = twins.length === 0 && isServed(measured.protocol);
      return { measured, twins, counted, whole, isSought };
    });
  const names = new Set(tools.map(({ measured }) => folded(measured.name)));
  const partial = tools.flatMap(({ whole, twins }) => (whole ? [] : twins.map(({ file }) => file)));
  const packages = new Set(partial.map(packageOf));
  const isAnySought = tools.some(({ isSought }) => isSought);
  const sources = (isAnySought || packages.size > 0 ? inputs.sources() : []).filter((file) =>
    languageOf(file)?.interpreted
      ? packages.size > 0 && packages.has(packageOf(file))
      : isAnySought,
  );
  const declaring = sources.filter(
    (file) => !languageOf(file)?.interpreted && mayDeclare(inputs.read(file), names),
  );
  const parsers = await Codebase.parsersFor([...declaring, ...partial], inputs.readAsset);
  const codebase = new Codebase(sources, inputs.read, parsers);
  const locator = new Locator(codebase, declaring, names);

  const pairs = tools.map(({ measured, twins, counted, whole, isSought }): Pair => {
    const id = `${measured.file}#${measured.name}`;
    const wasIn = record.tools.get(id)?.file;
    if (isSought) return { id, measured, origin: locator.find(measured.definition, wasIn) };
    if (whole) return { id, measured, read: whole };
    const found = counted.map((read) => {
      const { file, range } = twins.find((twin) => twin.file === read.supersedes) ?? read;
      return { read, origin: locator.at(measured.definition, file, range) };
    });
    const only = found.length === 1 ? found : [];
    // A different tool may have the same name.
    const same =
      found.find(({ origin }) => origin && origin.root.scope.outline.source.file === wasIn) ??
      found.find(({ origin }) => origin && hasLikeTexts(origin)) ??
      only.find(({ read }) => measured.origin === 'snapshot' || hasSameParameters(read, measured));
    return { id, measured, ...same };
  });
  return { pairs, unlisted: locator.unlisted(), codebase };
}

function hasSameParameters(...tools: [ToolEntry, ToolEntry]): boolean {
  const [some, others] = tools.map(({ definition }) =>
    Object.keys(recordOf(definition.inputSchema.properties)).sort().join(),
  );
  return some === others;
}

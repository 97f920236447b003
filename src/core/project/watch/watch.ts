import { skippingFailures } from '../../base/files';
import { ensure } from '../../base/maps';
import { Source } from '../../base/text/source';
import { languageOf } from '../../languages/measured/languages/languages';
import type { WatchInputs } from '../../languages/watched/inputs';
import { TextFinder } from '../../languages/watched/text-finder';
import { needsBudget } from '../../ledger/ratchet';
import { TEST_FILE } from '../../sdks/servers';
import { Ignores } from '../scope/ignores';
import type { Scanner } from '../scope/scanner';
import type { ProjectOptions, ProjectView } from '../view';
import { amountsOf, CountedText } from './amounts';
import { isHosted, isWatched, isWholeTool, LeadFinder } from './leads';
import type { Watched } from './watched';

const isNoSource = (file: string): boolean => !languageOf(file);
const MOCK = /\.(mock|test|spec)\.\w+$/;

/** Finds the text behind each part of a surface that could not be read, or was only measured. */
export async function watch(
  project: ProjectView,
  scanner: Scanner | undefined,
  options: ProjectOptions,
): Promise<Watched> {
  const all = project.ledger.surfaces.all();
  const surfaces = all.filter((one) => needsBudget(one) && isWatched(one));
  if (!scanner || surfaces.length === 0) return new Map();
  const inputs = inputsOf(project, scanner, options);
  const rows = all.filter((one) => !isHosted(one)).flatMap((one) => one.rows);
  const whole = rows.map(({ item }) => item.entry).filter(isWholeTool);
  const finder = await TextFinder.load(inputs, new Set(whole));
  const leads = new LeadFinder(project, scanner, finder, new CountedText(rows));
  const watched: Watched = new Map();
  for (const surface of surfaces) watched.set(surface.id, amountsOf(await leads.leadsOf(surface)));
  return watched;
}

function inputsOf(project: ProjectView, scanner: Scanner, options: ProjectOptions): WatchInputs {
  const ignores = new Ignores(project.files, options.above ?? '');
  const files = skippingFailures(project.files);
  const sources = [...scanner.counted]
    .filter((file) => languageOf(file) && !TEST_FILE.test(file))
    .sort();
  const read = new Map<string, Source | undefined>();
  let others: string[] | undefined;
  return {
    sources,
    readAsset: options.readAsset,
    pause: options.pause,
    others: () => (others ??= scanner.allFiles(files).filter(isNoSource).sort()),
    read: (file) =>
      ensure(read, file, () => {
        const text = ignores.hides(file) || MOCK.test(file) ? undefined : files.read(file);
        return text === undefined ? undefined : new Source(file, text);
      }),
    importsOf: (file) => scanner.imports.importsOf(file),
    packageOf: (file) => project.packageOf(file),
    above: (file) =>
      languageOf(file)?.interpreted
        ? scanner.imports.around(file).above
        : sources.filter((one) => project.packageOf(one) === project.packageOf(file)),
  };
}

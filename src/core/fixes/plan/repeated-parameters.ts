import { uniqueBy } from '../../base/maps';
import { oneLine, plural, shortened } from '../../base/text/format';
import type { FileRange } from '../../base/text/source';
import { surfaceFigure } from '../../ledger/figures';
import { costOfRepeats, repeatedTexts, spellingsOf } from '../../ledger/repeated-texts';
import type { RepeatedText } from '../../ledger/repeated-texts';
import type { Surface } from '../../ledger/surface';
import type { Pricer } from '../../pricing/pricer';
import type { ProjectView } from '../../project/view';
import { descriptionsOf } from '../../tools/trims/trim';
import type { Trim } from '../../tools/trims/trim';
import { codeFiles } from './trim-readers';

export type Repeat = Trim & { site?: FileRange };

const MOST_NAMED = 3;
const LEAST_SHARE = 0.01;
const SHOWN_CHARACTERS = 41;

/** The parameter texts that cost most by being in several tools, as advice to take them out. */
export function repeatedParameters(surface: Surface, project: ProjectView): Repeat[] {
  const pricer = project.ledger.pricerFor(surface.model.id);
  const least = surface.tokens * LEAST_SHARE;
  // An exact cost takes pricing each of its tools again, and most texts are far too cheap for that.
  const mayBeCostly = ({ text, uses }: RepeatedText): boolean =>
    uses.flatMap(({ paths }) => paths).length * mostCostOf(text, pricer) >= least;
  const costly = repeatedTexts(surface)
    .filter(mayBeCostly)
    .map((repeat) => ({ ...repeat, cost: costOfRepeats(repeat, pricer) }))
    .filter(({ cost }) => cost >= least)
    .sort((a, b) => b.cost - a.cost);
  return costly.slice(0, MOST_NAMED).map(({ text, uses, cost }, at) => {
    const path = uses[0]?.paths[0] ?? [];
    const name = path[path.lastIndexOf('properties') + 1];
    const sites = sitesOf({ text, uses }, project);
    const [site] = sites;
    const times = sites.length === 1 ? 'once,' : `in ${sites.length} places, first`;
    const where = site
      ? ` It is written ${times} at ${site.file}:${site.range.start.line + 1}`
      : '';
    const start = shortened(oneLine(text), SHOWN_CHARACTERS);
    return {
      id: `repeated:${name}${at > 0 ? `#${at + 1}` : ''}`,
      effect: 'drops',
      title: `Shorten the text of ${name} ("${start}"), which costs ${surfaceFigure(surface, cost)} tokens across ${plural(uses.length, 'tool')}.${where}`,
      site,
      cutsOf: (definition) =>
        descriptionsOf(definition)
          .slice(1)
          .flatMap(([other, path]) => (other === text ? [[{ path }]] : [])),
    };
  });
}

/** Well above what one use of a text costs, with its key, in any way of writing a tool. */
function mostCostOf(text: string, pricer: Pricer): number {
  return 2 * pricer.text(JSON.stringify({ description: text })).tokens;
}

/** Where the files that its tools were read from spell it out. Else where the parameters are. */
function sitesOf({ text, uses }: RepeatedText, project: ProjectView): FileRange[] {
  const written = uses.flatMap(
    ({ tool, paths: [path = []] }) =>
      tool.texts?.findLast((site) => site.path.every((step, at) => step === path[at])) ?? [],
  );
  const own = new Set([...uses.map(({ tool }) => tool), ...written].map(({ file }) => file));
  const isRead = (file: string): boolean =>
    [...project.readings.dependents.get(file)].some((reader) => own.has(reader));
  const spelled = (file: string): FileRange[] =>
    spellingsOf(text, project.source(file)).map((range) => ({ file, range }));
  const near = [...own].flatMap(spelled);
  const found = near.length > 0 ? near : codeFiles(project).filter(isRead).flatMap(spelled);
  const sites = found.length > 0 ? found : written;
  return uniqueBy(sites, ({ file, range }) => `${file}:${range.start.line}`);
}

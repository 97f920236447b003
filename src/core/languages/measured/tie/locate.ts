import { oncePer } from '../../../base/cache';
import type { ToolDefinition } from '../../../base/entries';
import { groupBy } from '../../../base/maps';
import type { Range, Source } from '../../../base/text/source';
import type { Codebase } from '../source/codebase';
import type { Located } from '../source/scope';
import { folded, partsIn } from '../source/part';
import type { Part } from '../source/part';
import { TextReader } from '../source/texts';
import { likeness } from './fit';
import { matchTexts } from './match';
import type { Tie } from './match';
import { ToolWalk } from './walk';
import type { Surroundings } from './walk';
import type { Passage } from './passage';
import { sightingsIn } from './sightings';
import type { Sighting } from './sightings';
import { hashOf } from '../../../base/text/hash';
import { hashesOf, soughtIn } from './targets';
import type { Sought } from './targets';
import { MAKES_TOOL } from './vocabulary';

/** The source of a measured tool. */
export interface Origin {
  root: Located;
  /** Where its name is written. */
  at: Part;
  passage: Passage;
  sought: Sought;
  ties: Tie[];
}

const DECLARES_TOOL =
  /tool(?:def\w*|spec\w*)?\s*[({\]]|[[,]\s*[\w.]*tool(?:attribute)?\s*[,(\]]|@\w*tool\b|tool(?:::new|\.builder)/i;
const quotedWords = oncePer(({ text }: Source) =>
  DECLARES_TOOL.test(text) ? 'declares' : [...new Set(text.match(/"[\w.-]{2,64}"/g))].map(folded),
);

/** Whether a file is worth parsing for tools of these folded names. */
export function mayDeclare(source: Source | undefined, names: ReadonlySet<string>): boolean {
  const words = source ? quotedWords(source) : [];
  return words === 'declares' || words.some((word) => names.has(word));
}

/** Finds where measured tools are declared. */
export class Locator {
  private readonly sightings: Map<string, Sighting[]>;
  private readonly around: Surroundings;
  /** What the tools that were found are made with. Whatever else is made with it is a tool too. */
  private readonly makers = new Set<string>();
  private readonly used = new Set<string>();
  private readonly allNames: string;

  constructor(
    codebase: Codebase,
    files: string[],
    private readonly names: ReadonlySet<string>,
  ) {
    const texts = new TextReader(codebase);
    this.allNames = hashOf([...names].sort().join());
    const isSought = (name: string): boolean => names.has(folded(name));
    const outlines = files.flatMap((file) => codebase.outline(file) ?? []);
    const all = outlines.flatMap((outline) => {
      const find = (): Sighting[] => sightingsIn(outline, texts, isSought);
      return codebase.remember(outline, outline, this.allNames, find) ?? [];
    });
    this.sightings = groupBy(all, ({ name }) => folded(name));
    const tools = all.filter((sighting) => isDeclared(sighting) && isSought(sighting.name));
    this.around = { codebase, texts, roots: new Set(tools.map(({ root }) => root.part)) };
  }

  /** `file` is where it was last known to be, which decides between equal matches. */
  find(definition: ToolDefinition, file?: string): Origin | undefined {
    // A server may put its own name before each tool's.
    const steps = definition.name.split(/[_.:/-]/);
    for (const name of steps.map((_, at) => folded(steps.slice(at).join('')))) {
      const isWhole = name === folded(definition.name);
      if (!isWhole && this.names.has(name)) continue;
      const named = groupBy(this.sightings.get(name) ?? [], isDeclared);
      // A name is also logged, compared and listed, so any other use comes second.
      const best =
        this.best(named.get(true), definition, file, isWhole) ??
        this.best(named.get(false), definition, file, false);
      if (!best) continue;
      this.makers.add(best.sighting.maker);
      this.used.add(name);
      return best.origin;
    }
    return undefined;
  }

  /** For a tool that another reader has found already, but could not read whole. */
  at(definition: ToolDefinition, file: string, range: Range): Origin | undefined {
    const outline = this.around.codebase.outline(file);
    if (!outline) return undefined;
    const [start, end] = [outline.source.offsetAt(range.start), outline.source.offsetAt(range.end)];
    const path: Part[] = [];
    for (let part: Part | undefined = outline.root; part;) {
      path.push(part);
      part = partsIn(part).find((inner) => inner.start <= start && end <= inner.end);
    }
    // Its range may start at `export`, which is no part.
    const holder = path.at(-1);
    const inner = holder?.kind === 'block' && holder.children.find((part) => part.end > start);
    const part = inner || (path.pop() ?? outline.root);
    return this.follow({ part, scope: { outline, ancestors: path } }, part, definition);
  }

  /** The tools in the source that no measured tool is named like. Ask after every `find`. */
  unlisted(): Sighting[] {
    return [...this.sightings]
      .filter(([name]) => !this.names.has(name) && !this.used.has(name))
      .flatMap(([, sightings]) => sightings.find((sighting) => this.isTool(sighting)) ?? []);
  }

  /** With `byName`, the name is enough for a match, since every text may have been rewritten. */
  private best(
    sightings: Sighting[] = [],
    definition: ToolDefinition,
    file: string | undefined,
    byName: boolean,
  ): { origin: Origin; sighting: Sighting } | undefined {
    const scored = sightings.flatMap((sighting) => {
      const origin = this.originOf(sighting, definition);
      const wasHere = origin?.root.scope.outline.source.file === file;
      const hasTexts = sighting.marked || Boolean(origin?.ties.length);
      if (!origin || !(((byName || wasHere) && hasTexts) || hasLikeTexts(origin))) return [];
      const texts = origin.ties.reduce((sum, { unchanged }) => sum + 1 + Number(unchanged), 0);
      return { origin, sighting, score: texts + 1.5 * Number(wasHere) };
    });
    return scored.sort((a, b) => b.score - a.score)[0];
  }

  private isTool(sighting: Sighting): boolean {
    if (sighting.marked) return true;
    const { name, maker } = sighting;
    if (!isDeclared(sighting) && (maker === '' || !this.makers.has(maker))) return false;
    const origin = this.originOf(sighting, { name, description: '?', inputSchema: {} });
    return Boolean(origin?.ties.length);
  }

  /** From the narrowest code that has the tool's own description. */
  private originOf({ root, wider, at }: Sighting, definition: ToolDefinition): Origin | undefined {
    for (const code of [root, ...wider]) {
      const origin = this.follow(code, at, definition);
      if (origin?.ties[0]?.target.path.length === 1) return origin;
    }
    return this.follow(root, at, definition);
  }

  private follow(root: Located, at: Part, definition: ToolDefinition): Origin | undefined {
    const given = `${this.allNames} ${hashesOf(definition).measured} ${at.start}`;
    return this.around.codebase.remember(root.scope.outline, root.part, given, () => {
      const sought = soughtIn(definition);
      const { root: passage, slots } = new ToolWalk(root, sought, this.around).found;
      return { root, at, passage, sought, ties: matchTexts(sought, slots) };
    });
  }
}

function isDeclared({ marked, maker }: Sighting): boolean {
  return marked || MAKES_TOOL.test(maker);
}

/** Whether a description in the source is much like the measured one. */
export function hasLikeTexts({ ties }: Origin): boolean {
  return ties.some(
    ({ target, template }) => /\s/.test(target.text) && likeness(template.text, target.text) >= 0.6,
  );
}

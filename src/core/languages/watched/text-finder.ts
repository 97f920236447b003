import { oncePer } from '../../base/cache';
import type { ReadAsset } from '../../base/files';
import { ensure } from '../../base/maps';
import { nameOf } from '../../base/paths';
import type { Range } from '../../base/text/source';
import { loadParser } from '../../syntax/grammars';
import type { Language } from '../measured/languages/language';
import { languageOf } from '../measured/languages/languages';
import { Codebase } from '../measured/source/codebase';
import { isFunction, partsIn, stepsOf } from '../measured/source/part';
import type { Part } from '../measured/source/part';
import type { Located } from '../measured/source/scope';
import { inside, rootOf } from './definitions';
import { Flow, isReport, roleOf } from './flow';
import type { Found, WatchInputs } from './inputs';
import { Names } from './names';
import { readScript } from './shell';
import { filesNamed, isTextFile, promptFiles } from './text-files';
import { basesOf, definesTools, isRunMethod, ToolSearch } from './tool-search';
import { INSTRUCTIONS, PRINTS, PROMPT, wordsOf } from './vocabulary';

export interface Place {
  file: string;
  range: Range;
}

/** What no value comes from. */
const SKIPPED =
  'raise_statement throw_statement assert_statement comparison_operator literal_type ' +
  'jsx_element jsx_self_closing_element';

const wholly = oncePer((language: Language): Language => {
  const nodes = { ...language.nodes, skip: `${language.nodes.skip} ${SKIPPED}` };
  return { ...language, nodes, forValues: true };
});

/** What a file has to mention to be searched for each kind of text. */
const SOUGHT = {
  prompts: /prompt|instruction|system|persona\b|preamble|backstory/i,
  instructions: /instructions/i,
  tools: /tool|action\(|function\(|schema/i,
  subclasses: /"""/,
};
export type Sought = keyof typeof SOUGHT;

const SCRIPT = /(^|\/)[^.]+$|\.((ba|z)?sh|ps1|cmd|bat)$/;

/** Finds the strings and text files that may reach a model, in any language that has a grammar. */
export class TextFinder {
  private readonly names: Names;
  private readonly searched = new Map<string, Found[]>();
  private readonly used = new Map<Part, boolean>();

  private constructor(
    private readonly codebase: Codebase,
    private readonly inputs: WatchInputs,
    private readonly wholeTools: Map<string, Place[]>,
  ) {
    this.names = new Names(codebase, inputs);
  }

  /** `wholeTools` has, by file, the tools that were read whole, and so need no watching. */
  static async load(
    inputs: WatchInputs,
    wholeTools: Map<string, Place[]>,
    readAsset: ReadAsset,
  ): Promise<TextFinder> {
    const grammars = new Set(
      inputs.sources.flatMap((file) => languageOf(file)?.grammar(file) ?? []),
    );
    const loading = [...grammars].map(
      async (one) => [one, await loadParser(one, readAsset)] as const,
    );
    const parsers = new Map(await Promise.all(loading));
    const codebase = new Codebase(inputs.sources, inputs.read, parsers, wholly);
    return new TextFinder(codebase, inputs, wholeTools);
  }

  /** What the value that is written there is made of. */
  behindValue(place: Place): Pick<Flow, 'found' | 'isOpen'> {
    const flow = this.newFlow();
    for (const at of this.partsAt(place)) flow.follow(at);
    return flow;
  }

  /** The descriptions of the tool or the schema that is written there. */
  behindTool(place: Place): Found[] {
    const flow = this.newFlow();
    const tools = new ToolSearch(this.names, flow, () => false);
    for (const at of this.partsAt(place))
      if (at.part.kind === 'function') tools.signature(at);
      else tools.visit(at, true);
    return flow.found;
  }

  /** The strings in the files that hold a part of a text. */
  holding(text: string, files: string[]): Found[] {
    const flow = this.newFlow();
    const visit = (at: Located): void => {
      if (/^(literal|doc)$/.test(at.part.kind) && at.part.name.includes(text)) flow.follow(at);
      else if (at.part.kind === 'join' && at.part.children.some(({ name }) => name.includes(text)))
        flow.follow(at);
      else for (const part of partsIn(at.part)) visit(inside(at, part));
    };
    this.names.mentioning(text, files).forEach(visit);
    return flow.found;
  }

  /** What the code of these files calls a prompt, a tool or the like, wherever it goes. */
  async search(sought: Sought, files: string[]): Promise<Found[]> {
    const flow = this.newFlow();
    if (sought === 'prompts')
      for (const file of promptFiles(files, this.inputs)) flow.takeFile(file);
    for (const file of files) {
      await this.inputs.pause?.();
      flow.found.push(
        ...ensure(this.searched, `${sought} ${file}`, () => this.searchFile(sought, file)),
      );
    }
    return flow.found;
  }

  /** The prompts in these files, as `search` finds them, but apart for each function or statement. */
  async promptsApart(files: string[]): Promise<Found[][]> {
    const flows = new Map<Part, Flow>();
    for (const file of files) {
      await this.inputs.pause?.();
      this.searchFile('prompts', file, ({ part, scope }) => {
        const holder = [...scope.ancestors, part].findLast(isFunction);
        const isWithin = ({ start, end }: Part): boolean => start <= part.start && part.end <= end;
        const own = holder ?? scope.outline.root.children.find(isWithin) ?? part;
        return ensure(flows, own, () => this.newFlow());
      });
    }
    return [...flows.values()].map(({ found }) => found);
  }

  /** What scripts print, and the text files and other scripts that they name. */
  printedBy(scripts: string[]): Found[] {
    const [flow, files] = [this.newFlow(), new Set(scripts)];
    const visit = (at: Located): void => {
      const steps = stepsOf(at.part);
      const prints = steps.some(({ name }) => PRINTS.test(name)) && steps.at(-1)?.kind === 'call';
      const isAside =
        /^(error|warn)$|stderr/.test(steps.at(-1)?.name ?? '') ||
        steps.at(-1)?.children.some(({ name }) => name === 'file');
      const printed = prints && !isAside ? steps.at(-1)?.children : undefined;
      for (const part of printed ?? []) flow.follow(inside(at, part));
      if (!printed) for (const part of partsIn(at.part)) visit(inside(at, part));
    };
    for (const file of files) {
      const [source, outline] = [this.inputs.read(file), this.codebase.outline(file)];
      const script = source && !outline && SCRIPT.test(file) ? readScript(source) : undefined;
      if (isTextFile(file)) flow.takeFile(file);
      if (outline) visit(rootOf(outline));
      flow.found.push(...(script?.found ?? []));
      const paths = script?.paths.map((path) => ({ path, from: file })) ?? flow.paths.splice(0);
      for (const { path, from } of paths)
        filesNamed(path, from, this.inputs).forEach((one) => files.add(one));
      for (const { file: imported } of this.inputs.importsOf(file))
        if (imported) files.add(imported);
    }
    return flow.found;
  }

  private searchFile(sought: Sought, file: string, flowFor?: (at: Located) => Flow): Found[] {
    const flow = this.newFlow();
    const tools = new ToolSearch(this.names, flow, (at) => this.isInWholeTool(at));
    const holdsPrompts = /prompts?([./]|$)/i.test(file.split('/').slice(-2).join('/'));
    const visit = (at: Located): void => {
      const { part, scope } = at;
      const label = wordsOf(labelOf(part));
      if (isReport(part)) return;
      if (sought === 'prompts') {
        const isConstant = part.kind === 'variable' && scope.ancestors.length === 1;
        const isOwn = isConstant && (holdsPrompts || label === 'prompt');
        if (isOwn || PROMPT.test(label) || /^(system|developer)$/.test(roleOf(at)))
          (flowFor?.(at) ?? flow).follow(at);
      } else if (sought === 'instructions') {
        if (INSTRUCTIONS.test(label) && /^(pair|call)$/.test(part.kind)) flow.follow(at);
      } else if (sought === 'tools' ? definesTools(at) : isJob(part)) {
        if (this.isUsed({ part: scope.ancestors[1] ?? part, scope })) tools.visit(at);
      }
      for (const inner of partsIn(part)) visit(inside(at, inner));
    };
    this.names.mentioning(holdsPrompts ? '' : SOUGHT[sought], [file]).forEach(visit);
    return flow.found;
  }

  /** Go has no decorators, so a function there adds no tool until the program calls it. */
  private isUsed({ part, scope }: Located): boolean {
    const { language, source } = scope.outline;
    if (part.kind !== 'function' || !language.qualifiesImports || /^(main|init)$/.test(part.name))
      return true;
    const isLibrary = !this.inputs.sources.some((file) => nameOf(file) === 'main.go');
    if (isLibrary && /^[A-Z]/.test(part.name)) return true;
    return ensure(this.used, part, () => {
      this.used.set(part, false);
      return this.names
        .mentioning(part.name, this.inputs.above(source.file))
        .some((root) =>
          root.part.children.some(
            (one) => namesIn(one).has(part.name) && this.isUsed(inside(root, one)),
          ),
        );
    });
  }

  private isInWholeTool({ part, scope: { outline } }: Located): boolean {
    return (this.wholeTools.get(outline.source.file) ?? []).some(({ range }) => {
      const { start, end } = outline.source.range(part.start, part.end);
      return range.start.line <= start.line && end.line <= range.end.line;
    });
  }

  /** The largest parts that lie within a place. */
  private partsAt({ file, range }: Place): Located[] {
    const outline = this.codebase.outline(file);
    if (!outline) return [];
    const [start, end] = [outline.source.offsetAt(range.start), outline.source.offsetAt(range.end)];
    const within = (at: Located): Located[] => {
      const { part } = at;
      if (part.end <= start || end <= part.start) return [];
      const isWithin = start <= part.start && part.end <= end && part !== outline.root;
      return isWithin ? [at] : partsIn(part).flatMap((inner) => within(inside(at, inner)));
    };
    return within(rootOf(outline));
  }

  private newFlow(): Flow {
    return new Flow(this.names, this.inputs);
  }
}

const namesIn = oncePer((holder: Part) => {
  const parts = [holder];
  for (const part of parts) parts.push(...partsIn(part));
  return new Set(
    parts.flatMap(({ kind, name }) => (kind === 'name' || kind === 'call' ? name : [])),
  );
});

/** What a part calls its value. For `SystemMessage.from(…)`, that is the class. */
function labelOf({ kind, name, children }: Part): string {
  if (kind === 'chain')
    return /Message$/.test(children[0]?.name ?? '') ? (children[0]?.name ?? '') : '';
  return /^(variable|pair|function|call|record)$/.test(kind) ? name : '';
}

/** A subclass with a method to run, such as a server makes its tools of by reflection. */
function isJob(part: Part): boolean {
  return part.kind === 'type' && basesOf(part).length > 0 && part.children.some(isRunMethod);
}

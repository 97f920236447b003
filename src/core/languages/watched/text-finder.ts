import { oncePer } from '../../base/cache';
import { ensure, groupBy } from '../../base/maps';
import { nameOf } from '../../base/paths';
import type { FileRange } from '../../base/text/source';
import { contains } from '../../syntax/list-edits';
import type { Language } from '../measured/languages/language';
import { Codebase } from '../measured/source/codebase';
import { isFunction, partsIn, stepsOf } from '../measured/source/part';
import type { Part } from '../measured/source/part';
import type { Located } from '../measured/source/scope';
import { inside, outermost, partsAt, rootOf } from './definitions';
import { Flow, isReport, roleOf } from './flow';
import type { Found, WatchInputs } from './inputs';
import { Names } from './names';
import { readScript } from './shell';
import { filesNamed, isTextFile, promptFiles } from './text-files';
import { basesOf, definesTools, isRunMethod, ToolSearch } from './tool-search';
import { PRINTS, PROMPT, wordsOf } from './vocabulary';

/** The nodes that no sent text comes from. */
const SKIPPED =
  'raise_statement throw_statement assert_statement comparison_operator literal_type ' +
  'jsx_element jsx_self_closing_element';

/** The language as it is read to follow values. */
const forValues = oncePer((language: Language): Language => {
  const nodes = { ...language.nodes, skip: `${language.nodes.skip} ${SKIPPED}` };
  return { ...language, nodes, forValues: true };
});

/** For each kind of text: what a file has to mention to be searched, and the test of a part. */
const SOUGHT = {
  prompts: { sign: /prompt|instruction|system|persona\b|preamble|backstory/i, isOne: isPrompt },
  instructions: { sign: /instructions/i, isOne: isInstructions },
  tools: { sign: /tool|action\(|function\(|schema/i, isOne: definesTools },
  subclasses: { sign: /"""/, isOne: isRunnableSubclass },
};
export type TextKind = keyof typeof SOUGHT;

const SCRIPT = /(^|\/)[^.]+$|\.((ba|z)?sh|ps1|cmd|bat)$/;

/** Finds the strings and text files that may reach a model, in any language that has a grammar. */
export class TextFinder {
  private readonly searched = new Map<string, Found[]>();
  private readonly used = new Map<Part, boolean>();

  private constructor(
    private readonly names: Names,
    readonly inputs: WatchInputs,
    private readonly wholeTools: Map<string, FileRange[]>,
  ) {}

  /** `wholeTools` were read whole, and so need no watching. */
  static async load(inputs: WatchInputs, wholeTools: Set<FileRange>): Promise<TextFinder> {
    const parsers = await Codebase.parsersFor(inputs.sources, inputs.readAsset);
    const codebase = new Codebase(inputs.sources, inputs.read, parsers, forValues);
    const byFile = groupBy(wholeTools, ({ file }) => file);
    return new TextFinder(new Names(codebase, inputs), inputs, byFile);
  }

  /** What the value that is written there is made of. */
  behindValue(place: FileRange): Pick<Flow, 'found' | 'isOpen' | 'readsUsersFiles'> {
    return this.flowFrom(this.partsWithin(place));
  }

  /** The descriptions of the tool or the schema that is written there. */
  behindTool(place: FileRange): Found[] {
    const flow = new Flow(this.names);
    const tools = new ToolSearch(flow, () => false);
    for (const at of this.partsWithin(place))
      if (at.part.kind === 'function') tools.signature(at);
      else tools.visit(at, true);
    return flow.found;
  }

  /** The strings in the files that hold a part of a text. */
  holding(text: string, files: string[]): Found[] {
    const holds = ({ kind, name, children }: Part): boolean =>
      kind === 'join'
        ? children.some((piece) => piece.name.includes(text))
        : /^(literal|doc)$/.test(kind) && name.includes(text);
    const roots = this.names.mentioning(text, files);
    return this.flowFrom(roots.flatMap((root) => outermost(root, holds))).found;
  }

  /** What the code of these files calls a prompt, a tool or the like, wherever it goes. */
  async search(sought: TextKind, files: string[]): Promise<Found[]> {
    const flow = new Flow(this.names);
    if (sought === 'prompts')
      for (const file of promptFiles(files, this.inputs)) flow.takeFile(file);
    for (const file of files) {
      await this.inputs.pause?.();
      const search = (): Found[] => this.searchFile(sought, file);
      flow.found.push(...ensure(this.searched, `${sought} ${file}`, search));
    }
    return flow.found;
  }

  /** The prompts in these files, as `search` finds them, but apart for each function or statement. */
  async promptsApart(files: string[]): Promise<Found[][]> {
    const holderOf = ({ part, scope }: Located): Part =>
      [...scope.ancestors, part].findLast(isFunction) ??
      scope.outline.root.children.find((one) => contains(one, part)) ??
      part;
    const found: Found[][] = [];
    for (const file of files) {
      await this.inputs.pause?.();
      for (const starts of groupBy(this.startsIn('prompts', file), holderOf).values())
        found.push(this.flowFrom(starts).found);
    }
    return found;
  }

  /** What scripts print, and the text files and other scripts that they name. */
  printedBy(scripts: string[]): Found[] {
    const [flow, files] = [new Flow(this.names), new Set(scripts)];
    for (const file of files) {
      const [source, outline] = [this.inputs.read(file), this.names.codebase.outline(file)];
      const script = source && !outline && SCRIPT.test(file) ? readScript(source) : undefined;
      if (isTextFile(file)) flow.takeFile(file);
      for (const call of outline ? outermost(rootOf(outline), printedIn) : [])
        for (const part of printedIn(call.part) ?? []) flow.follow(inside(call, part));
      flow.found.push(...(script?.found ?? []));
      const paths = script?.paths.map((path) => ({ path, from: file })) ?? flow.paths.splice(0);
      for (const { path, from } of paths)
        filesNamed(path, from, this.inputs).files.forEach((one) => files.add(one));
      for (const { file: imported } of this.inputs.importsOf(file))
        if (imported) files.add(imported);
    }
    return flow.found;
  }

  private searchFile(sought: TextKind, file: string): Found[] {
    const starts = this.startsIn(sought, file);
    if (sought === 'prompts' || sought === 'instructions') return this.flowFrom(starts).found;
    const flow = new Flow(this.names);
    const tools = new ToolSearch(flow, (at) => this.isInWholeTool(at));
    for (const at of starts)
      if (this.isUsed({ ...at, part: at.scope.ancestors[1] ?? at.part })) tools.visit(at);
    return flow.found;
  }

  /** The parts of a file whose names or shapes say that they are what is sought. */
  private startsIn(sought: TextKind, file: string): Located[] {
    const holdsPrompts = /prompts?([./]|$)/i.test(file.split('/').slice(-2).join('/'));
    const { sign, isOne } = SOUGHT[sought];
    const starts: Located[] = [];
    const visit = (at: Located): void => {
      if (isReport(at.part)) return;
      if (isOne(at, holdsPrompts)) starts.push(at);
      partsAt(at).forEach(visit);
    };
    this.names.mentioning(holdsPrompts ? '' : sign, [file]).forEach(visit);
    return starts;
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
      const callsIt = (at: Located): boolean => namesIn(at.part).has(part.name) && this.isUsed(at);
      const roots = this.names.mentioning(part.name, this.inputs.above(source.file));
      return roots.flatMap(partsAt).some(callsIt);
    });
  }

  private isInWholeTool({ part, scope: { outline } }: Located): boolean {
    return (this.wholeTools.get(outline.source.file) ?? []).some(({ range }) => {
      const { start, end } = outline.source.range(part.start, part.end);
      return range.start.line <= start.line && end.line <= range.end.line;
    });
  }

  /** The largest parts that lie within a place. */
  private partsWithin({ file, range }: FileRange): Located[] {
    const outline = this.names.codebase.outline(file);
    if (!outline) return [];
    const [start, end] = [outline.source.offsetAt(range.start), outline.source.offsetAt(range.end)];
    const isOutside = (part: Part): boolean => part.end <= start || end <= part.start;
    const isWithin = (part: Part): boolean =>
      contains({ start, end }, part) && part !== outline.root;
    const parts = outermost(rootOf(outline), (part) => isOutside(part) || isWithin(part));
    return parts.filter(({ part }) => !isOutside(part));
  }

  private flowFrom(starts: Located[]): Flow {
    const flow = new Flow(this.names);
    for (const at of starts) flow.follow(at);
    return flow;
  }
}

const namesIn = oncePer((holder: Part) => {
  const parts = [holder];
  for (const part of parts) parts.push(...partsIn(part));
  return new Set(
    parts.flatMap(({ kind, name }) => (kind === 'name' || kind === 'call' ? name : [])),
  );
});

/** What a call prints on the standard output. Undefined for any other part. */
function printedIn(part: Part): Part[] | undefined {
  const steps = stepsOf(part);
  const call = steps.at(-1);
  if (call?.kind !== 'call' || !steps.some(({ name }) => PRINTS.test(name))) return undefined;
  const goesElsewhere =
    /^(error|warn)$|stderr/.test(call.name) || call.children.some(({ name }) => name === 'file');
  return goesElsewhere ? undefined : call.children;
}

/** In a file that `holdsPrompts`, every constant is one. */
function isPrompt(at: Located, holdsPrompts: boolean): boolean {
  const label = wordsOf(labelOf(at.part));
  const isConstant = at.part.kind === 'variable' && at.scope.ancestors.length === 1;
  if (isConstant && (holdsPrompts || label === 'prompt')) return true;
  return PROMPT.test(label) || /^(system|developer)$/.test(roleOf(at));
}

/** What a part calls its value. For `SystemMessage.from(…)`, that is the class. */
function labelOf({ kind, name, children: [first] }: Part): string {
  if (kind === 'chain') return first?.name.endsWith('Message') ? first.name : '';
  return /^(variable|pair|function|call|record)$/.test(kind) ? name : '';
}

function isInstructions({ part: { kind, name } }: Located): boolean {
  return /^(pair|call)$/.test(kind) && wordsOf(name).endsWith('instructions');
}

/** A server may make a tool of each such class, by reflection. */
function isRunnableSubclass({ part }: Located): boolean {
  return part.kind === 'type' && basesOf(part).length > 0 && part.children.some(isRunMethod);
}

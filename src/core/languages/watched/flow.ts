import { contains } from '../../syntax/list-edits';
import { isCall, isFunction, partsIn, stepsOf } from '../measured/source/part';
import type { Part } from '../measured/source/part';
import { codeOf, embeddedIn } from '../measured/source/scope';
import type { Located } from '../measured/source/scope';
import { inside, isReference, resultsOf } from './definitions';
import type { Found } from './inputs';
import type { Names } from './names';
import { filesNamed, isTextFile, wholeFile } from './text-files';
import { CONVERSATION, MAY_BE_PROMPT, REPORTS, TURN, wordsOf } from './vocabulary';

/** Two words, a script that has no spaces, or too much for a key. */
const PROSE = /\p{L}\p{P}*\s+\p{P}*\p{L}|[^\P{L}\p{sc=Latin}]|^[^/]{80}/u;
/** A program that names one of these means its user's, and not this repository's. */
const USERS_FILE = /(^|\/)(?!SKILL|.*(PROMPT|SYSTEM|INSTRUCTION))[A-Z]+\.md$/;
const SQL = /^\s*(SELECT\s[^]*\sFROM|INSERT INTO|UPDATE \S+\s+SET|DELETE FROM|CREATE TABLE)\s/;

/** How a part was reached. */
interface Way {
  /** Single words are mostly keys, and count only in a name or an enum. */
  withWords: boolean;
  /** How many functions and objects it led through whose names say nothing of prompts. */
  detours: number;
}

const START: Way = { withWords: false, detours: 0 };
export const WITH_WORDS: Way = { ...START, withWords: true };
/** Further off lies the data that a program works on, and all of its other texts. */
const MOST_DETOURS = 2;

/** Follows a value back to the strings and text files that it is made of. */
export class Flow {
  readonly found: Found[] = [];
  /** The paths in its strings that name no text file. */
  readonly paths: { path: string; from: string }[] = [];
  /** It met what may be a prompt, and could not tell where that comes from. */
  isOpen = false;
  /** It led to files by a common name, which are not its package's. */
  readsUsersFiles = false;
  private readonly seen = new Map<Part, number>();
  /** The functions whose arguments were followed at a call. */
  private readonly called = new Set<Part>();

  constructor(readonly names: Names) {}

  follow(at: Located, way: Way = START): void {
    const { part } = at;
    const isNew = way.detours < (this.seen.get(part) ?? MOST_DETOURS + 1);
    if (!isNew || isReport(part) || TURN.test(roleOf(at))) return;
    this.seen.set(part, way.detours);
    const next = (parts: Part[]): void => {
      for (const inner of parts) this.follow(inside(at, inner), way);
    };
    if (part.kind === 'literal' || part.kind === 'doc') this.take(at, part.name, way);
    else if (part.kind === 'join') {
      this.take(at, patternOf(part.children, ''), way);
      next(part.children.filter(({ kind }) => kind !== 'literal'));
    } else if (isFunction(part)) for (const result of resultsOf(at)) this.follow(result, way);
    else if (part.kind === 'variable') this.variable(at, way);
    else if (part.kind === 'pair') next(part.value ? [part.value] : []);
    else if (isReference(part)) this.reference(at, way);
    else if (part.kind !== 'type' && part !== at.scope.outline.root) {
      if (part.name === 'binary_operator') this.takeFiles(at, patternOf(operandsOf(part), '/'));
      next(partsIn(part));
    }
  }

  takeFile(file: string): void {
    const source = this.names.inputs.read(file);
    if (source) this.found.push(wholeFile(source));
  }

  private variable(at: Located, way: Way): void {
    const { part, scope } = at;
    const holder = scope.ancestors.at(-1);
    if (part.value) this.follow(inside(at, part.value), way);
    this.takeFiles(at, embeddedIn(at) ?? '');
    const isParameter = holder && isFunction(holder) && part.start < (holder.value?.start ?? 0);
    if (isParameter && this.called.has(holder)) return;
    const isPassed = isParameter && !CONVERSATION.test(wordsOf(part.name));
    for (const given of isPassed ? this.names.argumentsFor(at) : [])
      this.follow(given, through(part, way));
    this.isOpen ||= (isParameter || !part.value) && mayBePrompt(part);
  }

  private reference(at: Located, way: Way): void {
    const steps = stepsOf(at.part);
    const { found, rest } = this.names.resolve(at);
    this.isOpen ||= (found.length > 0 ? rest : steps).some(mayBePrompt);
    for (const one of found) {
      const value = one.part.kind === 'variable' ? (one.part.value ?? one.part) : one.part;
      this.called.add(value);
      const isDetour = isFunction(value) || rest[0]?.kind === 'name';
      this.follow(one, isDetour ? through(one.part, way) : way);
    }
    if (found.length === 0) this.takeImport(at, steps[0]?.name);
    for (const step of steps) {
      if (isCall(step) && step.children.length > 1)
        this.takeFiles(at, patternOf(step.children, '/'));
      const inner = isCall(step) ? step.children : step.kind === 'name' ? [] : [step];
      for (const part of inner) this.follow(inside(at, part), way);
    }
  }

  /** A bundler makes a string of an imported text file. */
  private takeImport(at: Located, local: string | undefined): void {
    for (const { from, names } of this.names.inputs.importsOf(at.scope.outline.source.file))
      if (names.some(([, alias]) => alias === local))
        this.takeFiles(at, from.replace(/^[@~]\/|\?.*/g, ''));
  }

  private take(at: Located, text: string, { withWords }: Way): void {
    const { start, end } = at.part;
    const { source, root } = at.scope.outline;
    if (!/\s/.test(text)) this.takeFiles(at, text);
    if (SQL.test(text) || !(withWords || PROSE.test(text))) return;
    const holder = root.children.find((one) => contains(one, at.part));
    const isNamed = holder && /^(variable|function|type)$/.test(holder.kind);
    this.found.push({ source, start, end, holder: isNamed ? holder.name : '', text });
  }

  private takeFiles({ scope }: Located, pattern: string): void {
    const [path, from] = [pattern.replaceAll(/\{\w*\}|%s/g, '*'), scope.outline.source.file];
    if (USERS_FILE.test(path)) return;
    if (isTextFile(path)) {
      const { files, strangers } = filesNamed(path, from, this.names.inputs);
      for (const file of files) this.takeFile(file);
      this.readsUsersFiles ||= strangers.length > 0;
    } else if (/\w\.\w+$/.test(path)) this.paths.push({ path, from });
  }
}

/** Strings one after another, with `{}` for all else. */
function patternOf(parts: Part[], separator: string): string {
  const textOf = ({ kind, name, children }: Part): string =>
    kind === 'literal' ? name : kind === 'join' ? patternOf(children, '') : '{}';
  return parts.map(textOf).join(separator);
}

function operandsOf(part: Part): Part[] {
  return part.name === 'binary_operator' ? part.children.flatMap(operandsOf) : [part];
}

/** A line of a log, or an error. */
export function isReport(part: Part): boolean {
  const steps = stepsOf(part);
  return (
    isCall(steps.at(-1)) &&
    steps.some(({ kind, name }) => kind !== 'literal' && REPORTS.test(wordsOf(name)))
  );
}

/** Of a message, in words: its `role`, the first of a pair, or its class. */
export function roleOf({ part, scope }: Located): string {
  const [first, second] = part.children;
  const role = part.children.find(({ kind, name }) => kind === 'pair' && /^role$/i.test(name));
  if (role?.value) return wordsOf(codeOf({ part: role.value, scope })).replace(/.* /, '');
  if (/^(tuple|array)$/.test(part.name) && second && first?.kind === 'literal') return first.name;
  return isCall(part) && /Message/.test(part.name) ? wordsOf(part.name) : '';
}

function mayBePrompt({ name }: Part): boolean {
  return MAY_BE_PROMPT.test(wordsOf(name));
}

function through(part: Part, way: Way): Way {
  return mayBePrompt(part) ? way : { ...way, detours: way.detours + 1 };
}

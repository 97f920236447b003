import type { Files } from '../base/files';
import { withLf } from '../base/text/source';
import { FlatFrontmatter } from './flat-frontmatter';
import { FACTS_FOLDER, markdownIn } from './layout';

/** In the index's order. */
export const FACT_TYPES = [
  'decision',
  'constraint',
  'convention',
  'risk',
  'domain',
  'metric',
  'glossary',
];

export interface Fact {
  id: string;
  file: string;
  type: string;
  title: string;
  tags: string[];
  confidence: string;
  /** Trimmed, with LF line ends. */
  body: string;
  state: 'active' | 'superseded' | 'expired';
  supersedes: string;
  supersededBy?: string;
  expires: string;
  titleLine: number;
}

/** Undefined where the frontmatter has no id. Whether it is superseded depends on the others. */
function parseFact(file: string, text: string, today: string): Fact | undefined {
  const fields = new FlatFrontmatter(withLf(text));
  const id = fields.text('id');
  if (!id) return undefined;
  const expires = fields.text('expires');
  const tags = fields.value('tags');
  const supersedes = fields.value('supersedes');
  return {
    id,
    file,
    type: fields.text('type'),
    title: fields.text('title'),
    tags: Array.isArray(tags) ? tags : [],
    confidence: fields.text('confidence') || 'medium',
    body: fields.body.trim(),
    state: expires && expires < today ? 'expired' : 'active',
    supersedes: typeof supersedes === 'string' ? supersedes : '',
    expires,
    titleLine: fields.lineOf('title'),
  };
}

/** Hears of a file in the facts' folder that holds text but no fact. */
export type OnSkip = (file: string, reason: string) => void;

/** Every fact in the order of its file name, retired ones included. */
export function readFacts(files: Files, today: string, onSkip?: OnSkip): Fact[] {
  const facts: Fact[] = [];
  for (const file of markdownIn(files, FACTS_FOLDER)) {
    const text = files.read(file) ?? '';
    const fact = parseFact(file, text, today);
    if (fact) facts.push(fact);
    else if (text && !/\/readme\.md$/i.test(file)) {
      onSkip?.(file, 'it does not open with frontmatter that has an "id"');
    }
  }
  const successors = new Map(facts.map((fact) => [fact.supersedes, fact.id]));
  return facts.map((fact) => {
    const supersededBy = successors.get(fact.id);
    return supersededBy ? { ...fact, state: 'superseded', supersededBy } : fact;
  });
}

export function isActive(fact: Fact): boolean {
  return fact.state === 'active';
}

export function activeFacts(files: Files, today: string, onSkip?: OnSkip): Fact[] {
  return readFacts(files, today, onSkip).filter(isActive);
}

/** What Foundry's accounting counts of a fact. */
export function factText({ title, body }: Fact): string {
  return `${title}\n${body}`;
}

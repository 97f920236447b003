import type { Files } from '../files';
import { withLf } from '../text/source';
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
export function parseFact(file: string, text: string, today: string): Fact | undefined {
  const fields = new FlatFrontmatter(withLf(text));
  const [id, expires] = [fields.text('id'), fields.text('expires')];
  if (!id) return undefined;
  return {
    id,
    file,
    type: fields.text('type'),
    title: fields.text('title'),
    tags: fields.list('tags') ?? [],
    confidence: fields.text('confidence') || 'medium',
    body: fields.body.trim(),
    state: expires && expires < today ? 'expired' : 'active',
    supersedes: fields.list('supersedes') ? '' : fields.text('supersedes'),
    expires,
    titleLine: fields.lineOf('title'),
  };
}

/** Every fact in the order of its file name, retired ones included. */
export function readFacts(files: Files, today: string): Fact[] {
  const facts = markdownIn(files, FACTS_FOLDER).flatMap(
    (file) => parseFact(file, files.read(file) ?? '', today) ?? [],
  );
  const successors = new Map(facts.map((fact) => [fact.supersedes, fact.id]));
  return facts.map((fact) => {
    const supersededBy = successors.get(fact.id);
    return supersededBy ? { ...fact, state: 'superseded', supersededBy } : fact;
  });
}

export function isActive(fact: Fact): boolean {
  return fact.state === 'active';
}

export function activeFacts(files: Files, today: string): Fact[] {
  return readFacts(files, today).filter(isActive);
}

/** What Foundry's accounting counts of a fact. */
export function factText({ title, body }: Fact): string {
  return `${title}\n${body}`;
}

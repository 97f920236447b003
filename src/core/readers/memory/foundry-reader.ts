import type { MemoryEntry } from '../../entries';
import type { Files } from '../../files';
import { readArtifacts } from '../../memory/blackboard';
import { factText, isActive, readFacts } from '../../memory/facts';
import type { Fact } from '../../memory/facts';
import { CONFIG_FILE, FACTS_FOLDER, INDEX_FILE, markdownIn, STORE } from '../../memory/layout';
import { readMemoryConfig } from '../../memory/memory-config';
import { idOnLine, indexLine } from '../../memory/memory-index';
import { readRunbooks, runbookLine } from '../../memory/runbooks';
import { FILE_START, Source, withLf } from '../../text/source';
import type { Problem, Reader } from '../reader';
import { indexProblems } from './index-problems';
import { placeOf, storeFiles } from './store-reading';

/**
 * The whole store hangs on its index, because a fact's status depends on the other facts.
 * Where `.foundry/` has no index, the ledger passes an empty one.
 */
export const foundryReader: Reader = {
  matches: (file) => file === INDEX_FILE,

  read(source, context) {
    const problems: Problem[] = [];
    const files = storeFiles(context.files, problems);
    const { indexTokenBudget: budget, faults } = readMemoryConfig(files);
    const facts = readFacts(files, context.today);
    const text = withLf(source.text);
    const listed = new Set(text.split('\n').map(idOnLine));

    const index = { ...placeOf(source), name: 'INDEX.md', store: STORE, text, budget };
    const entries: MemoryEntry[] = [
      { ...index, kind: 'memory-index', load: 'always' },
      ...facts.map((fact) => factEntry(files, fact, listed.has(fact.id))),
      ...readRunbooks(files).map((runbook) => ({
        ...onDemand(files, 'runbook', runbook.file),
        name: runbook.slug,
        text: runbook.text,
        summary: runbookLine(runbook),
      })),
      ...readArtifacts(files).map((artifact) => ({
        ...onDemand(files, 'artifact', artifact.file),
        ...artifact,
      })),
    ];
    return {
      entries,
      problems: [
        ...indexProblems(source, files, facts.filter(isActive), budget),
        ...faults.map(configProblem),
        ...filesWithoutId(files, facts),
        ...problems,
      ],
    };
  },
};

function onDemand(
  files: Files,
  kind: MemoryEntry['kind'],
  file: string,
  nameLine = 0,
): Omit<MemoryEntry, 'name' | 'text'> {
  const source = new Source(file, files.read(file) ?? '');
  return { ...placeOf(source, nameLine), kind, load: 'on-demand', store: STORE };
}

function factEntry(files: Files, fact: Fact, listed: boolean): MemoryEntry {
  const notes = {
    active: [],
    superseded: [`Superseded by ${fact.supersededBy}.`],
    expired: [`Expired after ${fact.expires}.`],
  };
  return {
    ...onDemand(files, 'fact', fact.file, fact.titleLine),
    name: fact.id,
    text: factText(fact),
    summary: indexLine(fact),
    status: fact.state !== 'active' ? fact.state : listed ? 'indexed' : 'left-out',
    notes: notes[fact.state],
  };
}

function configProblem(message: string): Problem {
  const place = { file: CONFIG_FILE, range: FILE_START };
  return { ...place, code: 'CONFIG_INVALID', severity: 'warning', message };
}

function filesWithoutId(files: Files, facts: Fact[]): Problem[] {
  const understood = new Set(facts.map(({ file }) => file));
  const message = 'Memory skips this file: it does not open with frontmatter that has an "id".';
  return markdownIn(files, FACTS_FOLDER)
    .filter((file) => !understood.has(file) && !/\/readme\.md$/i.test(file) && files.read(file))
    .map((file) => ({ code: 'FRONTMATTER_INVALID', file, range: FILE_START, message }));
}

import type { Files } from '../../base/files';
import { isActive } from '../../memory/facts';
import type { Fact } from '../../memory/facts';
import { CONFIG_FILE, foundryTokens, INDEX_FILE } from '../../memory/layout';
import { idOnLine, isCurrent, parseIndex, rebuilt } from '../../memory/memory-index';
import { firstFew, whole } from '../../base/text/format';
import { FILE_START, withLf } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import type { Problem } from '../../base/problem';
import { TITLES } from '../../base/titles';

const IDS_NAMED = 3;

/** Judges Foundry's index against the facts and its budget. */
export function indexProblems(
  source: Source,
  files: Files,
  facts: Fact[],
  budget: number,
): Problem[] {
  const text = withLf(source.text);
  const { fresh, changes, notes } = rebuilt(source.text, facts, budget);
  const fixes = changes.length > 0 ? [{ title: TITLES.rebuildIndex, changes, notes }] : [];
  const problems: Problem[] = [];

  const firstFact = facts.find(isActive);
  if (firstFact && !files.exists(INDEX_FILE)) {
    // An editor can't show a problem in a file that isn't there.
    const message = `${INDEX_FILE} is missing, so nothing lists this fact. Rebuild the index.`;
    problems.push({ code: 'INDEX_STALE', file: firstFact.file, range: FILE_START, message, fixes });
  } else if (!isCurrent(text, facts, budget)) {
    const freshLines = fresh.split('\n');
    const wrong = text.split('\n').findIndex((line, at) => line && line !== freshLines[at]);
    const range = source.lineRange(wrong < 0 ? text.trimEnd().split('\n').length - 1 : wrong);
    const message = `The index no longer matches the facts (${difference(text, fresh, facts)}). Rebuild it.`;
    problems.push({ code: 'INDEX_STALE', file: source.file, range, message, fixes });
  }

  if (foundryTokens(text) > budget) {
    const remedy =
      foundryTokens(fresh) > budget
        ? `It would not fit even with no entries: raise "indexTokenBudget" in ${CONFIG_FILE}.`
        : `Rebuild it to fit, or raise "indexTokenBudget" in ${CONFIG_FILE}.`;
    const message =
      `The index is ${whole(foundryTokens(text))} tokens, at 4 characters a token, ` +
      `over its size limit of ${whole(budget)}. ${remedy}`;
    const range = source.lineRange(0);
    problems.push({ code: 'INDEX_BUDGET_EXCEEDED', file: source.file, range, message, fixes });
  }
  return problems;
}

function difference(text: string, fresh: string, facts: Fact[]): string {
  const [listed, wanted] = [linesById(text, facts), linesById(fresh, facts)];
  const groups = {
    missing: [...wanted.keys()].filter((id) => !listed.has(id)),
    changed: [...wanted.keys()].filter((id) => listed.has(id) && listed.get(id) !== wanted.get(id)),
    'to remove': [...listed.keys()].filter((id) => !wanted.has(id)),
  };
  const parts = Object.entries(groups)
    .filter(([, ids]) => ids.length > 0)
    .map(([label, ids]) => `${label}: ${firstFew(ids, IDS_NAMED)}`);
  return parts.join('; ') || 'its order or its other lines differ';
}

function linesById(index: string, facts: Fact[]): Map<string, string> {
  const entries = parseIndex(index, facts).lines.filter(idOnLine);
  return new Map(entries.map((line) => [idOnLine(line) ?? '', line.trimEnd()]));
}

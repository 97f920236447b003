import { oncePer } from '../base/cache';
import type { Code } from '../base/codes';
import type { ReadAsset } from '../base/files';

export const MANUAL = 'diagnostics.md';

interface ManualEntry {
  /** Of its heading, zero-based. */
  line: number;
  markdown: string;
}

const entriesOf = oncePer((readAsset: ReadAsset) => {
  const entries = new Map<string, ManualEntry>();
  let entry: ManualEntry = { line: 0, markdown: '' };
  for (const [line, text] of new TextDecoder().decode(readAsset(MANUAL)).split(/\r?\n/).entries()) {
    if (!text.startsWith('#')) entry.markdown += `${text}\n`;
    else {
      entry = { line, markdown: '' };
      for (const word of text.split(/\W+/)) entries.set(word, entry);
    }
  }
  return entries;
});

/** A code's entry in the manual that ships with the product. */
export function manualEntry(readAsset: ReadAsset, code: Code): ManualEntry {
  return entriesOf(readAsset).get(code) ?? { line: 0, markdown: '' };
}

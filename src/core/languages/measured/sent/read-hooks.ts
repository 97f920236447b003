import { mayDiffer } from '../../../base/entries';
import type { Entry, InstructionsEntry } from '../../../base/entries';
import type { Problem } from '../../../base/problem';
import type { Source } from '../../../base/text/source';
import { MOST_OUTPUT } from '../../../hosts/hooks';
import type { ReadContext, Reading } from '../../../readers/reader';
import { followTexts } from './follow';
import { joinedText, outdatedProblems } from './read-agents';
import { HOOKS, parseSaved } from './saved';

const CHARACTERS_A_TOKEN = 3;
const PREVIEW_LENGTH = 2000;

/** Gives each hook that was measured what it prints, as that is written now. */
export async function withHookOutput(
  reading: Reading,
  saved: Source,
  context: ReadContext,
): Promise<Reading> {
  const { hooks } = parseSaved(HOOKS, saved);
  const problems: Problem[] = [];
  const measured = async (entry: Entry): Promise<Entry> => {
    if (entry.kind !== 'instructions') return entry;
    const hook = hooks.find(
      ({ file, digest }) => file === entry.file && digest === entry.digests?.[0],
    );
    if (!hook) return entry;
    const texts = await followTexts(hook.texts, context);
    if (entry.load !== 'optional' || entry.plugins)
      problems.push(...outdatedProblems(texts, saved.file, 'footprint capture --hooks', context));
    const [text, gaps] = [joinedText(texts), texts.flatMap((one) => one.gaps)];
    const length = text.length + hook.tokens * CHARACTERS_A_TOKEN;
    const isCut = entry.startHook?.takesPlainText && length > MOST_OUTPUT;
    const sent = isCut ? previewOf(text) : { text, addedTokens: hook.tokens, gaps };
    const output = { ...sent, captured: true };
    const plugins = entry.plugins?.map((one) => ({ ...one, entry: { ...one.entry, ...output } }));
    const notes = [...(entry.notes ?? []), `Measured in ${saved.file}.`];
    return { ...entry, ...output, plugins, notes };
  };
  const entries = await Promise.all((reading.entries ?? []).map(measured));
  return { ...reading, entries, problems: [...(reading.problems ?? []), ...problems] };
}

function previewOf(output: string): Pick<InstructionsEntry, 'text' | 'addedTokens' | 'gaps'> {
  const text = output.slice(0, PREVIEW_LENGTH);
  const addedTokens = Math.round((PREVIEW_LENGTH - text.length) / CHARACTERS_A_TOKEN);
  const gaps = [mayDiffer("the preview that is sent in place of a hook's long output")];
  return { text, addedTokens, gaps };
}

import type { Files } from '../base/files';
import { cutAt, oneLine, plural } from '../base/text/format';
import { withLf } from '../base/text/source';
import { filesUnder, isNoLink } from '../base/walk';
import { BLACKBOARD_FOLDER, foundryTokens } from './layout';
import type { OnDemand } from './layout';
import { isRecord, parseJson } from '../base/text/values';

const SUMMARY_LENGTH = 400;
const ITEMS_SHOWN = 3;
const ITEM_LENGTH = 120;
const LABEL_LENGTH = 80;

/** An artifact's name is its path below the blackboard, such as `audit/reviewer.json`. */
export function readArtifacts(files: Files): OnDemand[] {
  return filesUnder(BLACKBOARD_FOLDER, files, isNoLink).flatMap((file) => {
    const text = files.read(file);
    return text === undefined ? [] : [artifactOf(file, text)];
  });
}

function artifactOf(file: string, saved: string): OnDemand {
  const text = withLf(saved);
  const name = file.slice(BLACKBOARD_FOLDER.length + 1);
  const content = parseJson(text);
  const first: unknown = Array.isArray(content) ? content[0] : content;
  const producer = firstText(first, ['producedBy'], LABEL_LENGTH);
  const labels = [
    name,
    firstText(first, ['schema'], LABEL_LENGTH),
    producer && `by ${producer}`,
    Array.isArray(content) && plural(content.length, 'item'),
    content === undefined && name.endsWith('.json') && 'not valid JSON',
    `~${foundryTokens(text)} tokens to read`,
  ];
  const lines = gistOf(content, text).filter(Boolean);
  const summary = [`- ${labels.filter(Boolean).join(' · ')}`, ...lines].join('\n  ');
  return { file, name, text, summary };
}

/** A wave's or agent's name as one harmless path segment, spelled as Foundry spells it. */
export function segmentOf(name: string): string {
  const safe = name.replace(/[^\w.-]/g, '-').slice(0, LABEL_LENGTH);
  return /^\.*$/.test(safe) ? '_' : safe;
}

function gistOf(content: unknown, text: string): string[] {
  if (content === undefined) {
    const [firstLine = ''] = text.trimStart().split('\n', 1);
    return /^[[{]/.test(firstLine) ? [] : [oneLine(cutAt(firstLine, ITEM_LENGTH))];
  }
  if (!Array.isArray(content)) {
    return [firstText(content, ['summary', 'title', 'goal'], SUMMARY_LENGTH)];
  }
  const shown = content
    .slice(0, ITEMS_SHOWN)
    .map((item) => firstText(item, ['summary', 'title', 'id'], ITEM_LENGTH));
  const rest = content.length - ITEMS_SHOWN;
  return [...shown, rest > 0 ? `and ${rest} more` : ''];
}

function firstText(value: unknown, keys: string[], length: number): string {
  const texts = keys.map((key) => {
    const field = isRecord(value) ? value[key] : undefined;
    return typeof field === 'string' || typeof field === 'number' ? oneLine(String(field)) : '';
  });
  return cutAt(texts.find(Boolean) ?? '', length);
}

import { lowerBound } from '../../base/entries';
import type { Gap } from '../../base/entries';
import { isCallOf, optionAt, optionsAt, textOf } from '../code-value';
import type { CodeValue, Site } from '../code-value';
import type { Call } from '../sdk';
import { hasCacheMarker } from './cached';

/** A piece of a system prompt. */
export interface PromptText {
  text: string;
  gaps: Gap[];
  /** The option that passes it. */
  site: Site;
  value: CodeValue;
  /** The prompt cache is told to end after it. */
  isMarked?: boolean;
}

type Piece = Omit<PromptText, 'site'>;

const MAX_DEPTH = 8;
const SYSTEM_ROLES = ['system', 'developer'];
const MODEL_ROLES = ['assistant', 'model'];
/** The keys under which a block, a message or a preset holds text. */
const TEXT_KEYS = ['text', 'content', 'parts', 'prompt', 'append', 'guardContent'];
/** How the classes for those end, such as `SystemMessage` or `TextBlockParam`. */
const HOLDS_TEXT = /(?:Message|Block|Param|Part|Content)$/;
const TEMPLATE_FIELD = /(?<!\{)\{[\w.:]+\??\}/g;

/** The pieces of the system prompt, from its own options and from the conversation. */
export function promptsOf(call: Call, options: CodeValue, added: CodeValue[] = []): PromptText[] {
  if (call.promptTemplate) return fromTemplate(call.promptTemplate, call, options);
  const at = ({ site }: CodeValue, pieces: Piece[]): PromptText[] =>
    pieces.map((piece) => ({ ...piece, site }));
  const given = [...optionsAt(options, call.prompts), ...added].flatMap((value) => {
    const pieces = piecesOf(value, call);
    return at(value, call.fillsTemplates ? pieces.map(withoutFields) : pieces);
  });
  const mayHide = call.promptInConversation === true && given.length === 0;
  const messages = optionsAt(options, call.conversations).flatMap((value) =>
    at(value, systemMessages(value, call, mayHide)),
  );
  return [...given, ...messages];
}

/** The texts of the user's messages before the model's first answer, and the messages from there on. */
export function openingOf(call: Call, options: CodeValue): { texts: string[]; later: CodeValue[] } {
  const messages = optionsAt(options, call.conversations).flatMap((value) =>
    value.kind === 'list' ? value.items() : [value],
  );
  const answer = messages.findIndex((message) => MODEL_ROLES.includes(roleOf(message)));
  const later = answer < 0 ? [] : messages.splice(answer);
  const texts = messages
    .filter((message) => !SYSTEM_ROLES.includes(roleOf(message)))
    .flatMap((message) => piecesOf(message, call).flatMap(({ text }) => text || []));
  return { texts, later };
}

function fromTemplate(template: string, call: Call, options: CodeValue): PromptText[] {
  const [first] = optionsAt(options, call.prompts);
  if (!first) return [];
  const gaps: Gap[] = [];
  const text = template.replace(TEMPLATE_FIELD, (field) => {
    const value = optionAt(options, field.slice(1, -1));
    const pieces = value ? piecesOf(value, call).map(withoutFields) : [];
    gaps.push(...pieces.flatMap((piece) => piece.gaps));
    return pieces.map((piece) => piece.text).join('');
  });
  return [{ text, gaps, site: first.site, value: first }];
}

/** A prompt in any form that SDKs take: a text, blocks, a message, or a function that gives it. */
function piecesOf(value: CodeValue, call: Call, depth = 0): Piece[] {
  const unread = (...gaps: Gap[]): Piece[] => (gaps.length > 0 ? [{ text: '', gaps, value }] : []);
  const within = (parts: (CodeValue | undefined)[]): Piece[] =>
    parts.flatMap((part) => (part ? piecesOf(part, call, depth + 1) : []));
  const unknown = value.gaps.length > 0 ? value.gaps : [lowerBound(value.label)];

  if (value.scalar === false) return [];
  if (value.isOptional || depth > MAX_DEPTH) return unread(...unknown);
  if (typeof value.scalar === 'string') return [{ text: value.scalar, gaps: value.gaps, value }];
  if (value.kind === 'function' && value.result) return within([value.result()]);
  if (value.kind === 'list') return [...within(value.items()), ...unread(...value.gaps)];
  if (isCallOf(value, call.templateMakers)) {
    const messages = value.get('messages') ?? value.items()[0];
    return messages ? systemMessages(messages, call, true).map(withoutFields) : unread(...unknown);
  }
  const parts = TEXT_KEYS.flatMap((key) => value.get(key) ?? []);
  if (value.kind === 'record') {
    const preset = value.get('preset') ? [lowerBound("the SDK's preset prompt")] : [];
    const pieces = [
      ...unread(...preset, ...(parts.length > 0 ? [] : value.gaps)),
      ...within(parts),
    ];
    return hasCacheMarker(value) ? pieces.map((piece) => ({ ...piece, isMarked: true })) : pieces;
  }
  const held = parts.length > 0 ? parts : value.items().slice(0, 1);
  return HOLDS_TEXT.test(value.callee ?? '') && held.length > 0 ? within(held) : unread(...unknown);
}

/** Every system message of a conversation, wherever it stands. */
function systemMessages(conversation: CodeValue, call: Call, mayHide: boolean): Piece[] {
  if (conversation.kind === 'scalar') return [];
  const messages = conversation.kind === 'list' ? conversation.items() : [conversation];
  const system = messages.filter((message) => SYSTEM_ROLES.includes(roleOf(message)));
  const [first = conversation] = messages;
  const startsUnread =
    roleOf(first) === '' && (messages.length > 0 || conversation.gaps.length > 0);
  if (system.length === 0 && mayHide && startsUnread)
    return [{ text: '', gaps: [lowerBound(`any system message in ${first.label}`)], value: first }];
  return system.flatMap((message) => {
    const content = message.kind === 'list' ? message.items()[1] : message;
    return content ? piecesOf(content, call) : [];
  });
}

/** Of `{ role }`, of a pair of role and text, or of a class such as `SystemMessage`. Else empty. */
function roleOf(message: CodeValue): string {
  const [, ofClass] = /([A-Z][a-zA-Z]*)Message$/.exec(message.callee ?? '') ?? [];
  const role = message.kind === 'list' ? message.items()[0] : message.get('role');
  return textOf(role) || (ofClass?.toLowerCase() ?? '');
}

function withoutFields(piece: Piece): Piece {
  const fields = piece.text.match(TEMPLATE_FIELD) ?? [];
  const text = piece.text.replace(TEMPLATE_FIELD, '');
  return { ...piece, text, gaps: [...piece.gaps, ...fields.map(lowerBound)] };
}

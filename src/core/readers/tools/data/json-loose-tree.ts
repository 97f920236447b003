import { checkDepth, container, member, type Data, type Key } from './data';
import type { LooseToken } from './json-loose-tokens';
import { isListKey, isSchemaKey } from './shapes';

interface Frame {
  node: Data;
  /** Of the line that opened it. */
  indent: number;
  /** Its children start on lines of their own, so indentation says where it ends. */
  block?: boolean;
  hasSchema?: boolean;
  key?: Key;
}

/** Builds a tree from a broken file's tokens, trusting indentation over brackets. */
export class LooseTree {
  private readonly root: Frame = { node: container('list', 0), indent: -Infinity };
  private readonly open: Frame[] = [];
  private previous: LooseToken | undefined;
  private closed: Frame | undefined;
  private indent = 0;

  add(token: LooseToken): void {
    if (token.indent !== undefined) this.startLine(token, token.indent);
    if (token.kind === '}' || token.kind === ']') this.closer(token);
    else if (token.kind === '{' || token.kind === '[') this.opener(token);
    else if (token.kind === 'key') this.key(token);
    else if (token.kind === 'tool') this.tool(token);
    else if (token.kind === 'scalar') this.scalar(token);
    else if (token.kind === ':' ? this.previous?.kind !== 'key' : !this.afterValue) this.damage();
    if (token.guessed) this.damage();
    if (token.node || token.kind !== 'scalar') this.previous = token;
  }

  finish(): Data {
    this.abandon(0);
    return this.root.node;
  }

  private get top(): Frame {
    return this.open.at(-1) ?? this.root;
  }

  private get afterValue(): boolean {
    return ['}', ']', 'scalar', 'tool'].includes(this.previous?.kind ?? '');
  }

  private startLine(token: LooseToken, indent: number): void {
    const closes = token.kind === '}' || token.kind === ']';
    const { top } = this;
    if (top.node.start === this.previous?.start && indent > top.indent) top.block = true;
    const ended = this.open.findIndex((frame) => {
      if (frame.indent !== indent) return frame.indent > indent;
      return !closes && token.kind !== ',' && (indent > 0 || frame.block);
    });
    if (ended >= 0) this.abandon(ended);
    if (token.kind === 'key' && this.closed && indent > this.closed.indent && this.reopen()) {
      this.top.block = true;
    }
    if (token.kind === 'key' && (this.top.key ? indent > this.indent : this.lacksOpener)) {
      this.imply('map', token, indent - 0.5).block = true;
    }
    this.indent = indent;
  }

  /** A key follows where only the start of an object can. */
  private get lacksOpener(): boolean {
    const { kind, children } = this.top.node;
    return kind === 'list' && children.at(-1)?.kind !== 'scalar';
  }

  private opener(token: LooseToken): void {
    if (this.top.node.kind === 'map' && !this.top.key) return this.damage();
    this.push(token.kind === '{' ? 'map' : 'list', token, this.indent);
  }

  private closer(token: LooseToken): void {
    const kind = token.kind === '}' ? 'map' : 'list';
    const index = this.open.findLastIndex(({ node }) => node.kind === kind);
    const frame = this.open[index];
    const crossed = this.open.slice(index + 1);
    const misplaced = frame?.block && Math.floor(frame.indent) !== token.indent;
    const endsRecords = ({ node, block }: Frame): boolean =>
      Boolean(block) || (node.kind === 'list' && node.children[0]?.kind === 'map');
    if (!frame || misplaced || crossed.some(endsRecords)) return this.damage();
    this.abandon(index + 1);
    if (frame.key) this.damage();
    frame.node.end = token.end;
    this.closed = this.open.pop();
  }

  private key({ node, start, end }: LooseToken): void {
    if (this.top.key && this.previous?.kind === ':' && !this.top.block) {
      this.imply('map', { start }, this.indent);
    }
    if (this.top.node.kind === 'list' && !this.lacksOpener && this.top !== this.root) {
      this.abandon(this.open.length - 1);
    }
    const text = String(node?.value);
    if (this.top.node.kind === 'list' && (member(this.closed?.node, text) || !this.reopen())) {
      this.imply('map', { start }, this.indent);
    }
    if (this.top.key || (this.afterValue && this.top.node.children.length > 0)) this.damage();
    this.top.key = { text, start, end };
    this.top.hasSchema ||= isSchemaKey(text);
  }

  /** Goes on with the object before, which was closed too early. */
  private reopen(): boolean {
    const { closed, top } = this;
    if (top.key || closed?.node.kind !== 'map' || closed.node !== top.node.children.at(-1)) {
      return false;
    }
    this.open.push(closed);
    this.damage();
    return true;
  }

  private scalar(token: LooseToken): void {
    if (!token.node || this.top === this.root) return;
    if (this.top.node.kind === 'list' || this.top.key) return this.attach(token.node);
    this.key(token);
    this.damage();
  }

  /** An intact tool is never part of another, so it ends whatever tool is still open. */
  private tool(token: LooseToken): void {
    if (!token.node) return;
    const key = this.previous?.kind === ',' ? undefined : this.top.key;
    const broken = this.open.findIndex((frame) => frame.hasSchema);
    if (broken >= 0) {
      this.abandon(broken);
      this.top.key = key;
    }
    if (key?.text === 'function' && member(this.top.node, key.text) && this.returnToList()) {
      this.imply('map', key, this.indent).key = key;
    }
    if (this.top.node.kind === 'map') {
      const lostBracket = key && isListKey(key.text) && member(token.node, 'name');
      if (lostBracket || (!key && !this.returnToList())) this.imply('list', token, -1);
    }
    this.attach(token.node);
  }

  private returnToList(): boolean {
    const index = this.open.findLastIndex(({ node }) => node.kind === 'list');
    if (index >= 0) this.abandon(index + 1);
    return index >= 0;
  }

  private imply(kind: 'map' | 'list', at: { start: number }, indent: number): Frame {
    const frame = this.push(kind, at, indent);
    this.damage();
    return frame;
  }

  private push(kind: 'map' | 'list', { start }: { start: number }, indent: number): Frame {
    const frame = { node: container(kind, start), indent };
    this.attach(frame.node);
    checkDepth(this.open.push(frame), start);
    return frame;
  }

  private attach(node: Data): void {
    const { top } = this;
    if (this.afterValue) this.damage();
    node.key = top.node.kind === 'map' ? top.key : undefined;
    top.key = undefined;
    top.node.children.push(node);
  }

  /** Ends the frames from an index on, which never got their closing brackets. */
  private abandon(index: number): void {
    if (index < this.open.length) this.damage();
    for (const { node } of this.open.splice(index)) node.end = this.previous?.end ?? node.start;
  }

  private damage(): void {
    for (const { node } of this.open) node.damaged = true;
  }
}

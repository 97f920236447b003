import { isAlias, isMap, isScalar, isSeq, parseAllDocuments, type ParsedNode } from 'yaml';
import type { Document, YAMLMap } from 'yaml';
import { contentEnd, yamlEdits } from '../../text/yaml-edit';
import { checkDepth, container, OverLimit, scalar, type Data, type Parsed } from './data';
import type { Syntax } from './syntax';

/** Characters that a file's aliases may stand for, all together. */
export const ALIAS_LIMIT = 4 * 2 ** 20;

export const YAML_SYNTAX: Syntax = {
  parse: parseYaml,
  edits(text, changes) {
    const documents = documentsOf(text);
    return changes.flatMap(({ path: [index, ...path], value }) => {
      const root = documents[Number(index)]?.contents;
      return root ? yamlEdits(text, root, path, value) : [];
    });
  },
};

function documentsOf(text: string): Document.Parsed[] {
  // The check for repeated keys takes quadratic time.
  return parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false });
}

function parseYaml(text: string): Parsed {
  const documents = documentsOf(text);
  const converter = new Converter(text);
  const root = container('list', 0);
  root.children = documents.map(({ contents }) => converter.convert(contents, 1, 0));
  const errors = documents.flatMap((document) => document.errors);
  const faults = errors
    .map(({ pos: [start, end], message }) => ({ start, end, cause: message }))
    .concat(converter.faults)
    .sort((a, b) => a.start - b.start);
  for (const { start } of faults) markDamage(root, start);
  return { root, fault: faults[0] };
}

function markDamage(node: Data, offset: number): void {
  const child = node.children.findLast(({ start, key }) => (key?.start ?? start) <= offset);
  if (!child || child.shared === 'alias') return;
  child.damaged = true;
  markDamage(child, offset);
}

interface Anchor {
  node: Data;
  /** With its own aliases written out. */
  size: number;
  height: number;
}

/** An alias shares its anchor's children, and is never written out here. */
class Converter {
  readonly faults: NonNullable<Parsed['fault']>[] = [];
  /** Undefined while the anchor's own value is being read. */
  private readonly anchors = new Map<string, Anchor | undefined>();
  private aliased = 0;
  private deepest = 0;

  constructor(private readonly text: string) {}

  convert(node: ParsedNode | null, depth: number, offset: number): Data {
    if (!node) return scalar(null, offset, offset);
    if (isAlias(node)) return this.alias(node.source, depth, node.range[0], node.range[1]);
    if (!node.anchor) return this.value(node, depth);
    const [aliased, deepest] = [this.aliased, this.deepest];
    this.anchors.set(node.anchor, undefined);
    this.deepest = depth - 1;
    const data = this.value(node, depth);
    const size = data.end - data.start + this.aliased - aliased;
    this.anchors.set(node.anchor, { node: data, size, height: this.deepest - depth + 1 });
    this.deepest = Math.max(deepest, this.deepest);
    return data;
  }

  private value(node: ParsedNode, depth: number): Data {
    const [start] = node.range;
    if (!isMap(node) && !isSeq(node)) {
      const value: unknown = isScalar(node) ? node.value : null;
      const plain = typeof value === 'object' && value !== null ? node.source : value;
      return scalar(plain as Data['value'], start, contentEnd(this.text, node));
    }
    this.reach(depth, start);
    const data = container(isMap(node) ? 'map' : 'list', start);
    data.children = isMap(node)
      ? this.members(node, depth)
      : node.items.map((item) => this.convert(item, depth + 1, start));
    data.end = contentEnd(this.text, node);
    return data;
  }

  private members(map: YAMLMap.Parsed, depth: number): Data[] {
    const members = new Map<string, Data>();
    for (const pair of map.items) {
      const { value: name, start, end } = this.convert(pair.key, depth + 1, map.range[0]);
      const child = this.convert(pair.value, depth + 1, end);
      if (this.text.slice(start, end) !== '<<') {
        child.key = { text: String(name), start, end };
        members.set(child.key.text, child);
        continue;
      }
      for (const base of child.kind === 'list' ? child.children : [child]) {
        for (const inherited of base.children) {
          const key = inherited.key?.text;
          if (key === undefined || members.has(key)) continue;
          members.set(key, { ...inherited, shared: 'alias' });
        }
      }
    }
    return [...members.values()];
  }

  private alias(name: string, depth: number, start: number, end: number): Data {
    const anchor = this.anchors.get(name);
    if (!anchor) {
      if (this.anchors.has(name)) throw new OverLimit(start, `has an alias *${name} within itself`);
      this.faults.push({ start, end, cause: `no anchor &${name} comes before this alias` });
      return scalar(null, start, end);
    }
    this.reach(depth - 1 + anchor.height, start);
    this.aliased += anchor.size + 1;
    if (this.aliased > ALIAS_LIMIT) {
      const limit = `${ALIAS_LIMIT / 2 ** 20} MiB`;
      throw new OverLimit(start, `has aliases that expand past the limit of ${limit}, at *${name}`);
    }
    anchor.node.shared = 'anchor';
    return { ...anchor.node, start, end, key: undefined, shared: 'alias' };
  }

  private reach(depth: number, offset: number): void {
    checkDepth(depth, offset);
    this.deepest = Math.max(this.deepest, depth);
  }
}

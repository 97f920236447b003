import { basename } from 'node:path';
import { CONFIG_FILE } from '../core/config/config';
import { plainLabel, plainMarkdown } from '../core/base/text/escape';
import { floorFigure } from '../core/ledger/figures';
import { floorTree, gateOf } from '../core/views/trees/floor';
import { memoryTree } from '../core/views/trees/memory';
import type { Node } from '../core/views/trees/node';
import { joined } from '../core/views/wording';
import { wayFrom } from '../node/disk-files';
import type { EditorProject } from './editor-project';
import type { Requests, TreeNode } from './protocol';

type Params = Requests['footprint/tree']['params'];

function rootsOf(view: Params['view'], project: EditorProject): Node[] {
  if (view === 'memory') return memoryTree(project);
  return project.shown.tally.count > 0 ? floorTree(project) : [];
}

/** A node's id is its project's folder and the keys on the way down to it. */
export function treeNodes(projects: EditorProject[], { view, parent }: Params): TreeNode[] {
  if (parent === undefined) {
    const filled = projects
      .map((project) => ({ project, roots: rootsOf(view, project) }))
      .filter(({ roots }) => roots.length > 0);
    return filled.flatMap(({ project, roots }) =>
      filled.length === 1
        ? roots.map((node) => convert(node, project, []))
        : projectNode(view, project),
    );
  }
  const [root, ...keys] = JSON.parse(parent) as string[];
  const project = projects.find(({ onDisk }) => onDisk.root === root);
  if (!project) return [];
  const nodes = keys.reduce(
    (level, key) => level.find((node) => node.key === key)?.children?.() ?? [],
    rootsOf(view, project),
  );
  return nodes.map((node) => convert(node, project, keys));
}

function projectNode(view: Params['view'], project: EditorProject): TreeNode {
  const { root, top } = project.onDisk;
  const { text, tone } = gateOf('floor', project);
  return {
    id: JSON.stringify([root]),
    label: plainLabel(wayFrom(top, root) || basename(root)),
    icon: 'root-folder',
    children: 'collapsed',
    ...(view === 'floor' && { description: joined(floorFigure(project.shown.tally), text), tone }),
  };
}

function convert(node: Node, project: EditorProject, way: string[]): TreeNode {
  const { key, label, description, tooltip, icon, tone, item, action, expanded, children } = node;
  return {
    id: JSON.stringify([project.onDisk.root, ...way, key]),
    label: plainLabel(label),
    description: description && plainLabel(description),
    tooltip: tooltip?.map(plainMarkdown).join('\n\n'),
    icon,
    tone,
    action,
    children: children && (expanded ? 'expanded' : 'collapsed'),
    place: item && { uri: project.uriOf(item.entry.file), line: item.entry.range.start.line },
    target: item && { uri: project.uriOf(CONFIG_FILE), ids: [item.id] },
  };
}

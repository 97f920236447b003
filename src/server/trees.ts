import { basename } from 'node:path';
import { CONFIG_FILE } from '../core/config/config';
import { plainLabel, plainMarkdown } from '../core/base/text/escape';
import { surfaceFigure } from '../core/ledger/figures';
import { inEditorWords } from '../core/views/editor-words';
import { standingsOf } from '../core/views/surfaces/budgets';
import { surfacesOf } from '../core/views/surfaces/choose';
import { editorToolsNode } from '../core/views/trees/editor-tools';
import type { EditorTool } from '../core/views/trees/editor-tools';
import { floorTree } from '../core/views/trees/floor';
import { memoryTree } from '../core/views/trees/memory';
import type { Node } from '../core/views/trees/node';
import { joined, markMeaning, sentences } from '../core/views/wording';
import { wayFrom } from '../node/disk-files';
import type { EditorProject } from './editor-project';
import type { Params, TreeNode } from './protocol';

type View = Params<'footprint/tree'>['view'];

function rootsOf(view: View, project: EditorProject): Node[] {
  return view === 'memory' ? memoryTree(project) : floorTree(project);
}

/** A node's id is its project's folder and the keys on the way down to it. */
export function treeNodes(
  projects: EditorProject[],
  { view, parent }: Params<'footprint/tree'>,
  editorTools: EditorTool[],
): TreeNode[] {
  const [first] = projects;
  const tools =
    view === 'floor' && first && editorTools.length > 0
      ? [editorToolsNode(editorTools, first)]
      : [];
  if (parent === undefined) {
    const filled = projects
      .map((project) => ({ project, roots: rootsOf(view, project) }))
      .filter(({ roots }) => roots.length > 0);
    const nodes = filled.flatMap(({ project, roots }) =>
      filled.length === 1
        ? roots.map((node) => convert(node, project, []))
        : projectNode(view, project),
    );
    // The editor's own few tools are no reason to hide the advice of an empty view.
    if (!first || (nodes.length === 0 && !editorTools.some(({ addedBy }) => addedBy))) return nodes;
    return [...nodes, ...tools.map((node) => convert(node, first, []))];
  }
  const [root, ...keys] = JSON.parse(parent) as string[];
  const project = projects.find(({ onDisk }) => onDisk.root === root);
  if (!project) return [];
  const nodes = keys.reduce(
    (level, key) => level.find((node) => (node.key ?? node.label) === key)?.children?.() ?? [],
    [...rootsOf(view, project), ...tools],
  );
  return nodes.map((node) => convert(node, project, keys));
}

function projectNode(view: View, project: EditorProject): TreeNode {
  const { root, top } = project.onDisk;
  const [largest] = view === 'floor' ? surfacesOf(project) : [];
  const tone = standingsOf(project)[0]?.tone;
  return {
    id: JSON.stringify([root]),
    label: plainLabel(
      joined(largest && surfaceFigure(largest), wayFrom(top, root) || basename(root)),
    ),
    icon: 'root-folder',
    children: 'collapsed',
    ...(view === 'floor' && { description: largest && plainLabel(largest.title), tone }),
  };
}

function convert(node: Node, project: EditorProject, way: string[]): TreeNode {
  const {
    label,
    figure,
    description,
    tooltip = [],
    icon,
    tone,
    item,
    action,
    expanded,
    children,
  } = node;
  const file = item?.entry.file ?? node.file;
  const mark = figure && markMeaning(figure);
  const isExplained = tooltip.some((text) => mark && text.startsWith(mark));
  return {
    id: JSON.stringify([project.onDisk.root, ...way, node.key ?? label]),
    label: plainLabel(joined(figure, label)),
    description: description && plainLabel(description),
    tooltip: sentences(joined(label, description), ...tooltip, !isExplained && mark)
      .map((text) => plainMarkdown(inEditorWords(text).text))
      .join('\n\n'),
    icon,
    tone,
    action,
    children: children && (expanded ? 'expanded' : 'collapsed'),
    place:
      file === undefined
        ? undefined
        : { uri: project.uriOf(file), line: item?.entry.range.start.line ?? 0 },
    target: (item ?? node.target) && {
      uri: project.uriOf(CONFIG_FILE),
      ids: item && [item.id],
      ...node.target,
    },
  };
}

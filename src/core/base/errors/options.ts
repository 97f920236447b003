export const OPTION_ERRORS = {
  optionNeeds: (option: string, other: string) => `${option} needs ${other}. Give both or neither.`,
  notACount: (option: string, value: string, least: number) =>
    `${option} can't be "${value}". Give a whole number${least > 0 ? ` above ${least - 1}` : ''}.`,
  notAGrowth: (value: string) =>
    `The growth to allow can't be "${value}". Give tokens, such as 100, or a percentage, such as 5%.`,
  notSeconds: (value: string) =>
    `--timeout can't be "${value}". Give a number of seconds, above 0 and up to a day.`,
  notAPage: (file: string) =>
    `--html can't write ${file}. Name a file that ends in .html. The path to report on goes before --html.`,
  notALinkTarget: (value: string, editors: string[]) =>
    `--links can't be "${value}". Give ${editors.join(', ')}, or the URL of the repository's files.`,
  notABaseline: (file: string, cause: string) =>
    `--baseline can't use ${file} (${cause}). Give the base branch's footprint.lock, or an empty file.`,
  undoByHand: (id: string, served: boolean) =>
    `${id} was left as it is: --undo is for this project's tools. ` +
    (served
      ? "Switch a server back in the coding agent's MCP config."
      : 'Remove "disable-model-invocation" from a file that is manual-only.'),
  surfaceUnknown: (reference: string, ids: string[]) =>
    `"${reference}" does not name exactly one server, agent, plugin or coding agent here. ` +
    (ids.length > 0
      ? `Give one of these ids: ${ids.slice(0, 20).join(', ')}${ids.length > 20 ? ', … ("footprint report --top 0" lists all)' : ''}`
      : 'Nothing in this project is sent on every turn.'),
  nothingWorthDeferring: () =>
    'No tool here is large enough for deferring it alone to save tokens. Run "footprint plan" for other savings.',
  nothingToDefer: () => 'Name a tool, a skill or a configured server, or use --cold.',
};

export const MODEL_ERRORS = {
  modelUnknown: (id: string, nearest: string[], accepted: string) =>
    `${JSON.stringify(id)} is not a model that can be counted. ` +
    (nearest.length > 0 ? `The nearest names are ${nearest.join(', ')}. ` : '') +
    `Use ${accepted}.`,
  modelRetired: (id: string) =>
    `${JSON.stringify(id)} is too old to be counted. ` +
    'Use gpt-4o, claude-sonnet-4, gemini-2.5-flash or a later model.',
};

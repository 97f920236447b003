export const MODEL_ERRORS = {
  modelUnknown: (id: string, accepted: string) =>
    `${JSON.stringify(id)} is not a model that can be counted. Use ${accepted}.`,
  modelRetired: (id: string) =>
    `${JSON.stringify(id)} is older than every model in the table. ` +
    'Use gpt-4o, claude-sonnet-4, gemini-2.5-flash or a later model.',
};

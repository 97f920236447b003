export const MODEL_ERRORS = {};

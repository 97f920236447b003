export const MEMORY_ERRORS = {};

export const SERVER_ERRORS = {};

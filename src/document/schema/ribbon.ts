/** The world's keys for free ribbons. */
export const ribbonKeys = {};

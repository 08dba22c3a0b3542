/** The world's keys for what stands between the roads. */
export const landUseKeys = {};

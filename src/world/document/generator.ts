/** Stands near the start of every file that is exported, which is how a later build knows what it may replace. */
export const GENERATOR = 'Roadloom';

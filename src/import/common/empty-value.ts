/** Matches a missing value as pandas, R, databases and spreadsheets write it. Case counts: `maxspeed=none` is a value. */
const EMPTY = /^\s*(|None|nan|NaN|NAN|NaT|null|NULL|<[Nn]ull>|NA|<NA>|#?N\/A|n\/a|\\N)\s*$/;

export const isEmptyValue = (text: string) => EMPTY.test(text);

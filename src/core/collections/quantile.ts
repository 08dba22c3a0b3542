/** The value that this share of some values lie under. */
export const quantileOf = (values: readonly number[], share: number) =>
  Float64Array.from(values).sort()[Math.floor(share * values.length)];

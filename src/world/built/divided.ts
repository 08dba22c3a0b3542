/** Work in numbered shares. Each is plain data and depends on no other, so any thread may make it, in any order. */
export interface Divided<Share, Whole> {
  count: number;
  make(index: number): Share;
  /** Takes all shares, in order. Call it once. */
  join(shares: Share[]): Whole;
}

export const allShares = <Share>({ count, make }: Divided<Share, unknown>) =>
  Array.from({ length: count }, (_, index) => make(index));

export const inOneGo = <Share, Whole>(work: Divided<Share, Whole>) => work.join(allShares(work));

export const undivided = <Whole>(whole: Whole): Divided<never, Whole> => ({
  count: 0,
  make(index) {
    throw new RangeError(`There is no share ${index}.`);
  },
  join: () => whole,
});

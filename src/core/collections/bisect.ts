/** Of some rising values from `first` to `last`, the index of the last that is no greater than `value`, or else `first`. */
export function lastAtOrBefore(values: ArrayLike<number>, value: number, first = 0, last = values.length - 1): number {
  let low = first;
  let high = last;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Past these a world is refused. Each lies well above what a large city needs. */
export const LIMITS = {
  fileBytes: 256 * 2 ** 20,
  nesting: 32,
  nodes: 500_000,
  roads: 500_000,
  arms: 24,
  roadLengthM: 200_000,
  networkLengthM: 20_000_000,
} as const;

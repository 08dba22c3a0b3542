/** Wide enough for UTM coordinates; float64 still resolves a few nanometres here. */
export const MAX_COORDINATE_M = 10_000_000;
export const MAX_HEIGHT_M = 100_000;
/** Of a road. A ribbon may bank as it likes. */
export const MAX_BANK_DEG = 60;

/** Past these a world is refused. Each lies well above what a large city needs. */
export const LIMITS = {
  fileBytes: 256 * 2 ** 20,
  nesting: 32,
  /** In any JSON file. */
  values: 25_000_000,
  /** In one list or object of a world file. */
  entries: 1_000_000,
  nodes: 500_000,
  roads: 500_000,
  arms: 24,
  roadLengthM: 200_000,
  networkLengthM: 20_000_000,
  /** Roads that overlap cost by the pair. A junction of 24 arms has about 500 m in such a square. */
  crowding: { squareM: 25, roadM: 1500 },
  /** Profiles in a line of `extends`. */
  ancestors: 32,
  /** From side to side of made ground. */
  groundSpanM: 1_000_000,
  /** All cliffs and ridges together. */
  landformLengthM: 500_000,
  /** All ribbons together, each once more for every band. */
  ribbonLengthM: 2_000_000,
  dashes: 500_000,
  /** Of the edges of one shape with each other. */
  outlineCrossings: 1000,
} as const;

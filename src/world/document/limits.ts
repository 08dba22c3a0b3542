/** The limit is wide enough for UTM coordinates, and float64 still resolves a few nanometres there. */
export const MAX_COORDINATE_M = 10_000_000;
export const MAX_HEIGHT_M = 100_000;
/** The steepest bank of a road. A ribbon may have any bank. */
export const MAX_BANK_DEG = 60;

/** Past these a world is refused. Each lies well above what a large city needs. */
export const LIMITS = {
  fileBytes: 256 * 2 ** 20,
  nesting: 32,
  /** The most values in any JSON file. */
  values: 25_000_000,
  /** The most entries in one list or object of a world file. */
  entries: 1_000_000,
  nodes: 500_000,
  roads: 500_000,
  arms: 24,
  roadLengthM: 200_000,
  networkLengthM: 20_000_000,
  /** The most road in one square, since overlapping roads cost by the pair. A junction of 24 arms has about 500 m there. */
  crowding: { squareM: 25, roadM: 1500 },
  /** The most profiles in a chain of `extends`. */
  ancestors: 32,
  /** The greatest width of ground that the builder makes. */
  groundSpanM: 1_000_000,
  /** The total length of all cliffs and ridges. */
  landformLengthM: 500_000,
  /** The total length of all ribbons, each counted once more for every band. */
  ribbonLengthM: 2_000_000,
  /** The greatest width of a paved place. */
  placeSpanM: 3000,
  /** How far from its origin a model may reach: a piece, a prop or an object, and ground that is cut. */
  pieceReachM: 2000,
  modelReachM: 10_000,
  cutGroundReachM: 25_000,
  /** The total length of all rows of objects, and of all fences, walls and hedges. */
  rowLengthM: 200_000,
  sweptLengthM: 2_000_000,
  dashes: 500_000,
  /** The most times that the edges of one shape may cross each other. */
  outlineCrossings: 1000,
} as const;

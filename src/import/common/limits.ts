import { InputError } from '../../core/input/input-error.ts';

/** A file may unpack to this size at any ratio. */
const FREE_BYTES = 4_000_000;

export function checkSwelling(packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes <= FREE_BYTES + packedBytes * MAX_SWELLING) return;
  throw new InputError({
    cause: `The file swells to more than ${MAX_SWELLING} times its size when unpacked, which is the limit.`,
    cure: 'If it is a real map, unpack it first.',
  });
}

/** The most nodes and ways in a map, counted after any cut. */
export const MAX_OSM_NODES = 12_000_000;
export const MAX_OSM_WAYS = 2_000_000;
/** The farthest that a road may lie from the origin. The projection stretches lengths by 0.1% there. */
export const MAX_REACH_M = 300_000;
/** JSON is read whole, so its size is limited. */
export const MAX_JSON_BYTES = 200_000_000;
/** Real maps swell about 10 to 20 times when unpacked. */
const MAX_SWELLING = 200;
export const MAX_XML_DEPTH = 16;
/** The longest single tag, comment or run of text. */
export const MAX_XML_TOKEN_CHARS = 1_000_000;
/** These two limits come from the PBF specification. */
export const MAX_PBF_HEADER_BYTES = 64 * 1024;
export const MAX_PBF_BLOCK_BYTES = 32 * 1024 * 1024;
/** OpenStreetMap itself allows 2,000 nodes in a way and 32,000 members in a relation. */
export const MAX_OSM_PARTS = 200_000;
/** The most places where lines of GeoJSON may cross between their points. */
export const MAX_CROSSINGS = 100_000;
export const MAX_SEGMENT_TESTS = 1_000_000;
/** The longest real circuits have a few thousand points. */
export const MAX_CIRCUIT_POINTS = 100_000;
export const MAX_CIRCUIT_BYTES = 20_000_000;
export const MAX_CIRCUIT_CROSSINGS = 200;
export const MAX_CSV_ROW_CHARS = 4000;
/** OpenDRIVE is held as a tree, and its roads are sampled every metre. */
export const MAX_OPENDRIVE_ELEMENTS = 3_000_000;
export const MAX_OPENDRIVE_ROAD_M = 100_000;
export const MAX_OPENDRIVE_TOTAL_M = 3_000_000;
export const MAX_OPENDRIVE_LANES = 40;
export const MAX_OPENDRIVE_ID_CHARS = 90;

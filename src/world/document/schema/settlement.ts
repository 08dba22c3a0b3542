import { z } from 'zod';
import { outline } from './land-use.ts';
import { angleDeg, coordinateM, id } from './units.ts';

export const SETTLEMENT_KINDS = ['capital', 'town', 'village'] as const;
export const SETTLEMENT_DISTRICTS = ['centre', 'market', 'keep', 'docks', 'homes', 'farms'] as const;
export const LANDMARK_KINDS = ['keep', 'church', 'market', 'farmstead', 'pier'] as const;

const districtSchema = z.strictObject({
  kind: z.enum(SETTLEMENT_DISTRICTS).describe('Sets what is built along the roads in it.'),
  outline,
});

const settlementSchema = z.strictObject({
  name: z.string(),
  kind: z.enum(SETTLEMENT_KINDS).describe('Sets the height of its buildings, and its sign on a map.'),
  x: coordinateM,
  z: coordinateM,
  realm: z.string().optional().describe('The name of the realm that it belongs to.'),
  districts: z.array(districtSchema).max(200).optional().describe('Where they overlap, the first wins.'),
});

const landmarkSchema = z.strictObject({
  kind: z.enum(LANDMARK_KINDS),
  x: coordinateM.describe('Of its middle, or of the landward end of a pier.'),
  z: coordinateM.describe('Of its middle, or of the landward end of a pier.'),
  headingDeg: angleDeg.optional().describe('The compass bearing that its front faces, or that a pier runs out on.'),
  lengthM: z.number().min(10).max(200).optional().describe('Of a pier, or of the side of a keep or a market.'),
});

/** The world's keys for named places, and what is built in them. */
export const settlementKeys = {
  settlements: z.record(id, settlementSchema).optional().describe('Named places, with buildings by district.'),
  landmarks: z.record(id, landmarkSchema).optional().describe('Keeps, churches, markets, farmsteads and piers.'),
};

export type WorldSettlement = z.infer<typeof settlementSchema>;
export type Landmark = z.infer<typeof landmarkSchema>;
export type SettlementKind = (typeof SETTLEMENT_KINDS)[number];
export type DistrictKind = (typeof SETTLEMENT_DISTRICTS)[number];
export type LandmarkKind = (typeof LANDMARK_KINDS)[number];

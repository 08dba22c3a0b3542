import { z } from 'zod';
import { MAX_BANK_DEG, MAX_COORDINATE_M, MAX_HEIGHT_M } from '../limits.ts';

export const id = z.string().min(1).max(200);
export const coordinateM = z.number().min(-MAX_COORDINATE_M).max(MAX_COORDINATE_M);
export const heightM = z.number().min(-MAX_HEIGHT_M).max(MAX_HEIGHT_M);
export const angleDeg = z.number().min(-3600).max(3600);
export const bankDeg = z.number().min(-MAX_BANK_DEG).max(MAX_BANK_DEG);
export const pavedWidthM = z.number().min(0.2).max(100);
export const laneCount = z.int().min(0).max(12);
export const speedMps = z.number().min(0.5).max(150);

export const accessSchema = z.string().min(1).max(100);
export const trafficDensity = z
  .number()
  .min(0)
  .max(10)
  .describe('How much traffic it has beside other roads, which have 1.');

import { weaklyMemoized } from '../../../../core/collections/memoized.ts';
import { length2, lerp, ramp } from '../../../../core/geometry/vector.ts';
import { fractalNoise } from '../../../../core/noise/point-noise.ts';
import { fieldMap, mapValueAt, nearestValueAt, smoothValueAt, stepOf } from '../field-map.ts';
import type { Channels } from '../island.ts';
import { RIVER_REACH_M, RiverField } from './river-field.ts';

/** An island's ground and water at any place, as the terrain is built before roads are cut into it. */
export interface IslandGround {
  /** The height of the ground. Under water it is that of the bed. */
  heightAt(x: number, z: number): number;
  /** What a road follows: the ground with no channels in it, and never less than a bank's height over any water. */
  dryHeightAt(x: number, z: number): number;
  /** The water's surface, where there is water. */
  waterAt(x: number, z: number): number | undefined;
  /** Like `waterAt`, but it also covers the banks of rivers. This is where a road needs a bridge. */
  waterToCrossAt(x: number, z: number): number | undefined;
  /** The level of the nearest water, which shows only where the ground is lower. */
  waterLevelAt(x: number, z: number): number;
  /** 1 in a river and on its bank, falling to 0 just behind the bank's top. */
  bankAt(x: number, z: number): number;
  /** The distance to a river's water, negative in it; infinite beyond 26 m. */
  riverDistanceAt(x: number, z: number): number;
}

const BANK_HEIGHT_M = 0.9;
/** The bed reaches its full depth this share of the way from the edge to the middle. */
export const SHELVING = 0.7;
/** Sand thins out over this distance behind a bank. */
export const SAND_FADE_M = 1.6;
const CRAGS = { sizeM: 46, heightM: 5.5, fromSlope: 0.3, fullSlope: 0.85 };

/** The ground with no channels in it. Steep ground is craggy. */
function uncarved({ surface, stillY, seed }: Channels): (x: number, z: number) => number {
  const { values, side, sizeM } = surface;
  const stepM = stepOf(surface);
  const roughness = fieldMap(sizeM, side, (_x, _z, at) => {
    const slope = length2(values[at + 1] - values[at - 1], values[at + side] - values[at - side]) / (2 * stepM);
    // Crags would break a lake's shore.
    return stillY.values[at] > 0 ? 0 : ramp(slope, CRAGS.fromSlope, CRAGS.fullSlope) * ramp(values[at], 1, 8) || 0;
  });
  return (x, z) => {
    const y = smoothValueAt(surface, x, z);
    const rough = mapValueAt(roughness, x, z);
    if (rough === 0) return y;
    return y + rough * CRAGS.heightM * (fractalNoise(x / CRAGS.sizeM, z / CRAGS.sizeM, seed, 2, 0.45, 1) - 0.4);
  };
}

function groundFor(channels: Channels): IslandGround {
  const river = new RiverField(channels);
  const landAt = uncarved(channels);
  const stillAt = (x: number, z: number) => nearestValueAt(channels.stillY, x, z);

  /** Carves the river that was last found into the land's height `landY`. */
  function carved(landY: number, edgeM: number): number {
    const { bankM } = river;
    let y: number;
    if (edgeM < 0) {
      const shallow = Math.max(0, 1 + edgeM / ((SHELVING * river.widthM) / 2));
      y = river.y - river.depthM * (1 - shallow * shallow);
    } else if (edgeM < bankM) {
      y = river.y + BANK_HEIGHT_M * (edgeM / bankM) * (1.5 - (0.5 * edgeM) / bankM);
    } else {
      y = lerp(river.y + BANK_HEIGHT_M, landY, ramp(edgeM, 2 * bankM - RIVER_REACH_M / 4, RIVER_REACH_M));
      y = lerp(river.y + BANK_HEIGHT_M, y, Math.min(1, (edgeM - bankM) / bankM));
    }
    // A river raises no banks out in still water.
    return y > landY ? lerp(landY, y, river.banked * river.banked) : y;
  }

  function heightAt(x: number, z: number): number {
    return river.find(x, z) ? carved(landAt(x, z), river.edgeM) : landAt(x, z);
  }

  function waterLevelAt(x: number, z: number): number {
    const stillY = stillAt(x, z);
    if (!river.find(x, z)) return stillY;
    if (river.edgeM < river.bankM + SAND_FADE_M / 2) return river.y;
    // Below an outlet the valley is cut under the lake's level, and is dry all the same.
    return river.y < stillY && landAt(x, z) > stillY
      ? Math.min(river.y, carved(landAt(x, z), river.edgeM) - 1)
      : stillY;
  }

  function waterAt(x: number, z: number): number | undefined {
    const levelY = waterLevelAt(x, z);
    return heightAt(x, z) < levelY ? levelY : undefined;
  }

  return {
    heightAt,
    waterAt,
    waterLevelAt,
    dryHeightAt(x, z) {
      const landY = landAt(x, z);
      const y = river.find(x, z) ? carved(landY, Math.max(river.edgeM, river.bankM)) : landY;
      return Math.max(y, waterLevelAt(x, z) + BANK_HEIGHT_M);
    },
    waterToCrossAt: (x, z) => (river.find(x, z) && river.edgeM < river.bankM ? river.y : waterAt(x, z)),
    bankAt: (x, z) => (river.find(x, z) ? ramp(river.edgeM - river.bankM, SAND_FADE_M, 0) : 0),
    riverDistanceAt: (x, z) => (river.find(x, z) ? river.edgeM : Infinity),
  };
}

const knownGround = weaklyMemoized(groundFor);

/** The ground of an island, from its `channels`. */
export const islandGround = (channels: Channels): IslandGround => knownGround(channels);

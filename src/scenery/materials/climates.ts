import type { Climate } from '../../world/document/schema/streets.ts';

/** The colours of open ground. `lawn` is that of verges and gardens. */
interface ClimateLook {
  grass: string;
  dry: string;
  scrub: string;
  earth: string;
  lawn: string;
}

/** A temperate world has the built-in colours. */
export const CLIMATE_LOOKS: Partial<Record<Climate, ClimateLook>> = {
  mediterranean: { grass: '#7c7d4a', dry: '#a09565', scrub: '#4f5a38', earth: '#8d7a56', lawn: '#6c7642' },
  arid: { grass: '#b09a78', dry: '#a3835f', scrub: '#85794f', earth: '#9c7552', lawn: '#a48c6c' },
  tropical: { grass: '#4b7534', dry: '#6c8a3a', scrub: '#2f5528', earth: '#8a5638', lawn: '#4d7536' },
  boreal: { grass: '#5a6b41', dry: '#7d7c52', scrub: '#39492f', earth: '#645c48', lawn: '#587040' },
};

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { PRESETS } from '../../world/document/presets.ts';
import type { Profile, Strip } from '../../world/document/schema/profile.ts';
import { BASE_PROFILES, CURB_ONLY, sidewalkOf } from './base-profiles.ts';
import { CENTRE_LANE_M, type CrossSection, CYCLE_LANE_M, PARKING_M, type Sides } from './cross-section.ts';
import type { StreetSide } from './tag-values.ts';

const NARROW_SIDEWALK = sidewalkOf(1.5);

const withInherited = weaklyMemoized((base: Profile) => ({ ...PRESETS[base.extends ?? 'plain'], ...base }));
const hasSidewalk = (strips: Strip[]) => strips.some(({ kind }) => kind === 'sidewalk');
const sidesName = ({ left, right }: Sides) => (left && right ? 'both' : left ? 'left' : right ? 'right' : 'none');

function stripsOf(section: CrossSection, side: StreetSide): Strip[] {
  const usual: Strip[] = BASE_PROFILES[section.base].sides;
  const strips: Strip[] = [];
  if (section.cycle[side]) strips.push({ kind: 'cycle', widthM: CYCLE_LANE_M });
  if (section.parking[side]) strips.push({ kind: 'parking', widthM: PARKING_M });
  if (section.sidewalk[side] === hasSidewalk(usual)) return [...strips, ...usual];
  return [...strips, ...(section.sidewalk[side] ? NARROW_SIDEWALK : CURB_ONLY)];
}

/** The profiles that a world's roads use: the bases, and variants named for how they differ, as `main-street+cycle-right`. */
export class ProfileSet {
  readonly #profiles = new Map<string, Profile>();

  nameOf(section: CrossSection): string {
    const base: Profile = BASE_PROFILES[section.base];
    const inherited = withInherited(base);
    const words: string[] = [section.base];
    const variant: Profile = { extends: section.base };

    const usualSidewalks = hasSidewalk(base.sides ?? []) ? 'both' : 'none';
    for (const [key, usual] of [
      ['sidewalk', usualSidewalks],
      ['cycle', 'none'],
      ['parking', 'none'],
    ] as const) {
      if (sidesName(section[key]) !== usual) words.push(`${key}-${sidesName(section[key])}`);
    }
    if (words.length > 1)
      Object.assign(variant, { left: stripsOf(section, 'left'), right: stripsOf(section, 'right') });
    if (section.hasCentreLane) {
      words.push('centre-lane');
      variant.median = { kind: 'divider', widthM: CENTRE_LANE_M };
    }
    if (section.isUnmarked && inherited.centreLine !== 'none') {
      words.push('unmarked');
      Object.assign(variant, { centreLine: 'none', laneLines: false });
    }
    if (section.material && section.material !== inherited.material) {
      words.push(section.material);
      variant.material = section.material;
    }

    const name = words.join('+');
    this.#profiles.set(name, variant).set(section.base, base);
    return name;
  }

  toRecord(): Record<string, Profile> {
    return Object.fromEntries([...this.#profiles].sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}

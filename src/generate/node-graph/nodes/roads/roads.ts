import { z } from 'zod';
import { quote, suggest } from '../../../../core/input/fault.ts';
import { PRESETS } from '../../../../world/document/presets.ts';
import { findProfile } from '../../../../world/document/resolve-profile.ts';
import { type Profile, profileSchema } from '../../../../world/document/schema/profile.ts';
import type { Road } from '../../../../world/document/schema/road.ts';
import { id } from '../../../../world/document/schema/units.ts';
import { defineNode } from '../../define-node.ts';
import type { Roads } from '../../ports/roads.ts';
import type { Splines } from '../../ports/splines.ts';
import { emptyFragment } from '../../routing/fragment.ts';
import { linkOf } from '../../routing/layout.ts';
import { type RoadStyle, RoutedNetwork } from '../../routing/network.ts';

/** Splines without routes become roads through their points, whose heights the builder solves. */
function drawnRoads(splines: Splines, style: RoadStyle): Roads {
  return {
    extent: splines.extent,
    within(box) {
      const fragment = emptyFragment(style.profiles);
      for (const spline of splines.within(box).filter(({ points }) => points.length > 1)) {
        const { ends, isLoop } = linkOf(spline);
        for (const { id, ...place } of ends) fragment.nodes[id] = place;
        const via = spline.points.slice(1, -1).map(({ x, y, z }) => (y === undefined ? { x, z } : { x, y, z }));
        const keys = style.roads[isLoop ? 'minor' : 'main'];
        fragment.roads[spline.id] = { from: ends[0].id, to: ends[1].id, ...keys, ...(via.length > 0 && { via }) };
      }
      return fragment;
    },
  };
}

export const roads = defineNode({
  type: 'roads',
  summary: 'Makes a road of each spline, with junctions where their ends meet.',
  inputs: { splines: 'splines' },
  outputs: { roads: 'roads' },
  settings: {
    profile: id.default('plain').describe('Of the main roads.'),
    minorProfile: id.optional().describe('Of roads that soon end at another.'),
    spurProfile: id.optional().describe('Of roads to a dead end.'),
    profiles: z.record(id, profileSchema).optional().describe('Profiles of your own, as in a world file.'),
  },
  create({ splines }, { profile, minorProfile = profile, spurProfile = minorProfile, profiles }, { refuse }) {
    const keysFor = (name: string): Partial<Road> => {
      const known = [...Object.keys(PRESETS), ...Object.keys(profiles ?? {})];
      const found =
        findProfile(profiles as Record<string, Profile>, name) ??
        refuse(`The profile ${quote(name)}, or one that it extends, is unknown.`, suggest(name, known));
      const maxGrade = splines.routes?.router.rules.maxGrade ?? found.maxGrade;
      return { profile: name, ...(maxGrade !== found.maxGrade && { maxGrade }) };
    };
    const style = {
      profiles,
      roads: { main: keysFor(profile), minor: keysFor(minorProfile), spur: keysFor(spurProfile) },
    };
    if (!splines.routes) return { roads: drawnRoads(splines, style) };
    const network = new RoutedNetwork(splines.routes, style);
    return { roads: { network, extent: splines.extent, within: (box) => network.fragmentOf(network.touching(box)) } };
  },
});

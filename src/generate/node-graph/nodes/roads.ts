import { z } from 'zod';
import { quote, suggest } from '../../../core/input/fault.ts';
import { PRESETS } from '../../../world/document/presets.ts';
import { findProfile } from '../../../world/document/resolve-profile.ts';
import { type Profile, profileSchema } from '../../../world/document/schema/profile.ts';
import type { Road } from '../../../world/document/schema/road.ts';
import { id } from '../../../world/document/schema/units.ts';
import { defineNode } from '../define-node.ts';
import type { Roads, Splines } from '../ports.ts';
import { emptyFragment } from '../routing/fragment.ts';
import { linkOf } from '../routing/layout.ts';
import { type RankStyles, RoutedNetwork } from '../routing/network.ts';
import { routesOf } from '../routing/routes.ts';
import { villagesOf } from '../villages/village.ts';

const PRIORITY_PER_RANK = 5;

/** Splines without routes become roads through their points, whose heights the builder solves. */
function drawnRoads(splines: Splines, style: RankStyles): Roads {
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
    highStreetProfile: id.default('city').describe('Of the roads through a village.'),
    sideStreetProfile: id.default('residential').describe('Of a village’s other streets.'),
    profiles: z.record(id, profileSchema).optional().describe('Profiles of your own, as in a world file.'),
  },
  create({ splines }, settings, { refuse }) {
    const { profile, minorProfile = profile, spurProfile = minorProfile, profiles } = settings;
    if (villagesOf(splines))
      refuse('Its villages have no roads to them.', 'Lead the splines through a "findPath" node.');
    const routes = routesOf(splines);
    const known = [...Object.keys(PRESETS), ...Object.keys(profiles ?? {})];
    const resolved = (name: string) =>
      findProfile(profiles as Record<string, Profile>, name) ??
      refuse(`The profile ${quote(name)}, or one that it extends, is unknown.`, suggest(name, known));
    const keysFor = (name: string): Partial<Road> => {
      const maxGrade = routes?.router.rules.maxGrade ?? resolved(name).maxGrade;
      return { profile: name, ...(maxGrade !== resolved(name).maxGrade && { maxGrade }) };
    };
    const streetKeysFor = (name: string): Partial<Road> => {
      const maxGrade = routes?.router.villages?.maxSlope ?? 0;
      return { profile: name, ...(maxGrade > resolved(name).maxGrade && { maxGrade }) };
    };
    // All high streets look alike, but that of a lesser road gives way to that of a greater.
    const highStreet = (ranksDown: number) => {
      const priority = Math.max(0, resolved(settings.highStreetProfile).priority - ranksDown * PRIORITY_PER_RANK);
      return { ...streetKeysFor(settings.highStreetProfile), ...(ranksDown > 0 && { priority }) };
    };
    const style = {
      profiles,
      roads: { main: keysFor(profile), minor: keysFor(minorProfile), spur: keysFor(spurProfile) },
      highStreets: { main: highStreet(0), minor: highStreet(1), spur: highStreet(2) },
      sideStreet: streetKeysFor(settings.sideStreetProfile),
    };
    if (!routes) return { roads: drawnRoads(splines, style) };
    const network = new RoutedNetwork(routes, style);
    return { roads: { network, extent: splines.extent, within: (box) => network.fragmentOf(network.touching(box)) } };
  },
});

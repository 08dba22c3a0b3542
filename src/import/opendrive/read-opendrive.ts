/**
 * Takes the bytes of an OpenDRIVE file, and gives a world, with a warning for each kind of thing that it cannot hold.
 *
 * 1. Read the XML into a tree, and place the file's plan on the Earth.
 * 2. Turn each road's records into functions of distance. Clothoids are integrated as short arcs.
 * 3. Survey each road for its cross-sections, and for an axis down the middle of the carriageway.
 * 4. Group the ends that meet, with disjoint sets. Each group, and each junction, becomes one node.
 * 5. Fit each axis with lines and biarcs, and keep its heights, banks and widths as via points.
 * 6. Read signs, signals and turn restrictions.
 */

import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { ByteReader } from '../bytes/chunks.ts';
import { MAX_OPENDRIVE_ID_CHARS, MAX_OPENDRIVE_TOTAL_M } from '../common/limits.ts';
import type { ImportOptions, ImportResult } from '../common/options.ts';
import { ImportDraft } from './draft.ts';
import { frameOf } from './geo-frame.ts';
import { Losses } from './losses.ts';
import { lengthOf, type ToWorld } from './reference-line.ts';
import { type SourceRoad, sourceRoad } from './source-road.ts';
import { type RoadSurvey, survey } from './survey.ts';
import { type DriveOn, RoadTopology, userData } from './topology.ts';
import { readTree, type Tag } from './tree.ts';

/** Shorter roads are slivers that some tools leave between others. */
const SHORTEST_ROAD_M = 0.05;

/** Reads OpenDRIVE. Roads keep their plan, heights and cross-sections; each junction becomes one node. */
export async function readOpenDrive(bytes: ByteReader, options: ImportOptions): Promise<ImportResult> {
  if (options.bbox) throw new InputError({ cause: 'OpenDRIVE is read whole.', cure: 'Leave out --bbox.' });
  const root = await readTree(bytes);
  const losses = new Losses();
  const { toWorld, geo } = await frameOf(root, losses);
  const roads = roadsOf(root, toWorld);
  const surveys = surveysOf(roads.values(), losses);
  if (surveys.length === 0) {
    root.refuse('The file has no road with a driving lane outside a junction.', 'Check the "type" of its lanes.');
  }
  const driveOn = options.driveOn ?? sideOf(surveys, losses);
  const draft = new ImportDraft(new RoadTopology(roads, surveys).meetings(root, driveOn, losses), driveOn, losses);
  draft.signals.noteUnused(roads.values(), losses);
  if (root.first('controller')) losses.add('timing');

  const credit = userData(root.first('header'), 'credit');
  const world: World = {
    version: 1,
    ...(credit && { credit }),
    ...(geo && { geo }),
    driveOn,
    paint: { style: draft.profiles.hasYellowLines ? 'us' : 'eu' },
    profiles: draft.profiles.toRecord(),
    nodes: draft.nodes,
    roads: draft.roads,
    ...(draft.restrictions.length > 0 && { restrictions: draft.restrictions }),
  };
  return { world, warnings: losses.warnings() };
}

function roadsOf(root: Tag, toWorld: ToWorld): Map<string, SourceRoad> {
  const totalM = root.all('road', 'planView', 'geometry').reduce((sum, tag) => sum + lengthOf(tag), 0);
  if (totalM > MAX_OPENDRIVE_TOTAL_M) {
    const cause = `The roads are ${Math.round(totalM / 1000)} km long, and the limit is ${MAX_OPENDRIVE_TOTAL_M / 1000} km.`;
    root.refuse(cause, 'Export a smaller area.');
  }
  const roads = new Map<string, SourceRoad>();
  for (const tag of root.all('road')) {
    const road = sourceRoad(tag, toWorld);
    const twin = roads.get(road.id);
    if (twin) tag.refuse(`Road ${quote(road.id)} has the id of the one at line ${twin.tag.line}.`, 'Renumber it.');
    const named = [road.junction ?? '', ...(tag.first('link')?.children ?? []).map((link) => link.word('elementId'))];
    if (named.some((id) => id.length > MAX_OPENDRIVE_ID_CHARS)) {
      tag.refuse(`A road names an id of more than ${MAX_OPENDRIVE_ID_CHARS} characters.`, 'Shorten it.');
    }
    roads.set(road.id, road);
  }
  return roads;
}

/** Surveys the roads that lie outside junctions. */
function surveysOf(roads: Iterable<SourceRoad>, losses: Losses): RoadSurvey[] {
  const surveys: RoadSurvey[] = [];
  for (const road of roads) {
    losses.addUnread(road);
    if (road.junction !== undefined) losses.add('turns', road);
    if (road.junction !== undefined || userData(road.tag, 'cul-de-sac') !== undefined) continue;
    const own = road.lengthM < SHORTEST_ROAD_M ? undefined : survey(road);
    if (own) surveys.push(own);
    else losses.add('laneless', road);
  }
  return surveys;
}

function sideOf(surveys: RoadSurvey[], losses: Losses): DriveOn {
  const isLeft = ({ road }: RoadSurvey) => road.tag.word('rule') === 'LHT';
  const mostAreLeft = surveys.filter(isLeft).length > surveys.length / 2;
  for (const odd of surveys.filter((one) => isLeft(one) !== mostAreLeft)) losses.add('rule', odd.road);
  return mostAreLeft ? 'left' : 'right';
}

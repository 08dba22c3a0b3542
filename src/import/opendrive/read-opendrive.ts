/**
 * Takes the bytes of an OpenDRIVE file, and gives a world, with a warning for each kind of thing that it cannot hold.
 *
 * 1. Read the XML into a tree, and place the file's plan on the Earth.
 * 2. Turn each road's records into functions of distance, and group the ends that meet.
 * 3. Cut the roads into pieces that are driven the same ways throughout, and join one-way twins.
 * 4. String the pieces into streets. Each gets one smooth axis, and bands that are followed from station to station.
 * 5. Join the lanes inside each junction by where they lie, and make a path of each way through.
 * 6. Write roads with the fewest points that keep their heights, bank and widths, and read signs, signals and speeds.
 */

import { flattened } from '../../core/collections/group-by.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { ByteReader } from '../bytes/chunks.ts';
import { MAX_OPENDRIVE_ID_CHARS, MAX_OPENDRIVE_TOTAL_M } from '../common/limits.ts';
import type { ImportOptions, ImportResult } from '../common/options.ts';
import { waysOf } from './cross-section.ts';
import { ImportDraft } from './draft.ts';
import { frameOf } from './geo-frame.ts';
import { JunctionFinder } from './junctions.ts';
import { Losses } from './losses.ts';
import type { RoadPiece } from './pieces.ts';
import { Meetings, piecesOf, sideOfLanes } from './pieces.ts';
import { lengthOf, type ToWorld } from './reference-line.ts';
import { Signals } from './signals.ts';
import type { DriveOn } from './source-lane.ts';
import { type SourceRoad, sectionAt, sourceRoad } from './source-road.ts';
import { streetsOf } from './streets.ts';
import { readTree, type Tag, userData } from './tree.ts';
import { withTwinsJoined } from './twins.ts';

/** Reads OpenDRIVE. Lanes stay where the file has them, through junctions too. */
export async function readOpenDrive(bytes: ByteReader, options: ImportOptions): Promise<ImportResult> {
  if (options.bbox) throw new InputError({ cause: 'OpenDRIVE is read whole.', cure: 'Leave out --bbox.' });
  const root = await readTree(bytes);
  const losses = new Losses();
  const { toWorld, geo } = await frameOf(root, losses);
  const roads = roadsOf(root, toWorld, options);
  const driveOn = options.driveOn ?? sideOf([...roads.values()]);
  const meetings = new Meetings(roads, losses);
  const pieces = withTwinsJoined(drivenPieces(roads.values(), driveOn, losses), meetings, driveOn);
  const streets = streetsOf(pieces, meetings, driveOn);
  if (streets.length === 0) {
    root.refuse('The file has no road with a driving lane outside a junction.', 'Check the "type" of its lanes.');
  }
  const connecting = pieces.filter(({ road }) => road.junction !== undefined);
  const signals = new Signals(root, roads.values());
  const draft = new ImportDraft(new JunctionFinder(streets, connecting, meetings, driveOn, losses), signals, driveOn);
  signals.noteUnused(roads.values(), losses);
  if (root.first('controller')) losses.add('timing');

  const credit = userData(root.first('header'), 'credit');
  const world: World = {
    version: 1,
    ...(credit && { credit }),
    ...(geo && { geo }),
    driveOn,
    paint: { style: draft.hasYellowLines ? 'us' : 'eu' },
    profiles: draft.profiles.toRecord(),
    nodes: draft.nodes,
    roads: draft.roads,
  };
  return { world, warnings: losses.warnings() };
}

function roadsOf(root: Tag, toWorld: ToWorld, { driveOn }: ImportOptions): Map<string, SourceRoad> {
  const totalM = root.all('road', 'planView', 'geometry').reduce((sum, tag) => sum + lengthOf(tag), 0);
  if (totalM > MAX_OPENDRIVE_TOTAL_M) {
    const cause = `The roads are ${Math.round(totalM / 1000)} km long, and the limit is ${MAX_OPENDRIVE_TOTAL_M / 1000} km.`;
    root.refuse(cause, 'Export a smaller area.');
  }
  const raisedM = root.first('header', 'offset')?.number('z', 0);
  const roads = new Map<string, SourceRoad>();
  for (const tag of root.all('road')) {
    const road = sourceRoad(tag, toWorld, { driveOn, raisedM });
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

function drivenPieces(roads: Iterable<SourceRoad>, driveOn: DriveOn, losses: Losses): RoadPiece[] {
  return flattened(roads, (road) => {
    const pieces = piecesOf(road, driveOn);
    losses.addUnread(road);
    if (pieces.length === 0 && road.junction === undefined) losses.add('laneless', road);
    return pieces;
  });
}

/** The side that traffic keeps to on most of the two-way roads, or else the rule of most roads. */
function sideOf(roads: readonly SourceRoad[]): DriveOn {
  const vote = (sideOfRoad: (road: SourceRoad, rule: DriveOn) => DriveOn | undefined) =>
    roads.reduce((sum, road) => {
      const side = sideOfRoad(road, road.tag.word('rule') === 'LHT' ? 'left' : 'right');
      return sum + (side ? road.lengthM * (side === 'left' ? 1 : -1) : 0);
    }, 0);
  const ofLanes = vote((road, rule) =>
    waysOf(sectionAt(road, road.lengthM / 2)).length > 1
      ? sideOfLanes({ road, fromM: 0, toM: road.lengthM }, rule)
      : undefined,
  );
  return (ofLanes || vote((_, rule) => rule)) > 0 ? 'left' : 'right';
}

import { groupBy } from '../../core/collections/group-by.ts';
import { DEG } from '../../core/geometry/vector.ts';
import { layOutRoads, type WorldLayout } from '../../pipeline/roads/lay-out-world.ts';
import type { BuildOptions } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cornersOf } from './corners.ts';
import { element } from './element.ts';
import { writeJunction } from './junctions.ts';
import { roadElement } from './roads.ts';
import { numberLayout } from './segments.ts';
import { controllerElements, phasesByLane } from './signals.ts';

/**
 * The text of a world's `world.xodr`. It needs no build: only the roads are laid out, exactly as `buildWorld` does.
 *
 * @example
 * import { writeFileSync } from 'node:fs';
 * import { exportOpenDrive } from 'roadloom/opendrive';
 * writeFileSync('world.xodr', exportOpenDrive(world));
 */
export function exportOpenDrive(world: World, { files = new Map() }: Pick<BuildOptions, 'files'> = {}): string {
  return openDriveText(layOutRoads(world, files));
}

/** The text of an OpenDRIVE 1.7 file. */
export function openDriveText(layout: WorldLayout): string {
  const { world, graph } = layout;
  const numbering = numberLayout(layout);
  const lanes = new Map(graph.lanes.map((lane) => [lane.id, lane]));
  const ofJunctions = new Map(graph.junctions.filter(({ kind }) => kind !== 'transition').map((one) => [one.id, one]));
  const context = { layout, numbering, phases: phasesByLane(graph, numbering), corners: cornersOf(layout) };
  const junctions = [...layout.turns.keys()].flatMap((planned) => {
    const junction = ofJunctions.get(planned.id);
    const own = junction?.lanes.map((id) => lanes.get(id) as Lane) ?? [];
    return junction && own.length > 0 ? [writeJunction(planned, junction, own, context)] : [];
  });
  const signals = junctions.flatMap((junction) => junction.signals);
  const signalsOn = groupBy(signals, (signal) => signal.segment);
  const roads = numbering.segments.map((segment) =>
    roadElement(segment, signalsOn.get(segment)?.map((signal) => signal.xml) ?? [], layout, numbering),
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>\n<OpenDRIVE>\n',
    header(world),
    ...roads,
    ...junctions.flatMap((junction) => junction.roads),
    ...controllerElements(signals),
    ...junctions.map((junction) => junction.xml),
    '</OpenDRIVE>\n',
  ].join('');
}

function header({ name, credit, geo }: World): string {
  const projection = geo && `+proj=tmerc +lat_0=${geo.lat} +lon_0=${geo.lon} +k=1 +x_0=0 +y_0=0 +datum=WGS84 +units=m`;
  return element('header', { revMajor: 1, revMinor: 7, name, vendor: 'Roadloom' }, [
    projection ? `<geoReference><![CDATA[${projection}]]></geoReference>\n` : '',
    geo?.headingDeg ? element('offset', { x: 0, y: 0, z: 0, hdg: -geo.headingDeg * DEG }) : '',
    credit ? element('userData', { code: 'roadloom:credit', value: credit }) : '',
  ]);
}

/** What can be driven in the world, and not in its OpenDRIVE. */
export function openDriveWarnings({ ribbons = {} }: World): Diagnostic[] {
  return Object.entries(ribbons).map(([id, { points }]) => ({
    code: 'opendrive-ribbon-left-out',
    severity: 'warning',
    message: `Ribbon "${id}" is not in world.xodr, which holds only roads. Draw it as a road if a simulator needs it.`,
    at: [points[0].x, points[0].y ?? 0, points[0].z],
    ids: [id],
  }));
}

/**
 * The exporter for Godot. It writes Godot's own scenes and resources, which the scripts in `addons/roadloom` bring to life.
 *
 * 1. Each tile becomes a scene, with its meshes, bodies and props (`tile-scenes.ts`). A split build does this by region.
 * 2. This file then writes what tells of the whole world: materials, lamps, markers, the navigation mesh and the traffic's
 *    network.
 * 3. `world.tscn` only names those files. It is the same for every build, so the user may change it.
 */

import { type Box, boxOf } from '../../core/geometry/loops.ts';
import { planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { startOf } from '../../pipeline/streaming/load-build.ts';
import { readGraph } from '../../runtime/traffic/network/check-graph.ts';
import { TrafficNetwork } from '../../runtime/traffic/network/network.ts';
import { WalkNetwork } from '../../runtime/traffic/people/walk-network.ts';
import { fleetOf } from '../../runtime/traffic/vehicles.ts';
import { SKY_KEYS } from '../../scenery/materials/sky-colors.ts';
import { DEFAULT_WEAR } from '../../scenery/materials/weathering.ts';
import type { PlacedMarker } from '../../world/markers/place-markers.ts';
import type { GlbExporter } from '../gltf/glb-exporter.ts';
import { byPlace } from '../gltf/json-files.ts';
import type { StoredTextures } from '../gltf/pictures.ts';
import { lampTable } from './lamp-table.ts';
import { addLooks, LAMP_TABLE, litMaterial, NOISE, tableTexture, textureLink, WEATHER_TABLE } from './looks.ts';
import { seenFrom } from './origin.ts';
import { bufferOf, transformOf } from './placing.ts';
import { floats, Link, type Properties, Resource, strings, vectors } from './resource-file.ts';
import type { SceneNode } from './scene-file.ts';
import { ADDON_FOLDER, pathIn, SCENE_FOLDER, SceneFiles } from './scene-files.ts';
import { multiMeshOf } from './tile-props.ts';
import { type SceneOptions, tilePath } from './tile-scenes.ts';
import { trafficModels } from './traffic-models.ts';
import { trafficNetwork } from './traffic-network.ts';
import { walkMeshes } from './walk-mesh.ts';
import type { WholeWorld } from './whole-world.ts';

export const WORLD_SCENE = 'world.tscn';

/** A scene that stands in the world, or is streamed into it. */
interface Piece {
  name: string;
  path: string;
  box: Box;
}

/** A glow is drawn wider than its mesh, by up to this much. */
const GLOW_MARGIN_M = 16;

const WORLD_TEXT = `[gd_scene format=3]

[ext_resource type="Script" path="res://${ADDON_FOLDER}/world.gd" id="world"]
[ext_resource type="Script" path="res://${ADDON_FOLDER}/daylight.gd" id="daylight"]
[ext_resource type="Script" path="res://${ADDON_FOLDER}/traffic/traffic.gd" id="traffic"]
[ext_resource type="Resource" path="${SCENE_FOLDER}/world.res" id="data"]
[ext_resource type="Resource" path="${SCENE_FOLDER}/network.res" id="network"]
[ext_resource type="Resource" path="${SCENE_FOLDER}/traffic_models.res" id="models"]
[ext_resource type="PackedScene" path="${SCENE_FOLDER}/scenery.scn" id="scenery"]
[ext_resource type="PackedScene" path="${SCENE_FOLDER}/markers.scn" id="markers"]

[node name="World" type="Node3D"]
script = ExtResource("world")
data = ExtResource("data")

[node name="Scenery" parent="." instance=ExtResource("scenery")]

[node name="Markers" parent="." instance=ExtResource("markers")]

[node name="Daylight" type="Node3D" parent="."]
script = ExtResource("daylight")

[node name="Traffic" type="Node3D" parent="."]
script = ExtResource("traffic")
network = ExtResource("network")
models = ExtResource("models")
`;

function addWalks(scene: SceneFiles, walks: WalkNetwork): Piece[] {
  return walkMeshes(walks).map(({ name, points, polygons }) => {
    const mesh = new Resource('NavigationMesh', 'mesh', {
      vertices: vectors(Float32Array.from(points.flat())),
      polygons,
    });
    // Edges that only lie near each other, as across a street, must not be joined.
    const properties = { navigation_mesh: mesh, use_edge_connections: false };
    const { path } = scene.addScene(pathIn('walks', name, 'scn'), { name, type: 'NavigationRegion3D', properties });
    return { name, path, box: boxOf(points.map(planOf)) };
  });
}

function glowNodes(scene: SceneFiles, lamps: readonly Vec3[]): SceneNode[] {
  if (lamps.length === 0) return [];
  const material = new Resource('ShaderMaterial', 'glow', litMaterial(scene.shader('lamp_glow')));
  const multimesh = multiMeshOf(
    'glows',
    new Resource('QuadMesh', 'quad', { material }),
    bufferOf(lamps.map((at) => ({ at }))),
  );
  const properties = { multimesh, cast_shadow: 0n, gi_mode: 0n, extra_cull_margin: GLOW_MARGIN_M };
  return [{ name: 'lamp_glows', type: 'MultiMeshInstance3D', properties }];
}

function addScenery(scene: SceneFiles, pieces: readonly Piece[], lamps: readonly Vec3[], isStreamed: boolean): void {
  const streamed = {
    script: scene.script('stream'),
    files: strings(pieces.map(({ path }) => path)),
    boxes: pieces.map(({ box }) =>
      floats('AABB', [box.minX, 0, box.minZ, box.maxX - box.minX, 0, box.maxZ - box.minZ]),
    ),
  };
  const standing = isStreamed ? [] : pieces.map(({ name, path }) => ({ name, type: new Link('PackedScene', path) }));
  scene.addScene(`${SCENE_FOLDER}/scenery.scn`, {
    ...{ name: 'Scenery', type: 'Node3D', properties: isStreamed ? streamed : {} },
    children: [...standing, ...glowNodes(scene, lamps)],
  });
}

function markerNode({ x, y, z, headingRad, order, widthM, data, ...named }: PlacedMarker): SceneNode {
  const metadata = { ...named, order, width_m: widthM, data: data as Properties | undefined };
  return {
    name: named.id,
    type: 'Marker3D',
    properties: { transform: transformOf({ at: [x, y, z], headingRad }) },
    metadata,
  };
}

/** The properties of `world_data.gd`. Each place is a dictionary of the properties of `place.gd`. */
function worldData(
  scene: SceneFiles,
  { source: { world } }: GlbExporter,
  { places, graph, ...whole }: WholeWorld,
): Properties {
  const { x, y = 0, z, headingRad } = startOf(whole, graph.lanes);
  return {
    script: scene.script('world_data'),
    ...{ title: world.name, credit: world.credit, wear: world.paint?.wear ?? DEFAULT_WEAR },
    start: transformOf({ at: [x, y, z], headingRad }),
    weather_table: WEATHER_TABLE,
    noise_texture: textureLink(NOISE),
    sky_heights_deg: Float32Array.from(SKY_KEYS, ([heightDeg]) => heightDeg),
    sky_colors: SKY_KEYS.map(([, colors]) => vectors(Float32Array.from(colors.flat()))),
    doors: places.buildings.map(({ id, kind, name, address, door, stop, ...facing }) => ({
      ...{ id, kind, title: name, address, transform: transformOf({ at: door, headingRad: facing.headingRad }) },
      ...(stop && { lane: stop.lane, distance_m: stop.distanceM, stop: floats('Vector3', stop.at) }),
    })),
    parking: places.parking.map((bay) => ({
      id: bay.id,
      kind: 'parking',
      transform: transformOf(bay),
      is_taken: bay.isTaken,
    })),
  };
}

export function worldScene(
  exporter: GlbExporter,
  built: WholeWorld,
  { folder, origin }: SceneOptions,
  stored?: StoredTextures,
) {
  const whole = seenFrom(origin, built);
  const scene = new SceneFiles(folder);
  const net = new TrafficNetwork(readGraph(whole.graph), fleetOf(true));
  const walks = new WalkNetwork(net);
  const lamps = whole.places.lamps.toSorted(byPlace);
  const tiles = whole.tiles.map(({ name, min, max }) => ({
    name,
    path: tilePath(name),
    box: boxOf([min, max].map(planOf)),
  }));
  addLooks(scene, exporter, whole.looks, stored);
  scene.addResource(WEATHER_TABLE.path, WEATHER_TABLE.type, tableTexture('weather', [0, 0, DEFAULT_WEAR, 0]));
  scene.addResource(LAMP_TABLE.path, LAMP_TABLE.type, tableTexture('lamps', lampTable(lamps)));
  addScenery(scene, [...tiles, ...addWalks(scene, walks)], lamps, exporter.options.split === true);
  scene.addScene(`${SCENE_FOLDER}/markers.scn`, {
    name: 'Markers',
    type: 'Node3D',
    children: whole.markers.map(markerNode),
  });
  scene.addResource(`${SCENE_FOLDER}/network.res`, 'Resource', trafficNetwork(scene, net, walks, whole.signalHeads));
  scene.addResource(`${SCENE_FOLDER}/traffic_models.res`, 'Resource', trafficModels(scene));
  scene.addResource(`${SCENE_FOLDER}/world.res`, 'Resource', {
    ...worldData(scene, exporter, whole),
    origin_x_m: origin.x,
    origin_z_m: origin.z,
  });
  scene.addText(WORLD_SCENE, WORLD_TEXT);
  return scene.files;
}

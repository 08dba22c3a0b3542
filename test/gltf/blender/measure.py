"""Run inside Blender: imports a build folder, renders it, and prints what it finds as one line of JSON."""

import json
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Vector

folder, width, samples = sys.argv[sys.argv.index("--") + 1 :]
folder = Path(folder)
DOWN = Vector((0, 0, -1))

# The importer of Blender 3.4 still uses a name that Debian's numpy has dropped.
if "bool" not in vars(numpy):
    numpy.bool = bool

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=str(folder / "world.glb"))
scene = bpy.context.scene
graph = bpy.context.evaluated_depsgraph_get()
plan = json.loads((folder / "lanes.blender.json").read_text())


def vector(place):
    return Vector((place["x"], place["y"], place["z"]))


def objects_of(surface):
    return [thing for thing in scene.objects if thing.get("surface") == surface]


def under(point):
    """The surface under a point, and how far down it is."""
    found, at, _, _, thing, _ = scene.ray_cast(graph, point, DOWN)
    return (thing["surface"], point.z - at.z) if found else (None, None)


def lane_errors():
    middles = [vector(lane["points"][0]).lerp(vector(lane["points"][1]), 0.5) for lane in plan["lanes"]]
    hits = [under(point + Vector((0, 0, 1))) for point in middles]
    return [abs(down - 1) if surface in ("road", "paint") else 1 for surface, down in hits]


def paint_lifts():
    nudge = 0.002
    centres = [thing.matrix_world @ face.center for thing in objects_of("paint") for face in thing.data.polygons]
    return [(under(centre + DOWN * nudge)[1] or -1) + nudge for centre in centres]


def road_normals_up():
    for thing in objects_of("road"):
        if hasattr(thing.data, "calc_normals_split"):
            thing.data.calc_normals_split()
        yield from (loop.normal.z for loop in thing.data.loops)
        yield from (face.normal.z for face in thing.data.polygons if face.area > 1e-4)


def pictures_of(material):
    return [list(node.image.size) for node in material.node_tree.nodes if node.type == "TEX_IMAGE"]


def add(name, data):
    thing = bpy.data.objects.new(name, data)
    scene.collection.objects.link(thing)
    return thing


def render():
    """Looks over the first stop line at a signal."""
    line = next(line for line in plan["stopLines"] if line["kind"] == "signal")
    ahead = vector(line["direction"])
    scene.camera = add("camera", bpy.data.cameras.new("camera"))
    scene.camera.data.lens = 28
    scene.camera.location = vector(line["at"]) - ahead * 11 + Vector((0, 0, 4.5))
    scene.camera.rotation_euler = (ahead + DOWN * 0.25).to_track_quat("-Z", "Y").to_euler()
    sun = add("sun", bpy.data.lights.new("sun", "SUN"))
    sun.data.energy = 3
    sun.rotation_euler = (0.7, 0, -0.9)
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (0.35, 0.5, 0.8)
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.cycles.samples = int(samples)
    scene.cycles.max_bounces = 1
    scene.cycles.use_denoising = False
    scene.render.resolution_x = int(width)
    scene.render.resolution_y = int(width) * 9 // 16
    scene.render.filepath = str(folder / "render.png")
    bpy.ops.render.render(write_still=True)


found = {
    "names": sorted(thing.name for thing in scene.objects),
    "laneErrorM": max(lane_errors()),
    "paintLiftM": min(paint_lifts()),
    "roadNormalUp": min(road_normals_up()),
    "pictures": {material.name: pictures_of(material) for material in bpy.data.materials},
}
render()
print("FOUND", json.dumps(found))

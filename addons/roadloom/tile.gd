@tool
extends Node3D
## One square of a world. It gives its meshes the world's material overrides, unless they have one of their own.


func _ready() -> void:
	add_to_group(RoadloomWorld.DRESSED_GROUP)
	dress_as_world_says()


# The overrides go straight to the renderer, so that they are never saved with a scene as if they were the node's own.
func dress_as_world_says() -> void:
	var world := RoadloomWorld.above(self)
	if not world:
		return
	for drawn: MeshInstance3D in find_children("*", "MeshInstance3D", false, false):
		if not drawn.has_meta(&"material") or drawn.material_override or drawn.get_surface_override_material(0):
			continue
		var plain: String = drawn.get_meta(&"material")
		var overrides := world.material_overrides
		var material: Material = overrides.get("%s_%s" % [drawn.get_meta(&"surface"), plain], overrides.get(plain))
		RenderingServer.instance_geometry_set_material_override(drawn.get_instance(), material.get_rid() if material else RID())

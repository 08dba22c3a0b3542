extends "probe.gd"
## Tells what a world holds, and what becomes of it when the user brings scenes and lights of their own.


func _run() -> Variant:
	var folder: String = options["folder"]
	var world := add_empty_world(folder)
	await wait_frames(2)
	var found := {"bodies": _bodies_of(world), "props": _props_of(world), "lightmaps": _lightmaps_of(world)}
	found["markers"] = world.get_markers().map(
		func(marker: Marker3D) -> Dictionary:
			return {"id": marker.get_meta("id"), "at": numbers_of(marker.global_position), "ahead": numbers_of(-marker.basis.z)}
	)
	found["doors"] = world.get_doors().map(_describe)
	found["parking"] = world.get_parking().map(_describe)
	found["things"] = _things_of(world)
	found["walks"] = await _walk_between_doors(world)
	found["ownLamps"] = await _swap_lamps(world)
	found["lights"] = await _bring_sun()
	return found


static func _describe(place: RoadloomPlace) -> Dictionary:
	return {"id": place.id, "at": numbers_of(place.transform.origin), "address": place.address, "lane": place.lane}


static func _bodies_of(world: Node) -> Dictionary:
	var bodies := {}
	for body: StaticBody3D in world.find_children("*", "StaticBody3D", true, false):
		var layers := range(1, 33).filter(body.get_collision_layer_value)
		var friction := snappedf(body.physics_material_override.friction, 0.01)
		bodies["%s %s" % [body.get_meta("surface"), body.name]] = {"layers": layers, "friction": friction}
	return bodies


static func _props_of(world: Node) -> Dictionary:
	var counts: Dictionary[String, int] = {}
	var has_ranges := true
	for copies: MultiMeshInstance3D in world.get_node("Scenery").find_children("*", "MultiMeshInstance3D", true, false):
		var model: Variant = copies.get_parent().get("model")
		if model is String and copies.multimesh.visible_instance_count != 0:
			counts[model] = counts.get(model, 0) + copies.multimesh.instance_count
			has_ranges = has_ranges and copies.visibility_range_end > 0.0
	return {"counts": counts, "hasRanges": has_ranges}


static func _things_of(world: Node) -> Dictionary:
	var things := {}
	for node: Node3D in world.get_node("Scenery").find_children("*", "Node3D", true, false):
		if node.has_meta("id"):
			things[node.get_meta("id")] = {
				"at": numbers_of(node.global_position),
				"isDrawn": not node.find_children("*", "MultiMeshInstance3D", true, false).is_empty(),
				"isSolid": node.has_node("collider"),
				"data": node.get_meta("data", {}),
			}
	return things


## How many meshes could be lightmapped, and how many lack the coordinates or have any outside the map.
static func _lightmaps_of(world: Node) -> Dictionary:
	var counts := {"fit": 0, "unfit": 0}
	for drawn: MeshInstance3D in world.find_children("*", "MeshInstance3D", true, false):
		if drawn.gi_mode == GeometryInstance3D.GI_MODE_STATIC:
			var arrays := drawn.mesh.surface_get_arrays(0)
			var uvs: PackedVector2Array = arrays[Mesh.ARRAY_TEX_UV2] if arrays[Mesh.ARRAY_TEX_UV2] else PackedVector2Array()
			var box := Rect2(uvs[0], Vector2.ZERO) if uvs else Rect2()
			for uv in uvs:
				box = box.expand(uv)
			var is_fit := box.has_area() and Rect2(0, 0, 1, 1).encloses(box) and drawn.mesh.lightmap_size_hint.x > 0
			counts["fit" if is_fit else "unfit"] += 1
	return counts


## For each pair of points in the options, the way that Godot finds between them.
func _walk_between_doors(world: Node3D) -> Array:
	var map := world.get_world_3d().navigation_map
	var ways := []
	for pair: Array in options["walks"]:
		var query := NavigationPathQueryParameters3D.new()
		query.map = map
		query.start_position = vector_of(pair[0])
		query.target_position = vector_of(pair[1])
		query.path_search_max_polygons = 0
		var result := NavigationPathQueryResult3D.new()
		# The map is put together on other threads.
		for attempt in 100:
			if NavigationServer3D.map_get_iteration_id(map) > 0:
				NavigationServer3D.query_path(query, result)
			if result.path and result.path[-1].distance_to(query.target_position) < 1.0:
				break
			OS.delay_msec(10)
			await physics_frame
		ways.append(Array(result.path).map(numbers_of))
	return ways


func _swap_lamps(world: RoadloomWorld) -> Dictionary:
	var lamp := StaticBody3D.new()
	lamp.add_to_group("own_lamps", true)
	var scene := PackedScene.new()
	scene.pack(lamp)
	lamp.free()
	world.prop_scenes = {"lamp": scene}
	await wait_frames(1)
	var lamps := get_nodes_in_group("own_lamps")
	var built_in: StaticBody3D = lamps[0].get_parent().get_node("collider")
	return {
		"at": lamps.map(func(own: Node3D) -> Array[float]: return numbers_of(own.global_position)),
		"props": _props_of(world),
		"hasOldCollider": PhysicsServer3D.body_get_space(built_in.get_rid()).is_valid(),
	}


## The number of suns before and after the scene gets one of its own.
func _bring_sun() -> Array[int]:
	var before := root.find_children("*", "DirectionalLight3D", true, false).size()
	root.add_child(DirectionalLight3D.new())
	await wait_frames(2)
	return [before, root.find_children("*", "DirectionalLight3D", true, false).size()]

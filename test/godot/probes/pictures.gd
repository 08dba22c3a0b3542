extends "probe.gd"
## Draws a world from some views, and gives the draw calls of each. A view with a file is saved there.


func _run() -> Variant:
	var folder: String = options["folder"]
	var world := make_world(folder)
	var camera := Camera3D.new()
	camera.far = 8000.0
	camera.near = 0.2
	root.add_child(camera)
	if options.get("has_own_sun"):
		_add_usual_sun()
	root.add_child(world)
	var traffic := traffic_of(world)
	traffic.set_physics_process(false)
	var calls: Array[int] = []
	# The sky's light is ready after the first frame.
	await RenderingServer.frame_post_draw
	for view: Dictionary in options["views"]:
		camera.fov = view.get("fov", 60.0)
		camera.look_at_from_position(vector_of(view["from"]), vector_of(view["to"]))
		var settings: Dictionary = view.get("world", {})
		for key: String in settings:
			world.set(key, settings[key])
		var overridden: String = view.get("magenta", "")
		if overridden:
			var magenta := StandardMaterial3D.new()
			magenta.albedo_color = Color.MAGENTA
			world.material_overrides = {overridden: magenta}
			await RenderingServer.frame_post_draw
		var cars: Dictionary = view.get("traffic", {})
		for key: String in cars:
			traffic.set(key, cars[key])
		if cars:
			traffic.restart()
		var seconds: float = view.get("seconds", 0.0)
		traffic.advance(seconds)
		await process_frame
		await RenderingServer.frame_post_draw
		calls.append(RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME))
		var file: String = view.get("file", "")
		if file:
			root.get_texture().get_image().save_png(file)
	return calls


## A sun as the editor adds one, with four shadow maps where ours has two.
func _add_usual_sun() -> void:
	var sun := DirectionalLight3D.new()
	sun.shadow_enabled = true
	sun.rotation_degrees = Vector3(-60.0, 150.0, 0.0)
	root.add_child(sun)

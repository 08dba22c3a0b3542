class_name RoadloomCopies
extends MultiMeshInstance3D
## Copies of one mesh that come and go, each with four numbers for its shader.


func _init(mesh: Mesh) -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	# Without colours of its own, a copy is black in the Compatibility renderer.
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	multimesh.mesh = mesh
	gi_mode = GeometryInstance3D.GI_MODE_DYNAMIC
	# A copy's number may be another car's in the next step, so there is nothing to interpolate between.
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


func show_count(count: int) -> void:
	if count > multimesh.instance_count:
		multimesh.instance_count = 2 * count
		for i in multimesh.instance_count:
			multimesh.set_instance_color(i, Color.WHITE)
	multimesh.visible_instance_count = count
	visible = count > 0

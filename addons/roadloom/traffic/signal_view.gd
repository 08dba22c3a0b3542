class_name RoadloomSignalView
extends RoadloomCopies
## The lit lens of each signal head.

const LENS_RADIUS_M := 0.11
const LENS_EVERY_M := 0.3
## In linear light, in the order of the aspects: red, amber and green.
const LIGHTS: PackedColorArray = [Color(1.2, 0.0, 0.004), Color(1.7, 0.5, 0.0), Color(0.0, 0.9, 0.16)]

var _net: RoadloomNetwork
var _aspects := PackedInt32Array()


func _init(net: RoadloomNetwork) -> void:
	var material := ShaderMaterial.new()
	material.shader = preload("../shaders/lens.gdshader")
	var lens := QuadMesh.new()
	lens.size = Vector2.ONE * 2.0 * LENS_RADIUS_M
	lens.flip_faces = true
	lens.material = material
	super(lens)
	_net = net
	_aspects.resize(net.signal_heads.size())
	_aspects.fill(net.NONE)
	cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	show_count(_aspects.size())


## A head shows the most permissive aspect among its paths. [param aspect_of] gives that of a link.
func update_heads(aspect_of: Callable) -> void:
	for head in _aspects.size():
		var aspect := RoadloomSignals.RED
		for link in _net.signal_head_paths[head]:
			var own: int = aspect_of.call(link)
			aspect = maxi(aspect, own)
		if aspect != _aspects[head]:
			_aspects[head] = aspect
			var up_m := (RoadloomSignals.AMBER - aspect) * LENS_EVERY_M
			multimesh.set_instance_transform(head, _net.signal_heads[head].translated(Vector3.UP * up_m))
			multimesh.set_instance_custom_data(head, LIGHTS[aspect])

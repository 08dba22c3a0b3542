@tool
class_name RoadloomDaylight
extends Node3D
## A sky, a sun and haze for the world's hour. Each gives way as soon as the scene has a light or an environment of its own.

## The colours of the world's table, in order. Sky light is what a matt face receives if it looks up.
enum Tint { ZENITH, HORIZON, CLOUD, CLOUD_BASE, SKY_LIGHT, GROUND_LIGHT, GLOW, SUN }

const Understudy := preload("understudy.gd")
const MOON := Vector3(0.43, 0.743, 0.513)
## The sun gives way to the moon at the first height. Its shadows are never longer than at the second.
const SUN_GONE_DEG := -4.0
const SUN_LOWEST_DEG := 3.0
const SHADOW_REACH_M := 220.0
## The share of the sun's light that falls on a usual face.
const USUAL_SLANT := 0.7
## How much of the light a usual face sends back.
const USUAL_ALBEDO := 0.16
const HAZE_M := 5400.0
## Under rain clouds the sky turns grey by the first share, and keeps these shares of its sun and of its clouds' light.
const OVERCAST_GREY := 0.8
const OVERCAST_SUN := 0.12
const OVERCAST_CLOUD := 0.5

var _world: RoadloomWorld
var _sun: DirectionalLight3D
var _surroundings: WorldEnvironment
var _sky := ShaderMaterial.new()


func _ready() -> void:
	_world = RoadloomWorld.above(self)
	if not _world:
		return
	if not get_viewport().find_children("*", "DirectionalLight3D", true, false):
		_sun = _stand_in(_make_sun())
	if not get_viewport().find_children("*", "WorldEnvironment", true, false):
		_surroundings = _stand_in(_make_surroundings())
	show_weather()


func _stand_in(node: Node) -> Node:
	node.add_child(Understudy.new())
	add_child(node)
	return node


func _make_sun() -> DirectionalLight3D:
	var sun := DirectionalLight3D.new()
	sun.name = "Sun"
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = SHADOW_REACH_M
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS
	sun.directional_shadow_split_1 = 0.2
	return sun


func _make_surroundings() -> WorldEnvironment:
	_sky.shader = preload("shaders/sky.gdshader")
	_sky.set_shader_parameter(&"noise_texture", _world.data.noise_texture)
	var environment := Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = _sky
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_64
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	# These make Godot's ACES curve that of three.js.
	environment.tonemap_mode = Environment.TONE_MAPPER_ACES
	environment.tonemap_exposure = 0.926
	environment.tonemap_white = 16.0
	# This has the Compatibility renderer apply the curve once, and not to the sun and the sky's light apart.
	environment.adjustment_enabled = _adds_in_srgb()
	environment.fog_enabled = true
	environment.fog_mode = Environment.FOG_MODE_DEPTH
	environment.fog_density = 1.0
	environment.fog_depth_begin = 0.0
	environment.fog_depth_end = HAZE_M
	environment.fog_sky_affect = 0.0
	var surroundings := WorldEnvironment.new()
	surroundings.name = "Sky"
	surroundings.environment = environment
	return surroundings


## The world calls this when its weather changes.
func show_weather() -> void:
	if not _world:
		return
	var to_sun := _world.get_sun_direction()
	var height_deg := rad_to_deg(asin(to_sun.y))
	var tints := _tints_at(height_deg)
	var ambient := tints[Tint.SKY_LIGHT]
	if is_instance_valid(_sun):
		var to_light := MOON if height_deg < SUN_GONE_DEG else to_sun
		to_light.y = maxf(to_light.y, sin(deg_to_rad(SUN_LOWEST_DEG)))
		_sun.basis = Basis.looking_at(-to_light, Vector3.RIGHT if absf(to_light.y) > 0.99 else Vector3.UP)
		var light := tints[Tint.SUN] / PI
		if _adds_in_srgb():
			light = _srgb_share(light * USUAL_SLANT, ambient) / USUAL_SLANT
		_sun.light_color = _color_of(light.normalized())
		_sun.light_energy = light.length()
	if is_instance_valid(_surroundings):
		_sky.set_shader_parameter(&"tints", tints)
		_sky.set_shader_parameter(&"to_sun", _world.global_basis * to_sun)
		_sky.set_shader_parameter(&"wetness", _world.wetness)
		_surroundings.environment.ambient_light_color = _color_of(ambient)
		_surroundings.environment.fog_light_color = _color_of(tints[Tint.HORIZON])


func _tints_at(height_deg: float) -> PackedVector3Array:
	var data := _world.data
	var next := clampi(data.sky_heights_deg.bsearch(height_deg), 1, data.sky_heights_deg.size() - 1)
	var share := smoothstep(data.sky_heights_deg[next - 1], data.sky_heights_deg[next], height_deg)
	var tints := PackedVector3Array()
	for i in Tint.size():
		var clear := data.sky_colors[next - 1][i].lerp(data.sky_colors[next][i], share)
		var kept := OVERCAST_SUN if i >= Tint.GLOW else OVERCAST_CLOUD if i == Tint.CLOUD else 1.0
		var greyed := clear.lerp(Vector3.ONE * clear.dot(Vector3.ONE) / 3.0, OVERCAST_GREY * _world.wetness)
		tints.append(greyed * lerpf(1.0, kept, _world.wetness))
	return tints


## The Compatibility renderer draws a light with shadows in a pass of its own, and adds that in sRGB, which is far too bright.
static func _adds_in_srgb() -> bool:
	return RenderingServer.get_current_rendering_method() == "gl_compatibility"


## The light that, added to the ambient one in sRGB, gives what [param light] would add to it in linear light.
static func _srgb_share(light: Vector3, ambient: Vector3) -> Vector3:
	var share := (_color_of((ambient + light) * USUAL_ALBEDO) - _color_of(ambient * USUAL_ALBEDO)).srgb_to_linear()
	return Vector3(share.r, share.g, share.b) / USUAL_ALBEDO


static func _color_of(linear: Vector3) -> Color:
	return Color(linear.x, linear.y, linear.z).linear_to_srgb()

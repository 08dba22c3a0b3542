// The material of all that a world is built of. Define CUTOUT or CLEAR before it, for one that is not solid.

#include "grain.gdshaderinc"

uniform vec4 albedo : source_color = vec4(1.0);
uniform vec3 emission : source_color = vec3(0.0);
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform sampler2D color_texture : source_color, filter_linear_mipmap, repeat_enable, hint_default_white;
// What shines after dark.
uniform sampler2D night_texture : source_color, filter_linear_mipmap, repeat_enable, hint_default_black;
uniform sampler2D normal_texture : filter_linear_mipmap, repeat_enable, hint_normal;
// How much broad patches vary the tone and the hue.
uniform vec2 patches = vec2(0.0);
uniform bool is_paved = false;
uniform bool is_curb = false;

const float WINDOW_LIGHT = 1.5;
const float CURB_FACE_TONE = 0.62;

varying vec3 global_at;
varying vec3 global_normal;

void vertex() {
	global_at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	global_normal = mat3(MODEL_MATRIX) * NORMAL;
}

void fragment() {
	vec3 facing = normalize(global_normal);
	Blotches blotches = blotches_at(global_at, facing);
	vec4 texel = read(color_texture, UV, blotches, 4);
	vec3 orm = read(orm_texture, UV, blotches, 1).rgb;
	// A vertex with no opacity has no texture, as a trunk has none of its leaves'.
	vec4 own = mix(vec4(1.0), vec4(to_linear(texel.rgb) * to_linear(albedo.rgb), texel.a * albedo.a), COLOR.a);
	float warmth = (0.3 * blotches.near.z + blotches.far.z) * patches.y;
	float tone = (0.4 * blotches.fine.y + 0.5 * blotches.near.y + blotches.far.y) * patches.x;
	vec3 color = own.rgb * COLOR.rgb * (1.0 + tone + warmth * vec3(1.0, 0.25, -0.1));
	if (is_curb) {
		color *= mix(CURB_FACE_TONE, 1.0, smoothstep(0.5, 0.98, facing.y));
	}
	vec4 weather = weather_texel(0);
	vec2 soaked = is_paved ? soaking(blotches, facing) : vec2(0.0);
	color *= is_paved ? 1.0 - 0.42 * weather.y : 1.0;

	vec3 windows = to_linear(texture(night_texture, UV).rgb) * WINDOW_LIGHT * weather.x;
	ALBEDO = from_linear(color);
	EMISSION = from_linear(to_linear(emission) + windows + color * orm.r * night_light(global_at, facing));
	AO = orm.r * sky_share(facing);
	ROUGHNESS = mix(orm.g * roughness, mix(0.34, 0.12, soaked.y), soaked.x);
	METALLIC = orm.b * metallic;
#ifdef CUTOUT
	ALPHA = own.a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	// The normals of leaves follow the crown and often face away, so a sheen would turn them grey.
	SPECULAR = 0.0;
#else
	NORMAL_MAP = mix(read(normal_texture, UV, blotches, 1).rgb, vec3(0.5, 0.5, 1.0), soaked.x * mix(0.55, 0.95, soaked.y));
#endif
#ifdef CLEAR
	ALPHA = own.a;
#endif
}

// A built-in car. UV.x is the part that a vertex belongs to. A copy's custom data is its paint and the bits of its lamps.
shader_type spatial;
render_mode diffuse_lambert;

#include "lighting.gdshaderinc"

// The paint of a car that is no copy in a MultiMesh.
uniform vec3 paint : source_color = vec3(0.85, 0.65, 0.13);
uniform bool is_braking = false;

const int PAINT = 0;
const int GLASS = 1;
const int TRIM = 2;
const int LIGHTS = 3;
const int BRAKE = 4;

varying vec3 global_at;
varying vec3 global_normal;
varying vec3 color;
varying flat int part;

void vertex() {
	global_at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	global_normal = mat3(MODEL_MATRIX) * NORMAL;
	part = int(UV.x + 0.5);
	// Bit 0 says that this is a copy, and the next three are the brake lights and the indicators.
	int bits = int(INSTANCE_CUSTOM.a + 0.5) | (is_braking ? 2 : 0);
	color = COLOR.rgb;
	if (part == PAINT) {
		color = (bits & 1) == 1 ? INSTANCE_CUSTOM.rgb : to_linear(paint);
	} else if (part == GLASS) {
		color = vec3(0.007, 0.012, 0.018);
	} else if (part >= LIGHTS) {
		color = part == LIGHTS ? 4.0 * color : (part == BRAKE ? vec3(1.1, 0.0, 0.004) : vec3(1.6, 0.38, 0.0));
		bool is_lit = part == LIGHTS ? weather_texel(0).x > 0.0 : ((bits >> (part - LIGHTS)) & 1) == 1;
		VERTEX *= is_lit ? 1.0 : 0.0;
	}
}

void fragment() {
	bool is_lamp = part >= LIGHTS;
	ALBEDO = from_linear(is_lamp ? vec3(0.0) : color);
	EMISSION = from_linear(is_lamp ? color : color * night_light(global_at, normalize(global_normal)));
	AO = sky_share(normalize(global_normal));
	ROUGHNESS = part == PAINT ? 0.24 : (part == GLASS ? 0.12 : 0.65);
	METALLIC = part < TRIM ? 0.35 : 0.0;
}

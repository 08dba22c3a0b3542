// A built-in person. A copy's custom data is their place in the walk cycle, their gait, and a number of their own.
shader_type spatial;
render_mode diffuse_lambert;

#include "lighting.gdshaderinc"

const float CHOICES = 11.0;

// The choices of each of five garments, in linear light. The red byte of a vertex is the number of its garment.
uniform vec3 wardrobe[55];

varying vec3 global_at;
varying vec3 global_normal;
varying vec3 color;

void vertex() {
	float cycle_rad = TAU * INSTANCE_CUSTOM.x;
	VERTEX.yz += INSTANCE_CUSTOM.y * (UV + CUSTOM0.xy * sin(cycle_rad) + CUSTOM0.zw * cos(cycle_rad));
	VERTEX *= 0.9 + 0.16 * INSTANCE_CUSTOM.z;
	float garment = round(255.0 * COLOR.r);
	color = wardrobe[int(CHOICES * (garment + fract(INSTANCE_CUSTOM.z * (7.0 + 13.0 * garment))))];
	global_at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	global_normal = mat3(MODEL_MATRIX) * NORMAL;
}

void fragment() {
	ALBEDO = from_linear(color);
	EMISSION = from_linear(color * night_light(global_at, normalize(global_normal)));
	AO = sky_share(normalize(global_normal));
	ROUGHNESS = 0.85;
}

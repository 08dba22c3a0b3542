// A sky with clouds and a sun. The colours are those that `daylight.gd` names, in linear light.
shader_type sky;

#include "colors.gdshaderinc"

const int ZENITH = 0;
const int HORIZON = 1;
const int CLOUD = 2;
const int CLOUD_BASE = 3;
const int GROUND_LIGHT = 5;
const int GLOW = 6;

uniform vec3 tints[8];
uniform vec3 to_sun;
uniform float wetness;
uniform sampler2D noise_texture : filter_linear_mipmap, repeat_enable;

float cloud_density(vec2 at) {
	return texture(noise_texture, 0.17 * at).x + 0.2 * (texture(noise_texture, 0.83 * at).y - 0.5) + 0.33 * wetness;
}

void sky() {
	float up = clamp(EYEDIR.y, 0.0, 1.0);
	vec3 color = mix(tints[ZENITH], tints[HORIZON], pow(1.0 - up, 6.0));
	if (AT_CUBEMAP_PASS) {
		color = mix(tints[GROUND_LIGHT], color, smoothstep(-0.12, 0.0, EYEDIR.y));
	} else {
		vec2 on_layer = EYEDIR.xz / (up + 0.12);
		float cover = 0.92 * smoothstep(0.58, 0.8, cloud_density(on_layer)) * smoothstep(0.015, 0.22, up);
		// A cloud is lit from above, so its far side, which is lower in the sky, shows its shaded base.
		vec3 cloud = mix(tints[CLOUD], tints[CLOUD_BASE], smoothstep(0.58, 0.95, cloud_density(0.96 * on_layer)));
		float nearness = max(0.0, dot(EYEDIR, to_sun));
		float disc = smoothstep(0.9996, 0.9999, nearness) * smoothstep(0.0, 0.004, EYEDIR.y) * (1.0 - wetness);
		color = mix(color, cloud, cover) + tints[GLOW] * (pow(nearness, 24.0) + 66.0 * disc);
	}
	COLOR = from_linear(color);
}

// The glow round a street lamp at night.
shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never, fog_disabled, skip_vertex_transform;

#include "lighting.gdshaderinc"

// A glow is this wide, or this share of its distance if that is more.
const float WIDTH_M = 1.9;
const float SHARE = 0.008;

void vertex() {
	vec3 lamp = MODELVIEW_MATRIX[3].xyz;
	float width_m = weather_texel(0).x > 0.0 ? max(WIDTH_M, SHARE * length(lamp)) : 0.0;
	// It floats toward the eye, so that the lamp's own housing does not cut it.
	VERTEX = lamp - 0.6 * normalize(lamp) + width_m * VERTEX;
}

void fragment() {
	float fade = max(0.0, 1.0 - 2.0 * length(UV - 0.5));
	ALBEDO = from_linear(LAMP_COLOR * (30.0 * pow(fade, 9.0) + 0.5 * pow(fade, 3.0)) * weather_texel(0).x);
}

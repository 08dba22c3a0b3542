// The lit lens of a signal. A copy's custom data is its colour.
shader_type spatial;
render_mode unshaded;

#include "colors.gdshaderinc"

varying vec3 color;

void vertex() {
	color = INSTANCE_CUSTOM.rgb;
}

void fragment() {
	if (length(UV - 0.5) > 0.5) {
		discard;
	}
	ALBEDO = from_linear(color);
}

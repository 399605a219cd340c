#version 430 core
// The near faces of a transparent box. The sky has been drawn, so they add the air and cloud before them themselves.
#include "material.glsl"

layout(location = 0) out vec4 result;

void main() {
    surface at = surface_here();
    float opacity = dot(normal, at.view) > 0.0 ? color.a : 0.0;
    wlk_veil veil = wlk_veil_at(seen_at(position));
    result = opacity * vec4(veil.light + veil.transmittance * shaded(at), 1.0);
}

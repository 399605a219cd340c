// The probe's last two pictures, in cd/m2, between which it fades.
#ifndef WLK_RENDER_PROBE_PICTURES_GLSL
#define WLK_RENDER_PROBE_PICTURES_GLSL

#include "render/probe/cube.glsl"

layout(std430) buffer probe_pictures {
    vec4 older[PROBE_VALUES];
    vec4 newer[PROBE_VALUES];
};

// `traced` is as the traced cube holds it. A picture that starts fully faded in replaces both.
void keep(int index, vec3 traced) {
    vec4 radiance = vec4(traced / probe.gain, 1.0);
    older[index] = probe.fade >= 1.0 ? radiance : newer[index];
    newer[index] = radiance;
}

#endif

#version 430 core
#include "change.glsl"

layout(location = 0) in vec4 vertex_position; // and its mover
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec3 vertex_texel;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 vertex_finish;
layout(location = 5) in float vertex_glow;
layout(location = 6) in vec3 vertex_wear;
layout(location = 7) in vec4 vertex_change;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec3 texel;
layout(location = 3) out vec4 color;
layout(location = 4) out vec4 finish;
layout(location = 5) out float glow;
layout(location = 6) out vec3 wear;
layout(location = 7) out float translucency;
layout(location = 8) out vec3 own_position;
layout(location = 9) out vec3 own_normal;

invariant gl_Position; // shading must meet the depth that an earlier step wrote

void main() {
    position = moved(changed(vertex_position.xyz, vertex_texel.xy, vertex_change), 1.0, vertex_position.w);
    normal = moved(vertex_normal, 0.0, vertex_position.w);
    own_position = vertex_position.xyz;
    own_normal = vertex_normal;
    texel = vertex_texel;
    color = vec4(changed_color(vertex_color.rgb, vertex_change), vertex_color.a);
    finish = vec4(vertex_finish.xyz, changed_weathering(vertex_finish.w, vertex_position.xyz, vertex_change));
    translucency = is_deciduous(vertex_change) ? 0.7 : vertex_change.w < 0.0 ? 0.25 : 0.0;
    glow = vertex_glow;
    wear = vertex_wear;
    gl_Position = device_clip(props.clip_from_camera * vec4(seen_at(position), 1.0));
}
